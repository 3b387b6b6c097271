"""Messages from the company's side: our own sends, another program's, or typed on its phone."""

import re
from datetime import datetime, timedelta

from django.db.models import Q

from conversations import outgoing
from conversations.customers import contacts
from conversations.models import Contact, Message, Number, Session, Transition
from conversations.receive import greetings, identity, storing
from conversations.send import delivery
from conversations.sessions import handoffs, lifecycle
from conversations.sessions.lifecycle import Why
from conversations.sessions.selectors import with_provider_id
from conversations.states import BOT_STATES
from conversations.whatsapp.adapter import ConnectionDropped
from conversations.whatsapp.events import Echo, Incoming
from conversations.whatsapp.formatting import numbered

Status = Message.Status
# Words that left this long before or after a send are someone typing the same again.
SAME_SEND_WITHIN = timedelta(minutes=10)
_NOT_AN_ANSWER = (Message.Kind.REACTION, Message.Kind.SYSTEM)
_LAYOUT = re.compile(r"[\s*_~`]")


def receive(number: Number, echo: Echo, now: datetime) -> Message:
    """Call it in a transaction."""
    event = echo.message
    stored = with_provider_id(number.pk, event.provider_id)
    if known := stored.first():
        return delivery.lock_message(known.pk)
    identity.recognise(event.ids, now)
    contact = contacts.identify(event.ids)
    if known := stored.first():  # the send's response got the lock first
        return known
    sent_at = min(event.sent_at or now, now)
    if ours := _unsettled_send(contact, number, event, sent_at):
        delivery.advance(ours, Status.SENT, provider_id=event.provider_id)
        return ours

    session = contacts.current_session(contact, number.pk)
    message = _store(contact, number, session, echo, sent_at)
    if not (echo.via_api or event.kind in _NOT_AN_ANSWER):
        _heed_phone(message, session, event.ids[0], Why(Transition.Cause.PHONE, now))
    return message


def _heed_phone(message: Message, session: Session | None, address: str, why: Why) -> None:
    if session and (trigger := greetings.trigger_of(message, session)):
        if session.state in BOT_STATES and greetings.bot_answered_first(trigger, message, session):
            handoffs.hand_off(session, "", why)  # in case it was nobody
            _yield_to_phone(session, message, why, still_owed=True)
        else:
            greetings.mark(message)
        return
    wrote_at = session.customer_wrote_at if session else None
    behind = wrote_at.timestamp() - message.written_at if wrote_at else 0
    overtaken = behind > greetings.CLOCK_SLACK
    if session is None or not session.is_active:
        if overtaken:  # it belongs to a conversation that is over
            return
        session = lifecycle.open_session(message.contact, message.number, address, session, why)
        message.session = session
        message.save(update_fields=["session"])
    _yield_to_phone(session, message, why, still_owed=overtaken)


def _unsettled_send(
    contact: Contact, number: Number, event: Incoming, sent_at: datetime
) -> Message | None:
    """An echo can come before the send's response, or instead of it."""
    unsettled = contact.messages.filter(
        Q(status__in=(Status.SENDING, Status.UNKNOWN))
        | Q(status=Status.QUEUED, error_code=ConnectionDropped.CODE),
        number=number,
        kind=event.kind,
        provider_id="",
    )
    words = _LAYOUT.sub("", event.text)
    alike = [
        message
        for message in unsettled
        if _LAYOUT.sub("", numbered(message.text, message.options)) == words
        and (event.sent_at is None or abs(message.status_at - sent_at) <= SAME_SEND_WITHIN)
    ]
    # The one in flight is the newest, and its response is about to name its id.
    return alike[-1] if alike else None


def _yield_to_phone(session: Session, message: Message, why: Why, *, still_owed: bool) -> None:
    """If the customer has written since the phone did, they are still owed an answer."""
    session.phone_spoke_at = why.at
    if session.state in BOT_STATES:
        handoffs.leave_bot(session, "", why, waiting=still_owed)
    elif not still_owed:
        session.first_reply_at = session.first_reply_at or why.at
    if not still_owed:
        session.waiting_since, session.neglected_at = None, None
        session.unread, session.abandoned = 0, False
        session.show(message)
    session.save()
    outgoing.cancel_bot_messages(session, why.at)


def _store(
    contact: Contact, number: Number, session: Session | None, echo: Echo, sent_at: datetime
) -> Message:
    details = {"sent_at": sent_at.timestamp()} | ({"via_api": True} if echo.via_api else {})
    author = Message.Author.OPERATOR
    message = storing.store(
        contact, number, session, echo.message, details, author=author, status=Status.SENT
    )
    outgoing.touch_session(message)
    return message
