"""An operator's replies: text, a file or a template."""

from collections.abc import Mapping
from uuid import UUID

from django.core.files import File
from django.core.files.storage import default_storage
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from conversations import outgoing
from conversations.models import Attachment, Message, Session
from conversations.send import delivery
from conversations.sessions import chains
from conversations.sessions.selectors import quoted_by, window_is_closed
from conversations.states import State
from conversations.templating import approved_templates, filling
from conversations.whatsapp.formatting import MAX_CAPTION_LENGTH, numbered
from core import audit
from core.errors import Conflict, Invalid
from core.models import Role, User
from core.text import storable
from handoff import access
from handoff.actions.ownership import require_owner

MAX_REPLY_LENGTH = 20_000
_FILE_KINDS = (Message.Kind.IMAGE, Message.Kind.DOCUMENT, Message.Kind.AUDIO)


@transaction.atomic
def reply(
    session_id: UUID | str,
    *,
    user: User,
    text: str,
    idempotency_key: str = "",
    quoted_message_id: int | None = None,
) -> Message:
    text = storable(text).replace("\r\n", "\n").strip()
    if not text:
        raise Invalid("empty_text", _("Write a message first."))
    if len(text) > MAX_REPLY_LENGTH:
        message = _("A reply can have %(limit)s characters at most.") % {"limit": MAX_REPLY_LENGTH}
        raise Invalid("text_too_long", message)
    session = access.lock_session(session_id, user)
    if first := already_sent(session, user, idempotency_key):
        return first
    _begin_reply(session, user)
    author, quoted = Message.Author.OPERATOR, _to_quote(session, user, quoted_message_id)
    return outgoing.queue_text(
        session, text, author=author, operator=user, idempotency_key=idempotency_key, quoted=quoted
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
    quoted_message_id: int | None = None,
) -> Message:
    """The caller has checked the file's type and size."""
    caption = storable(caption).replace("\r\n", "\n").strip()
    if len(caption) > MAX_CAPTION_LENGTH:
        message = _("A caption can have %(limit)s characters at most.")
        raise Invalid("caption_too_long", message % {"limit": MAX_CAPTION_LENGTH})
    stored = outgoing.store_file(upload)
    try:
        return _reply_with_stored(
            session_id, user, stored, kind, mime_type, caption, idempotency_key, quoted_message_id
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
    session = access.lock_session(session_id, user)
    if first := already_sent(session, user, idempotency_key):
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
    quoted_message_id: int | None,
) -> Message:
    session = access.lock_session(session_id, user)
    if first := already_sent(session, user, key):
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
        quoted=_to_quote(session, user, quoted_message_id),
    )


def can_be_quoted(message: Message) -> bool:
    if message.kind in (Message.Kind.REACTION, Message.Kind.SYSTEM) or message.deleted_at:
        return False
    return message.author == Message.Author.CUSTOMER and bool(message.provider_id)


def _to_quote(session: Session, user: User, message_id: int | None) -> Message | None:
    if message_id is None:
        return None
    chat = access.messages(user).filter(contact=session.contact_id, number=session.number_id)
    message = chat.filter(pk=message_id).first()
    if message is None or not can_be_quoted(message):
        detail = _("That message cannot be quoted: it was deleted, or is not this customer's.")
        raise Invalid("cannot_quote", detail)
    return message


def already_sent(session: Session, user: User, key: str) -> Message | None:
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
def resend(message_id: int, *, user: User) -> Message:
    """The owner sends a failed or unknown message again, as a message of their own."""
    message = access.lock_message(message_id, user)
    if message.status not in (Message.Status.FAILED, Message.Status.UNKNOWN) or not message.session:
        raise Conflict("not_failed", _("Only a message that did not arrive can be sent again."))
    if _was_dismissed(message):
        raise Conflict("dismissed", _("Someone dismissed this problem, so nothing was sent again."))
    again = _repeat(message, chains.last_link(message.session).pk, user)
    delivery.escalate_if_in_doubt(message)
    _clear_problem(message, "MESSAGE_RESENT", user)
    return again


def _was_dismissed(message: Message) -> bool:
    """A page that is behind still offers to send it again."""
    if message.needs_attention or not message.escalated or message.author == Message.Author.BOT:
        return False
    resent = message.contact.messages.filter(idempotency_key=_resend_key(message))
    return not resent.exists()


def _resend_key(message: Message) -> str:
    return f"resend:{message.pk}"


def _repeat(message: Message, session_id: UUID, user: User) -> Message:
    key = _resend_key(message)
    quoted_id = quoted.pk if (quoted := quoted_by(message)) else None
    if message.kind == Message.Kind.TEXT:
        text = numbered(message.text, message.options)
        return reply(
            session_id, user=user, text=text, idempotency_key=key, quoted_message_id=quoted_id
        )
    if "template" in message.details:
        session = access.lock_session(session_id, user)
        if first := already_sent(session, user, key):
            return first
        _begin_reply(session, user, needs_window=False)
        filled = filling.Filled(message.text, message.details["template"])
        return outgoing.queue_template(session, filled, operator=user, idempotency_key=key)
    file = Attachment.objects.filter(message=message, status=Attachment.Status.STORED).first()
    if file is None or message.kind not in _FILE_KINDS:
        raise Conflict("cannot_resend", _("This message cannot be sent again from here."))
    stored = outgoing.StoredFile(str(file.file.name), file.name, file.size)
    return _reply_with_stored(
        session_id, user, stored, message.kind, file.mime_type, message.text, key, quoted_id
    )


@transaction.atomic
def dismiss_problem(message_id: int, *, user: User) -> None:
    message = access.lock_message(message_id, user)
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
