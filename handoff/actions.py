"""What operators do to a conversation. The inbox, the admin and the API all call these."""

from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from conversations import delivery, handoffs, lifecycle, outgoing, summaries
from conversations.contacts import lock_session
from conversations.lifecycle import Why
from conversations.models import Message, Session, Transition
from conversations.selectors import window_is_closed
from conversations.states import BOT_STATES, IllegalTransition, LostRace, State
from core import audit
from core.errors import Conflict, Forbidden, Invalid
from core.models import Role, User
from core.text import storable

Cause = Transition.Cause
MAX_REPLY_LENGTH = 20_000


@transaction.atomic
def take_over(session_id: UUID | str, *, user: User) -> Session:
    """From the queue or from the bot. Taking one's own conversation again changes nothing."""
    session = lock_session(session_id)
    require_active(user)
    if not session.is_active and (last := session.transitions.last()) and last.user:
        refusal = IllegalTransition(session.state, State.HUMAN)
        refusal.detail = _("%(name)s closed this conversation first.") % {"name": last.user}
        raise refusal
    if session.state == State.HUMAN:
        if session.operator != user:
            message = _("%(name)s took this conversation first.") % {"name": session.operator}
            raise LostRace("already_taken", message)
        return session
    why = Why(Cause.OPERATOR, timezone.now(), user)
    if session.state in BOT_STATES:
        handoffs.leave_bot(session, "", why, waiting=True)
    session.operator, session.abandoned = user, False
    lifecycle.move(session, State.HUMAN, why)
    outgoing.cancel_bot_messages(session, why.at)
    audit.record("SESSION_TAKEN", actor=user, external_id=session.pk)
    return session


@transaction.atomic
def reply(session_id: UUID | str, *, user: User, text: str, idempotency_key: str = "") -> Message:
    text = storable(text).replace("\r\n", "\n").strip()
    if not text:
        raise Invalid("empty_text", _("Write a message first."))
    if len(text) > MAX_REPLY_LENGTH:
        message = _("A reply can have %(limit)s characters at most.") % {"limit": MAX_REPLY_LENGTH}
        raise Invalid("text_too_long", message)
    if len(idempotency_key) > 200 or idempotency_key != storable(idempotency_key):
        raise Invalid("bad_idempotency_key", _("The idempotency key is not valid."))

    session = lock_session(session_id)
    keyed = session.messages.filter(idempotency_key__gt="", idempotency_key=idempotency_key)
    if idempotency_key and (first := keyed.first()):
        if first.operator_id != user.pk:
            raise Conflict("idempotency_key_taken", _("Someone else used this idempotency key."))
        return first
    require_owner(session, user)
    now = timezone.now()
    if window_is_closed(session, now):
        raise Conflict("window_closed", _("WhatsApp's 24-hour window has closed."))
    session.waiting_since, session.first_reply_at = None, session.first_reply_at or now
    session.neglected_at, session.unread = None, 0
    author = Message.Author.OPERATOR
    return outgoing.queue_text(
        session, text, author=author, operator=user, idempotency_key=idempotency_key
    )


@transaction.atomic
def close(
    session_id: UUID | str,
    *,
    user: User,
    outcome: str = "",
    last_seen_message_id: int | None = None,
) -> Session:
    require_outcome(outcome)
    session = lock_session(session_id)
    require_owner(session, user)
    if session.messages.filter(status__in=outgoing.UNFINISHED).exists():
        raise Conflict("send_in_flight", _("A message is still on its way. Try again in a moment."))
    written = session.messages.filter(handled_by=Message.Handler.PERSON).last()
    if written and last_seen_message_id is not None and written.pk > last_seen_message_id:
        raise Conflict("customer_wrote", _("The customer wrote again. Read it before closing."))
    session.outcome = outcome
    lifecycle.move(session, State.CLOSED, Why(Cause.OPERATOR, timezone.now(), user))
    audit.record("SESSION_CLOSED", actor=user, external_id=session.pk, outcome=outcome)
    return session


@transaction.atomic
def force_close(session_id: UUID | str, *, user: User, reason: str) -> Session:
    if not user.has_role(Role.ADMIN):
        raise Forbidden("admins_only", _("Only administrators can close by force."))
    if not (reason := storable(reason).strip()):
        raise Invalid("empty_reason", _("Say why it must be closed by force."))
    session = lock_session(session_id)
    source, why = session.state, Why(Cause.FORCE_CLOSE, timezone.now(), user, note=reason)
    if not session.summary:
        summaries.write_summary(session, ask_model=False)
    lifecycle.close_by_force(session, why)
    outgoing.cancel_bot_messages(session, why.at)
    lifecycle.pass_on_unanswered(session, Why(Cause.MESSAGE, why.at))
    audit.record("SESSION_FORCE_CLOSED", actor=user, external_id=session.pk, source=source)
    return session


@transaction.atomic
def resend(message_id: int, *, user: User) -> Message:
    """The owner sends a failed or unknown message's text again, as a message of their own."""
    message = delivery.lock_message(message_id)
    if (
        message.status not in (Message.Status.FAILED, Message.Status.UNKNOWN)
        or not message.session_id
    ):
        raise Conflict("not_failed", _("Only a message that did not arrive can be sent again."))
    key = f"resend:{message.pk}"
    again = reply(message.session_id, user=user, text=message.text, idempotency_key=key)
    delivery.escalate_if_in_doubt(message)
    _clear_problem(message, "MESSAGE_RESENT", user)
    return again


@transaction.atomic
def dismiss_problem(message_id: int, *, user: User) -> None:
    message = delivery.lock_message(message_id)
    if (
        message.session
        and message.session.state == State.HUMAN
        and not user.has_role(Role.SUPERVISOR)
    ):
        require_owner(message.session, user)
    _clear_problem(message, "SEND_PROBLEM_DISMISSED", user)


def _clear_problem(message: Message, action: str, user: User) -> None:
    if message.needs_attention:
        message.needs_attention = False
        message.save(update_fields=["needs_attention"])
        outgoing.touch_session(message)
        audit.record(action, actor=user, external_id=message.session_id, message_id=message.pk)


def require_active(user: User) -> None:
    """Read afresh: a request may have begun before its user was deactivated."""
    if not User.objects.filter(pk=user.pk, is_active=True).exists():
        raise Forbidden("inactive_user", _("Your account was deactivated."))


def require_outcome(outcome: str) -> None:
    if outcome and outcome not in Session.Outcome.values:
        raise Invalid("unknown_outcome", _("Choose one of the listed outcomes."))


def require_owner(session: Session, user: User) -> None:
    if not session.is_active:
        raise Conflict("closed", _("This conversation is closed."))
    if session.state != State.HUMAN:
        raise Conflict("not_taken", _("Take the conversation over first."))
    if session.operator != user:
        message = _("This conversation is with %(name)s.") % {"name": session.operator}
        raise Conflict("not_owner", message)
