"""Sharing conversations out among a team: taking the next, transferring, clearing the queue."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from conversations.customers.contacts import lock_session
from conversations.models import Session
from conversations.sessions.selectors import unanswered
from conversations.states import State
from core import outbox
from core.errors import Conflict, Invalid, Refusal
from core.models import User
from handoff import access, ranking
from handoff.actions import caveats, closing, ownership
from handoff.actions.team import transfers

MAX_BULK = 200


@dataclass
class BulkResult:
    closed: list[UUID] = field(default_factory=list)
    skipped: dict[UUID, Refusal] = field(default_factory=dict)


def active_team() -> QuerySet[User]:
    return User.objects.filter(is_active=True)


def take_next(*, user: User) -> Session:
    """Whoever loses the first in line to a colleague gets the one after it."""
    for candidate in ranking.waiting_in_order().filter(access.visible_to(user)):
        with transaction.atomic():
            session = lock_session(candidate.pk)
            waits = session.state == State.HANDOFF_PENDING and session.waiting_since
            if waits and access.sees(user, session.pk):
                return ownership.take_over(session.pk, user=user)
    raise Conflict("nobody_waiting", _("No conversation is waiting to be taken."))


@transaction.atomic
def transfer(
    session_id: UUID | str,
    *,
    user: User,
    to: str,
    note: str = "",
    last_seen_operator: str | None = None,
) -> Session:
    """`to` and `last_seen_operator` are usernames; the latter is empty if it was seen waiting."""
    note = transfers.clean_note(note)
    session = access.lock_session(session_id, user)
    ownership.require_active(user)
    if not (recipient := active_team().filter(username=to).first()):
        raise Invalid("unknown_colleague", _("Choose an active team member."))
    transfers.require_may_transfer(session, user)
    transfers.require_as_seen(session, last_seen_operator)
    if session.operator == recipient:
        message = _("This conversation is already with %(name)s.") % {"name": recipient}
        raise Conflict("already_theirs", message)
    if session.state == State.HANDOFF_PENDING:
        ownership.assign(session, recipient, actor=user, note=note)
        return session
    record = ownership.change_owner(session, recipient, actor=user, author=user, note=note)
    if recipient != user:
        outbox.emit("session.entrusted", note_id=record.pk)
    return session


@transaction.atomic
def take_and_close(
    session_id: UUID | str,
    *,
    user: User,
    outcome: str = "",
    last_seen_message_id: int | None = None,
) -> Session:
    """If it cannot be closed, it is not taken either."""
    ownership.take_over(session_id, user=user)
    return closing.close(
        session_id,
        user=user,
        outcome=outcome,
        last_seen_message_id=last_seen_message_id,
        dismissed=True,
    )


def close_many(seen: Mapping[UUID, int | None], *, user: User, outcome: str = "") -> BulkResult:
    """`seen` gives each conversation's unread count as the operator saw it, if known."""
    closing.require_outcome(outcome)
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
    session = access.lock_session(session_id, user)
    # What the bot has yet to answer is not counted as unread, and nobody has dealt with it.
    wrote = unread not in (None, session.unread) and session.unread > 0
    is_anothers = session.state == State.HUMAN and session.operator != user  # the better reason
    if not is_anothers and (wrote or unanswered(session).exists()):
        raise Conflict("customer_wrote", _("The customer wrote again. Read it before closing."))
    if not is_anothers and session.is_active and caveats.undelivered(session).exists():
        detail = _("A reply may not have arrived. Open the conversation to close it.")
        raise Conflict("undelivered_reply", detail)
    ownership.take_over(session_id, user=user)
    closing.close(session_id, user=user, outcome=outcome, dismissed=True)
