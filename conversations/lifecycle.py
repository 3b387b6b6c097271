"""Opening, moving and ending sessions. The caller holds the contact's lock."""

from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from django.core.exceptions import ObjectDoesNotExist
from django.utils.translation import gettext as _
from django_fsm import ConcurrentTransition, TransitionNotAllowed

from conversations import addresses, turn_queue
from conversations.models import Contact, Number, Session, Transition
from conversations.selectors import unanswered
from conversations.states import IllegalTransition, LostRace, State
from core import compiled, outbox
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
        customer_wrote_at=previous.customer_wrote_at if previous else None,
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


def save_in_same_state(session: Session, *fields: str) -> None:
    """A quicker `session.save()` between moves. Raises LostRace if the session has moved on."""
    try:
        compiled.save(session, *fields, same=("state",))
    except ObjectDoesNotExist:
        raise _lost_race() from None


def _lost_race() -> LostRace:
    return LostRace("lost_race", _("Someone else changed this conversation first."))


def _commit_state(session: Session, source: str, why: Why) -> None:
    if not session.is_active:
        session.waiting_since, session.neglected_at, session.unread = None, None, 0
    try:
        session.save()
    except ConcurrentTransition:
        raise _lost_race() from None
    entry = Transition(
        session=session,
        source=source,
        target=session.state,
        cause=why.cause,
        user=why.user,
        turn=why.turn,
        note=why.note,
        at=why.at,
    )
    compiled.insert(entry)
    # Opening is no news, nor is a merge, after which the conversation goes on in the other session.
    if session.state == State.TRIAGE or why.cause == Transition.Cause.MERGED:
        return
    outbox.emit("session.moved", session_id=str(session.pk))
    if not session.is_active:
        outbox.emit("session.closed", session_id=str(session.pk))
