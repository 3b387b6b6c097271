"""A customer's message: stored in its session, then passed to the bot or to people."""

from datetime import datetime, timedelta
from typing import Any

from django.db.models import Q
from django.utils import timezone

from agents.profile import current_profile
from conversations import addresses, contacts, handoffs, lifecycle, storing, turn_queue
from conversations.lifecycle import Why
from conversations.models import Contact, Message, Number, Session, Transition
from conversations.selectors import stored_message, window_is_closed
from conversations.states import BOT_STATES
from conversations.thanks import is_bare_thanks
from conversations.whatsapp.events import Incoming
from core import compiled, outbox
from core.reasons import HandoffReason

Cause, Handler = Transition.Cause, Message.Handler
_NO_REPLY_DUE = (Message.Kind.REACTION, Message.Kind.SYSTEM)
_CHANGED_BY_A_MESSAGE = (
    "reply_to", "customer_wrote_at", "abandoned", "waiting_since", "unread",
    "preview", "last_message_at", "updated_at",
)  # fmt: skip


def receive(number: Number, event: Incoming, now: datetime) -> Message:
    """Call it in a transaction."""
    contact = contacts.identify(event.ids, event.name)
    if repeat := stored_message(number.pk, event.provider_id):
        return repeat

    session = contacts.current_session(contact, number.pk)
    sent_at = min(event.sent_at or now, now)
    if event.kind in _NO_REPLY_DUE:
        message = _store(contact, number, session, event, sent_at)
        # What it reacts to may be in an earlier session.
        shown_in = Q(messages=message) | Q(messages__in=storing.referred(contact, number, event))
        contact.sessions.filter(shown_in).update(updated_at=timezone.now())
        return message

    reply_to = _reply_address(session, event.ids[0], sent_at)
    if session is None or not (session.is_active or _is_parting_thanks(event, session, now)):
        why = Why(Cause.MESSAGE, now)
        session = lifecycle.open_session(contact, number, reply_to, session, why)
    session.number, session.reply_to = number, reply_to
    session.customer_wrote_at = max(sent_at, session.customer_wrote_at or sent_at)
    message = _store(contact, number, session, event, sent_at)
    _route(message, session, now)
    return message


def reconsider(message: Message, now: datetime) -> None:
    """The customer has changed its text. The caller holds the contact's lock."""
    session = contacts.current_session(message.contact, message.number_id)
    if session is None or message.handled_by == Handler.NO_REPLY_DUE:
        return
    if message.handled_by == Handler.THANKS and not is_bare_thanks(message.text):
        if not session.is_active:
            session = lifecycle.open_successor(session, Why(Cause.MESSAGE, now))
        _route(message, session, now)
    elif session.is_active and session.pk == message.session_id:
        _route(message, session, now)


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


def _is_parting_thanks(event: Incoming, ended: Session, now: datetime) -> bool:
    grace = timedelta(seconds=current_profile().company.thanks_seconds)
    if not ended.closed_at or now - ended.closed_at >= grace or "referral" in event.details:
        return False
    if event.kind == Message.Kind.STICKER:
        return True
    return event.kind == Message.Kind.TEXT and is_bare_thanks(event.text)


def _route(message: Message, session: Session, now: datetime) -> None:
    if not session.is_active:
        _assign(message, session, Handler.THANKS)
    elif session.state not in BOT_STATES:
        _pass_to_people(message, session, now)
    else:
        _assign(message, session, Handler.PENDING)
        if not hand_off_if_bot_cannot_answer(session, now):
            turn_queue.schedule(session.contact, now, current_profile().company.burst_seconds)


def _pass_to_people(message: Message, session: Session, now: datetime) -> None:
    returned, session.abandoned = session.abandoned, False
    session.waiting_since = session.waiting_since or now
    session.unread += 1
    _assign(message, session, Handler.PERSON)
    if returned:
        outbox.emit("session.handed_off", session_id=str(session.pk))
        if not why_bot_cannot_answer(session, now):
            handoffs.tell_customer(session, now)


def _assign(message: Message, session: Session, handled_by: str) -> None:
    message.session, message.handled_by = session, handled_by
    compiled.save(message, "session", "handled_by")
    session.show(message)
    session.last_message_at = timezone.now() if message.edited_at else message.created_at
    lifecycle.save_in_same_state(session, *_CHANGED_BY_A_MESSAGE)


def _store(
    contact: Contact, number: Number, session: Session | None, event: Incoming, sent_at: datetime
) -> Message:
    """As needing no reply, until it is routed."""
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
        handled_by=Handler.NO_REPLY_DUE,
    )
