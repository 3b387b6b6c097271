"""A customer's message: stored in its session, then passed to the bot or to people."""

from datetime import datetime

from agents.profile import current_profile
from conversations import contacts, handoffs, lifecycle, turn_queue
from conversations.lifecycle import Why
from conversations.models import Contact, Message, Number, Session, Transition
from conversations.selectors import window_is_closed
from conversations.states import BOT_STATES
from conversations.whatsapp.events import Incoming
from core import outbox
from core.reasons import HandoffReason

Cause, Handler = Transition.Cause, Message.Handler
_NO_REPLY_DUE = (Message.Kind.REACTION, Message.Kind.SYSTEM)


def receive(number: Number, event: Incoming, now: datetime) -> Message:
    """Call it in a transaction."""
    contact = contacts.identify(event.ids, event.name)
    stored = Message.objects.filter(
        number=number, provider_id__gt="", provider_id=event.provider_id
    )
    if repeat := stored.first():
        return repeat

    session = contact.sessions.filter(number=number).order_by("created_at").last()
    if event.kind in _NO_REPLY_DUE:
        return _store(contact, number, session, event, Handler.NO_REPLY_DUE)
    if session is None or not session.is_active:
        why = Why(Cause.MESSAGE, now)
        session = lifecycle.open_session(contact, number, event.ids[0], session, why)

    session.number, session.reply_to = number, event.ids[0]
    sent_at = min(event.sent_at or now, now)
    session.customer_wrote_at = max(sent_at, session.customer_wrote_at or sent_at)
    if session.state not in BOT_STATES:
        return _pass_to_people(session, event, now)
    message = _store(contact, number, session, event, Handler.PENDING)
    if not hand_off_if_bot_cannot_answer(session, now):
        turn_queue.schedule(contact, now, current_profile().company.burst_seconds)
    return message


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


def _pass_to_people(session: Session, event: Incoming, now: datetime) -> Message:
    returned, session.abandoned = session.abandoned, False
    session.waiting_since = session.waiting_since or now
    message = _store(session.contact, session.number, session, event, Handler.PERSON)
    if returned:
        outbox.emit("session.handed_off", session_id=str(session.pk))
        if not why_bot_cannot_answer(session, now):
            handoffs.tell_customer(session, now)
    return message


def _store(
    contact: Contact, number: Number, session: Session | None, event: Incoming, handled_by: str
) -> Message:
    message = Message.objects.create(
        contact=contact,
        session=session,
        number=number,
        author=Message.Author.CUSTOMER,
        kind=event.kind,
        text=event.text,
        details=dict(event.details),
        provider_id=event.provider_id,
        status=Message.Status.RECEIVED,
        handled_by=handled_by,
    )
    if session:
        if handled_by != Handler.NO_REPLY_DUE:
            session.show(message)
        session.unread += handled_by == Handler.PERSON
        session.save()
    return message
