"""Taking or being given a conversation, and who may act on it afterwards."""

from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from conversations import outgoing
from conversations.models import Session, Transition
from conversations.sessions import handoffs, lifecycle
from conversations.sessions.lifecycle import Why
from conversations.states import BOT_STATES, IllegalTransition, LostRace, State
from core import audit, outbox
from core.errors import Conflict, Forbidden
from core.models import User
from handoff import access
from handoff.models import Note


@transaction.atomic
def take_over(session_id: UUID | str, *, user: User) -> Session:
    """From the queue or from the bot. Taking one's own conversation again changes nothing."""
    session = access.lock_session(session_id, user)
    require_active(user)
    _require_not_handed_on(session)
    if not session.is_active and (last := session.transitions.last()) and last.user:
        refusal = IllegalTransition(session.state, State.HUMAN)
        refusal.detail = _("%(name)s closed this conversation first.") % {"name": last.user}
        raise refusal
    if session.state == State.HUMAN:
        if session.operator != user:
            message = _("%(name)s took this conversation first.") % {"name": session.operator}
            raise LostRace("already_taken", message)
        return session
    why = Why(Transition.Cause.OPERATOR, timezone.now(), user)
    if session.state in BOT_STATES:
        handoffs.leave_bot(session, "", why, waiting=True)
    _give(session, user, why)
    audit.record("SESSION_TAKEN", actor=user, external_id=session.pk)
    return session


def assign(session: Session, assignee: User, *, actor: User | None, note: str = "") -> None:
    """A waiting one. No actor means round robin. The caller holds the contact's lock."""
    why = Why(Transition.Cause.ASSIGNMENT, timezone.now(), actor)
    if assignee != actor:
        _make_it_work_to_do(session)
    _give(session, assignee, why)
    record = session.notes.create(
        kind=Note.Kind.TRANSFER, author=actor, recipient=assignee, text=note
    )
    audit.record("SESSION_ASSIGNED", actor=actor, external_id=session.pk, to_user_id=assignee.pk)
    if assignee != actor:
        outbox.emit("session.entrusted", note_id=record.pk)


def change_owner(
    session: Session, recipient: User, *, actor: User | None, author: User | None, note: str
) -> Note:
    """The caller holds the contact's lock. A note with no author is the system's."""
    people = {"from_user_id": session.operator_id, "to_user_id": recipient.pk}
    session.operator, session.neglected_at, session.snoozed_until = recipient, None, None
    if recipient != author:
        _make_it_work_to_do(session)
    session.save()
    audit.record("SESSION_TRANSFERRED", actor=actor, external_id=session.pk, **people)
    announce("session.transferred", session)
    return session.notes.create(
        kind=Note.Kind.TRANSFER, author=author, recipient=recipient, text=note
    )


def announce(event: str, session: Session) -> None:
    outbox.emit(event, session_id=str(session.pk), at=timezone.now().isoformat())


def _give(session: Session, owner: User, why: Why) -> None:
    session.operator, session.abandoned = owner, False
    lifecycle.move(session, State.HUMAN, why)
    outgoing.cancel_bot_messages(session, why.at)
    announce("session.taken", session)


def _make_it_work_to_do(session: Session) -> None:
    """Even if it was answered, the next word is the new owner's."""
    session.unread = max(1, session.unread)
    session.waiting_since = session.waiting_since or timezone.now()


def require_active(user: User) -> None:
    """Read afresh: a request may have begun before its user was deactivated."""
    if not User.objects.filter(pk=user.pk, is_active=True).exists():
        raise Forbidden("inactive_user", _("Your account was deactivated."))


def require_owner(session: Session, user: User) -> None:
    _require_not_handed_on(session)
    if not session.is_active:
        raise Conflict("closed", _("This conversation is closed."))
    if session.state != State.HUMAN:
        raise Conflict("not_taken", _("Take the conversation over first."))
    if session.operator != user:
        message = _("This conversation is with %(name)s.") % {"name": session.operator}
        raise Conflict("not_owner", message)


def _require_not_handed_on(session: Session) -> None:
    if session.outcome == Session.Outcome.TRANSFERRED:
        raise Conflict("closed", _("This conversation was transferred to a department."))
    if session.outcome == Session.Outcome.RETURNED:
        raise Conflict("closed", _("This conversation was returned to the bot."))
