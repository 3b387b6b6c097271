"""Opening, moving and ending sessions. The caller holds the contact's lock."""

from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from django.utils.translation import gettext as _
from django_fsm import ConcurrentTransition, TransitionNotAllowed

from conversations import addresses, turn_queue
from conversations.models import Contact, Number, Session, Transition
from conversations.sessions.departments import first_active
from conversations.sessions.selectors import unanswered
from conversations.states import IllegalTransition, LostRace, State
from core import outbox
from core.models import User

_METHODS = {
    State.TRIAGE: Session.triage,
    State.QUALIFYING: Session.qualify,
    State.DATA_COLLECT: Session.collect,
    State.CONFIRM: Session.present_summary,
    State.HANDOFF_PENDING: Session.hand_off,
    State.HUMAN: Session.take,
    State.CLOSED: Session.close,
    State.OUT_OF_SCOPE: Session.decline,
}


@dataclass(frozen=True)
class Why:
    """What the transition log says of a change."""

    cause: Transition.Cause
    at: datetime
    user: User | None = None
    turn: UUID | None = None
    note: str = ""


def open_session(
    contact: Contact, number: Number, reply_to: str, previous: Session | None, why: Why
) -> Session:
    """A new session, already in TRIAGE."""
    session = Session.objects.create(
        contact=contact,
        number=number,
        whatsapp_instance=number.instance,
        phone_number=addresses.phone_of(reply_to) or contact.phone,
        reply_to=reply_to,
        previous_session=previous,
        department_id=first_active(number.department_id),
        customer_wrote_at=previous.customer_wrote_at if previous else None,
        sends_booked_until=previous.sends_booked_until if previous else None,
    )
    move(session, State.TRIAGE, why)
    return session


def open_successor(session: Session, why: Why) -> Session:
    return open_session(session.contact, session.number, session.reply_to, session, why)


def move(session: Session, target: State, why: Why) -> None:
    """Follow a legal edge, and save the session. Raises IllegalTransition or LostRace."""
    source = session.state
    if target not in _METHODS:
        raise IllegalTransition(source, target)
    try:
        _METHODS[target](session, why.at)
    except TransitionNotAllowed:
        raise IllegalTransition(source, target) from None
    _commit_state(session, source, why)


def close_by_force(session: Session, why: Why) -> None:
    """The one exception to the table: from any active state."""
    source = session.state
    if not session.is_active:
        raise IllegalTransition(source, State.CLOSED)
    session.state, session.closed_at = State.CLOSED, why.at
    _commit_state(session, source, why)


def close_unattended(session: Session, why: Why) -> None:
    """The system closes it by legal edges, so it first takes one that is in the queue."""
    if session.state == State.HANDOFF_PENDING:
        move(session, State.HUMAN, why)
    move(session, State.CLOSED, why)


def pass_on_unanswered(ended: Session, why: Why) -> None:
    """A session that ends leaves no message behind: a successor answers them."""
    if last := unanswered(ended).last():
        successor = open_successor(ended, why)
        unanswered(ended).update(session=successor)
        successor.show(last)
        successor.save()
        turn_queue.schedule(ended.contact, why.at, burst_seconds=0)


def save(session: Session, *only: str) -> None:
    """Raises LostRace if the session has moved on since it was read."""
    try:
        session.save(**({"update_fields": only} if only else {}))
    except ConcurrentTransition:
        raise LostRace("lost_race", _("Someone else changed this conversation first.")) from None


def _commit_state(session: Session, source: str, why: Why) -> None:
    if not session.is_active:
        session.waiting_since, session.neglected_at, session.unread = None, None, 0
        session.snoozed_until = None
    save(session)
    Transition.objects.create(
        session=session,
        source=source,
        target=session.state,
        cause=why.cause,
        user=why.user,
        turn=why.turn,
        note=why.note,
        at=why.at,
    )
    # Opening is no news, nor is an end after which the conversation goes on in another session.
    goes_on = why.cause == Transition.Cause.MERGED or session.is_handed_on
    if session.state == State.TRIAGE or goes_on:
        return
    outbox.emit("session.moved", session_id=str(session.pk))
    if not session.is_active:
        outbox.emit("session.closed", session_id=str(session.pk))
