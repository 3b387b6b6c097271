"""Closing a conversation."""

from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from conversations import outgoing
from conversations.courtesies import ratings
from conversations.models import Message, Session, Transition
from conversations.sessions import chains, lifecycle, summaries
from conversations.sessions.lifecycle import Why
from conversations.states import State
from core import audit
from core.errors import Conflict, Forbidden, Invalid
from core.models import Role, User
from core.text import storable
from handoff import access
from handoff.actions.ownership import require_owner


@transaction.atomic
def close(
    session_id: UUID | str,
    *,
    user: User,
    outcome: str = "",
    last_seen_message_id: int | None = None,
    dismissed: bool = False,
) -> Session:
    require_outcome(outcome)
    session = access.lock_session(session_id, user)
    require_owner(session, user)
    require_settled(session, last_seen_message_id)
    session.outcome = outcome
    lifecycle.move(session, State.CLOSED, Why(Transition.Cause.OPERATOR, timezone.now(), user))
    audit.record("SESSION_CLOSED", actor=user, external_id=session.pk, outcome=outcome)
    if not dismissed:  # from the queue, or in bulk
        ratings.ask(session, timezone.now())
    return session


@transaction.atomic
def force_close(session_id: UUID | str, *, user: User, reason: str) -> Session:
    if not user.has_role(Role.ADMIN):
        raise Forbidden("admins_only", _("Only administrators can close by force."))
    if not (reason := storable(reason).strip()):
        raise Invalid("empty_reason", _("Say why it must be closed by force."))
    session = access.lock_session(session_id, user)
    source, why = (
        session.state,
        Why(Transition.Cause.FORCE_CLOSE, timezone.now(), user, note=reason),
    )
    if not session.summary:
        summaries.write_summary(session, ask_model=False)
    lifecycle.close_by_force(session, why)
    outgoing.cancel_bot_messages(session, why.at)
    lifecycle.pass_on_unanswered(session, Why(Transition.Cause.MESSAGE, why.at))
    audit.record("SESSION_FORCE_CLOSED", actor=user, external_id=session.pk, source=source)
    return session


def require_settled(session: Session, last_seen_message_id: int | None) -> None:
    """Nothing is on its way to the customer, and nothing came that the operator has not seen."""
    messages = Message.objects.filter(session__in=chains.links(session))
    if unfinished := messages.filter(status__in=outgoing.UNFINISHED).first():
        detail = _("A message is still on its way. Try again in a moment.")
        if unfinished.error:
            detail = _("A message could not be sent yet. Wait for it, or cancel it. %(reason)s")
            detail %= {"reason": unfinished.error}
        raise Conflict("send_in_flight", detail)
    from_customer = messages.filter(author=Message.Author.CUSTOMER)
    written = from_customer.exclude(handled_by=Message.Handler.NO_REPLY_DUE).last()
    if written and last_seen_message_id is not None and written.pk > last_seen_message_id:
        raise Conflict("customer_wrote", _("The customer wrote again. Read it before closing."))


def require_outcome(outcome: str) -> None:
    if outcome and outcome not in Session.CHOSEN_OUTCOMES:
        raise Invalid("unknown_outcome", _("Choose one of the listed outcomes."))
