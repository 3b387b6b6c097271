"""What operators do to a conversation. The inbox, the admin and the API all call these."""

from collections.abc import Mapping
from uuid import UUID

from django.core.files import File
from django.core.files.storage import default_storage
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from conversations import delivery, handoffs, lifecycle, outgoing, summaries
from conversations.contacts import lock_session
from conversations.lifecycle import Why
from conversations.models import Attachment, Message, Session, Transition
from conversations.selectors import window_is_closed
from conversations.states import BOT_STATES, IllegalTransition, LostRace, State
from conversations.templating import approved_templates, filling
from conversations.whatsapp.formatting import MAX_CAPTION_LENGTH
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
    session = lock_session(session_id)
    if first := _already_sent(session, user, idempotency_key):
        return first
    _begin_reply(session, user)
    author = Message.Author.OPERATOR
    return outgoing.queue_text(
        session, text, author=author, operator=user, idempotency_key=idempotency_key
    )


def reply_with_file(
    session_id: UUID | str,
    *,
    user: User,
    upload: "File[bytes]",
    kind: str,
    mime_type: str,
    caption: str = "",
    idempotency_key: str = "",
) -> Message:
    """The caller has checked the file's type and size."""
    caption = storable(caption).replace("\r\n", "\n").strip()
    if len(caption) > MAX_CAPTION_LENGTH:
        message = _("A caption can have %(limit)s characters at most.")
        raise Invalid("caption_too_long", message % {"limit": MAX_CAPTION_LENGTH})
    stored = outgoing.store_file(upload)
    try:
        return _reply_with_stored(
            session_id, user, stored, kind, mime_type, caption, idempotency_key
        )
    finally:
        if not Attachment.objects.filter(
            message__session__pk=session_id, file=stored.path
        ).exists():
            default_storage.delete(stored.path)  # refused, or a repeat


@transaction.atomic
def reply_with_template(
    session_id: UUID | str,
    *,
    user: User,
    name: str,
    language: str,
    values: Mapping[str, str],
    idempotency_key: str = "",
) -> Message:
    session = lock_session(session_id)
    if first := _already_sent(session, user, idempotency_key):
        return first
    _begin_reply(session, user, needs_window=False)
    template = approved_templates(session.number).filter(name=name, language=language).first()
    if template is None:
        raise Invalid("unknown_template", _("This number has no such approved template."))
    filled = filling.fill(template, values)
    return outgoing.queue_template(session, filled, operator=user, idempotency_key=idempotency_key)


@transaction.atomic
def _reply_with_stored(
    session_id: UUID | str,
    user: User,
    stored: outgoing.StoredFile,
    kind: str,
    mime_type: str,
    caption: str,
    key: str,
) -> Message:
    session = lock_session(session_id)
    if first := _already_sent(session, user, key):
        return first
    _begin_reply(session, user)
    return outgoing.queue_file(
        session,
        stored,
        kind=kind,
        mime_type=mime_type,
        caption=caption,
        operator=user,
        idempotency_key=key,
    )


def _already_sent(session: Session, user: User, key: str) -> Message | None:
    if len(key) > 200 or key != storable(key):
        raise Invalid("bad_idempotency_key", _("The idempotency key is not valid."))
    keyed = session.messages.filter(idempotency_key__gt="", idempotency_key=key)
    first = keyed.first() if key else None
    if first and first.operator_id != user.pk:
        raise Conflict("idempotency_key_taken", _("Someone else used this idempotency key."))
    return first


def _begin_reply(session: Session, user: User, *, needs_window: bool = True) -> None:
    """Queueing the message saves the session."""
    require_owner(session, user)
    now = timezone.now()
    if needs_window and window_is_closed(session, now):
        raise Conflict("window_closed", _("WhatsApp's 24-hour window has closed."))
    session.waiting_since, session.first_reply_at = None, session.first_reply_at or now
    session.neglected_at, session.unread = None, 0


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
    from_customer = session.messages.filter(author=Message.Author.CUSTOMER)
    written = from_customer.exclude(handled_by=Message.Handler.NO_REPLY_DUE).last()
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
    """The owner sends a failed or unknown message again, as a message of their own."""
    message = delivery.lock_message(message_id)
    if (
        message.status not in (Message.Status.FAILED, Message.Status.UNKNOWN)
        or not message.session_id
    ):
        raise Conflict("not_failed", _("Only a message that did not arrive can be sent again."))
    again = _repeat(message, message.session_id, user)
    delivery.escalate_if_in_doubt(message)
    _clear_problem(message, "MESSAGE_RESENT", user)
    return again


def _repeat(message: Message, session_id: UUID, user: User) -> Message:
    key = f"resend:{message.pk}"
    if message.kind == Message.Kind.TEXT:
        return reply(session_id, user=user, text=message.text, idempotency_key=key)
    if "template" in message.details:
        session = lock_session(session_id)
        if first := _already_sent(session, user, key):
            return first
        _begin_reply(session, user, needs_window=False)
        filled = filling.Filled(message.text, message.details["template"])
        return outgoing.queue_template(session, filled, operator=user, idempotency_key=key)
    file = Attachment.objects.filter(message=message, status=Attachment.Status.STORED).first()
    if file is None or message.kind not in (Message.Kind.IMAGE, Message.Kind.DOCUMENT):
        raise Conflict("cannot_resend", _("This message cannot be sent again from here."))
    stored = outgoing.StoredFile(str(file.file.name), file.name, file.size)
    return _reply_with_stored(
        session_id, user, stored, message.kind, file.mime_type, message.text, key
    )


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
