"""Sharing conversations out among a team: taking the next, transferring, clearing the queue."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from conversations.contacts import lock_session
from conversations.models import Session
from conversations.selectors import unanswered
from conversations.states import LostRace, State
from core import audit
from core.errors import Conflict, Invalid, Refusal
from core.models import Role, User
from core.text import storable
from handoff import actions, ranking
from handoff.models import Note

MAX_NOTE_LENGTH = 4000
MAX_BULK = 200


@dataclass
class BulkResult:
    closed: list[UUID] = field(default_factory=list)
    skipped: dict[UUID, Refusal] = field(default_factory=dict)


def active_team() -> QuerySet[User]:
    return User.objects.filter(is_active=True)


def take_next(*, user: User) -> Session:
    """Whoever loses the first in line to a colleague gets the one after it."""
    for candidate in ranking.waiting_in_order():
        with transaction.atomic():
            session = lock_session(candidate.pk)
            if session.state == State.HANDOFF_PENDING and session.waiting_since:
                return actions.take_over(session.pk, user=user)
    raise Conflict("nobody_waiting", _("No conversation is waiting to be taken."))


@transaction.atomic
def transfer(
    session_id: UUID | str, *, user: User, to: str, note: str = "", last_seen_operator: str = ""
) -> Session:
    """By the owner or a supervisor. `to` and `last_seen_operator` are usernames."""
    note = storable(note).strip()
    if len(note) > MAX_NOTE_LENGTH:
        message = _("A note can have %(limit)s characters at most.") % {"limit": MAX_NOTE_LENGTH}
        raise Invalid("note_too_long", message)
    session = lock_session(session_id)
    actions.require_active(user)
    if not (recipient := active_team().filter(username=to).first()):
        raise Invalid("unknown_colleague", _("Choose an active team member."))
    if session.state != State.HUMAN or not user.has_role(Role.SUPERVISOR):
        actions.require_owner(session, user)
    if owner := session.operator:
        if last_seen_operator and last_seen_operator != owner.username:
            message = _("This conversation went to %(name)s meanwhile.") % {"name": owner}
            raise LostRace("owner_changed", message)
        if owner == recipient:
            message = _("This conversation is already with %(name)s.") % {"name": owner}
            raise Conflict("already_theirs", message)
    change_owner(session, recipient, actor=user, author=user, note=note)
    return session


def change_owner(
    session: Session, recipient: User, *, actor: User | None, author: User | None, note: str
) -> None:
    """The caller holds the contact's lock. A note with no author is the system's."""
    people = {"from_user_id": session.operator_id, "to_user_id": recipient.pk}
    session.operator, session.neglected_at = recipient, None
    if recipient != author:
        session.unread = max(1, session.unread)
    session.save()
    Note.objects.create(
        session=session, kind=Note.Kind.TRANSFER, author=author, recipient=recipient, text=note
    )
    audit.record("SESSION_TRANSFERRED", actor=actor, external_id=session.pk, **people)


@transaction.atomic
def take_and_close(
    session_id: UUID | str,
    *,
    user: User,
    outcome: str = "",
    last_seen_message_id: int | None = None,
) -> Session:
    """If it cannot be closed, it is not taken either."""
    actions.take_over(session_id, user=user)
    return actions.close(
        session_id, user=user, outcome=outcome, last_seen_message_id=last_seen_message_id
    )


def close_many(seen: Mapping[UUID, int | None], *, user: User, outcome: str = "") -> BulkResult:
    """`seen` gives each conversation's unread count as the operator saw it, if known."""
    actions.require_outcome(outcome)
    if not 0 < len(seen) <= MAX_BULK:
        message = _("Choose from 1 to %(limit)s conversations.") % {"limit": MAX_BULK}
        raise Invalid("bad_selection", message)
    result = BulkResult()
    for session_id, unread in seen.items():
        try:
            _close_as_seen(session_id, unread, user, outcome)
        except Refusal as refusal:
            result.skipped[session_id] = refusal
        except Session.DoesNotExist:
            gone = Conflict("not_found", _("This conversation no longer exists."))
            result.skipped[session_id] = gone
        else:
            result.closed.append(session_id)
    return result


@transaction.atomic
def _close_as_seen(session_id: UUID, unread: int | None, user: User, outcome: str) -> None:
    session = lock_session(session_id)
    # What the bot has yet to answer is not counted as unread, and nobody has dealt with it.
    wrote = unread not in (None, session.unread) and session.unread > 0
    is_anothers = session.state == State.HUMAN and session.operator != user  # the better reason
    if not is_anothers and (wrote or unanswered(session).exists()):
        raise Conflict("customer_wrote", _("The customer wrote again. Read it before closing."))
    take_and_close(session_id, user=user, outcome=outcome)
