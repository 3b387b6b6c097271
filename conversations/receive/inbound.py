"""A customer's message: stored in its session, then passed to the bot or to people."""

from datetime import datetime, timedelta
from typing import Any

from django.db.models import Q
from django.utils import timezone

from agents.profile import current_profile
from conversations import addresses, turn_queue
from conversations.courtesies import ratings
from conversations.courtesies.queueing import is_with_a_person
from conversations.courtesies.thanks import is_bare_thanks
from conversations.customers import contacts
from conversations.models import Contact, Message, Number, Session, Transition
from conversations.receive import greetings, identity, stopping, storing
from conversations.sessions import handoffs, lifecycle, summaries
from conversations.sessions.lifecycle import Why
from conversations.sessions.selectors import window_is_closed
from conversations.states import BOT_STATES, State
from conversations.whatsapp.events import Incoming
from core import outbox
from core.models import Company
from core.reasons import HandoffReason

Cause, Handler = Transition.Cause, Message.Handler
_NO_REPLY_DUE = (Message.Kind.REACTION, Message.Kind.SYSTEM)
_TYPED_OR_PRESSED = (Message.Kind.TEXT, Message.Kind.BUTTON)
_BY_ITS_WORDS = (Handler.THANKS, Handler.RATING, Handler.OPT_OUT)


def receive(number: Number, event: Incoming, company: Company, now: datetime) -> Message:
    """Call it in a transaction. A message that is already stored raises IntegrityError."""
    contact = contacts.introduce(identity.recognise(event.ids, now), event.ids, event.name)
    session = contacts.current_session(contact, number.pk)
    sent_at = min(event.sent_at or now, now)
    if event.kind in _NO_REPLY_DUE:
        message = _store(contact, number, session, event, sent_at, Handler.NO_REPLY_DUE)
        # What it reacts to may be in an earlier session.
        shown_in = Q(messages=message) | Q(messages__in=storing.referred(contact, number, event))
        contact.sessions.filter(shown_in).update(updated_at=timezone.now())
        return message

    reply_to = _reply_address(session, event.ids[0], sent_at)
    is_first = session is None
    if session is None:
        session = lifecycle.open_session(contact, number, reply_to, None, Why(Cause.MESSAGE, now))
    session.track_changes()
    session.number, session.reply_to = number, reply_to
    session.customer_wrote_at = max(sent_at, session.customer_wrote_at or sent_at)
    likely = Handler.PENDING if session.state in BOT_STATES else Handler.PERSON
    message = _store(contact, number, session, event, sent_at, likely)
    _sort(message, session, company, now, is_first=is_first)
    outbox.emit("message.received", message_id=message.pk, revision=str(company.revision))
    return message


def reconsider(message: Message, now: datetime) -> None:
    """The customer has changed its text. The caller holds the contact's lock."""
    session = contacts.current_session(message.contact, message.number_id)
    if session is None or message.handled_by == Handler.NO_REPLY_DUE:
        return
    if message.handled_by == Handler.THANKS and is_bare_thanks(message.text):
        return
    is_current = session.is_active and session.pk == message.session_id
    if is_current or message.handled_by in _BY_ITS_WORDS:
        _sort(message, session, current_profile().company, now)


def hand_off_if_bot_cannot_answer(session: Session, now: datetime) -> bool:
    """The caller holds the contact's lock."""
    cause = why_bot_cannot_answer(session, now)
    if cause:
        reason = HandoffReason.TIMEOUT if cause == Cause.TOO_LATE else ""
        handoffs.hand_off(session, reason, Why(cause, now))
    return cause is not None


def why_bot_cannot_answer(session: Session, now: datetime) -> Transition.Cause | None:
    if not contacts.bot_may_answer(session.contact, session.number):
        return Cause.BOT_OFF
    return Cause.TOO_LATE if window_is_closed(session, now) else None


def _reply_address(session: Session | None, given: str, sent_at: datetime) -> str:
    """The id as given, unless the customer has changed number since writing from it."""
    if session is None or addresses.matching_key(given) == addresses.matching_key(session.reply_to):
        return given
    notices = session.contact.messages.filter(kind=Message.Kind.SYSTEM, created_at__gt=sent_at)
    return session.reply_to if notices.exists() else given


def _sort(
    message: Message, session: Session, company: Company, now: datetime, *, is_first: bool = False
) -> None:
    """An opt-out, a rating and parting thanks need no conversation. Anything else does."""
    own_words = message.kind in _TYPED_OR_PRESSED and not message.details.get("forwarded")
    talking = session.is_active and not is_first
    if own_words and stopping.asks_to_stop(message, session, in_conversation=talking):
        _opt_out(message, session, now, is_first=is_first)
    elif own_words and (rated := ratings.take(message, session)):
        lifecycle.save(session, "reply_to", "customer_wrote_at")
        _assign(message, rated, Handler.RATING)
    elif session.is_active:
        _route(message, session, company, now)
    elif _is_parting_thanks(message, session, company, now):
        _assign(message, session, Handler.THANKS)
    else:
        _route(message, lifecycle.open_successor(session, Why(Cause.MESSAGE, now)), company, now)


def _opt_out(message: Message, session: Session, now: datetime, *, is_first: bool) -> None:
    if is_with_a_person(session):
        _await_a_person(session, now)
    _assign(message, session, Handler.OPT_OUT)
    if is_first:  # it was opened only to hold this message
        summaries.write_summary(session, ask_model=False)
        lifecycle.move(session, State.CLOSED, Why(Cause.MESSAGE, now))
    stopping.obey(session, now)


def _is_parting_thanks(message: Message, ended: Session, company: Company, now: datetime) -> bool:
    grace = timedelta(seconds=company.thanks_seconds)
    parted_at = ended.last_message_at if ended.rating else ended.closed_at
    if not parted_at or now - parted_at >= grace or "referral" in message.details:
        return False
    return message.kind == Message.Kind.TEXT and is_bare_thanks(message.text)


def _route(message: Message, session: Session, company: Company, now: datetime) -> None:
    if session.state not in BOT_STATES:
        _pass_to_people(message, session, now)
    else:
        _assign(message, session, Handler.PENDING)
        if not hand_off_if_bot_cannot_answer(session, now):
            turn_queue.schedule(session.contact, now, company.burst_seconds)


def _pass_to_people(message: Message, session: Session, now: datetime) -> None:
    returned, session.abandoned = session.abandoned, False
    _await_a_person(session, now)
    if session.state == State.HANDOFF_PENDING:
        session.notice_due_at = now
    _assign(message, session, Handler.PERSON)
    if returned:
        outbox.emit("session.handed_off", session_id=str(session.pk))
        if not why_bot_cannot_answer(session, now):
            handoffs.tell_customer(session, now)
    elif session.phone_spoke_at and (greeting := greetings.came_before(message, session)):
        greetings.mark(greeting)
        if session.state == State.HANDOFF_PENDING:  # the bot stopped for it, and told nobody
            outbox.emit("session.handed_off", session_id=str(session.pk))


def _await_a_person(session: Session, now: datetime) -> None:
    session.waiting_since, session.snoozed_until = session.waiting_since or now, None
    session.unread += 1


def _assign(message: Message, session: Session, handled_by: str) -> None:
    if (message.session_id, message.handled_by) != (session.pk, handled_by):
        message.session, message.handled_by = session, handled_by
        message.save(update_fields=["session", "handled_by"])
    session.show(message)
    session.last_message_at = timezone.now() if message.edited_at else message.created_at
    lifecycle.save(session)


def _store(
    contact: Contact,
    number: Number,
    session: Session | None,
    event: Incoming,
    sent_at: datetime,
    handled_by: str,
) -> Message:
    # Webhooks overtake each other, so only the provider's time tells the order.
    details: dict[str, Any] = {"sent_at": sent_at.timestamp()}
    if event.kind == Message.Kind.DOCUMENT and event.media and event.media.name:
        details["file_name"] = event.media.name
    return storing.store(
        contact,
        number,
        session,
        event,
        details,
        author=Message.Author.CUSTOMER,
        status=Message.Status.RECEIVED,
        handled_by=handled_by,
    )
