"""A contact's queue of replies: in order, one in flight. The caller holds the contact's lock."""

import uuid
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.core.files import File
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from conversations import statements
from conversations.customers import consent
from conversations.models import Attachment, Message, Session
from conversations.sessions import lifecycle
from conversations.states import BOT_STATES
from conversations.templating.filling import Filled
from conversations.whatsapp import ADAPTERS, formatting, markdown
from core import outbox
from core.errors import Conflict
from core.models import Job, User
from core.text import storable

Status = Message.Status
UNFINISHED = (Status.QUEUED, Status.SENDING)


@dataclass(frozen=True)
class StoredFile:
    path: str  # in the storage
    name: str  # as the customer sees it
    size: int


def queue_text(
    session: Session,
    text: str,
    *,
    author: Message.Author = Message.Author.BOT,
    idempotency_key: str = "",
    options: Sequence[str] = (),
    quoted: Message | None = None,
    known_idle: bool = False,
    **fields: Any,
) -> Message:
    """One row for each part; returns the first. Saves the session. A person's text is as typed.

    The first part is shown under `quoted`, and the last one offers the `options`. A caller that
    has just seen the queue empty says so with `known_idle`.
    """
    if author == Message.Author.BOT:
        text = markdown.to_whatsapp(text)
    parts = formatting.split(text)
    if len(formatting.numbered(parts[-1], options)) > formatting.MAX_LENGTH:
        parts, options = formatting.split(formatting.numbered(text, options)), ()
    return _queue(
        session, parts, idempotency_key, options, quoted, known_idle, author=author, **fields
    )


def store_file(upload: "File[bytes]") -> StoredFile:
    """Call it before taking the lock, since the storage may be remote."""
    stored = Attachment().file
    upload.seek(0)
    stored.save(uuid.uuid4().hex, upload, save=False)
    return StoredFile(str(stored.name), storable(upload.name or "")[-255:], upload.size)


def queue_file(
    session: Session,
    upload: StoredFile,
    *,
    kind: str,
    mime_type: str,
    caption: str,
    operator: User,
    idempotency_key: str,
    quoted: Message | None = None,
) -> Message:
    if kind == Message.Kind.DOCUMENT and (adapter := ADAPTERS.get(session.number.provider)):
        adapter.check_document(mime_type)
    author = Message.Author.OPERATOR
    message = _queue(
        session,
        [caption],
        idempotency_key,
        quoted=quoted,
        author=author,
        operator=operator,
        kind=kind,
    )
    Attachment.objects.create(
        message=message,
        file=upload.path,
        name=upload.name,
        size=upload.size,
        mime_type=mime_type,
        status=Attachment.Status.STORED,
    )
    return message


def queue_template(
    session: Session, filled: Filled, *, operator: User, idempotency_key: str
) -> Message:
    return _queue(
        session,
        [filled.text],
        idempotency_key,
        author=Message.Author.OPERATOR,
        operator=operator,
        kind=Message.Kind.TEMPLATE,
        details={"template": filled.payload},
        purpose=consent.purpose_of_template(session, marketing=filled.marketing),
    )


def _queue(
    session: Session,
    texts: list[str],
    idempotency_key: str,
    options: Sequence[str] = (),
    quoted: Message | None = None,
    known_idle: bool = False,
    **fields: Any,
) -> Message:
    if fields["author"] == Message.Author.OPERATOR and "purpose" not in fields:
        fields["purpose"] = consent.purpose_of_reply(session)
    if purpose := fields.get("purpose"):
        consent.check(session.contact, purpose)
    was_idle = known_idle or not is_busy(session.contact_id)
    parts: list[Message] = []
    for place, text in enumerate(texts, 1):
        message = Message(
            contact_id=session.contact_id,
            session=session,
            number_id=session.number_id,
            text=text,
            status=Status.QUEUED,
            follows=parts[-1] if parts else None,
            idempotency_key="" if parts else idempotency_key,
            **fields,
        )
        if quoted and place == 1:
            message.refers_to = quoted.provider_id
            message.details = message.details | {"quoted": quoted.preview}
        if options and place == len(texts):
            message.details = message.details | {"options": list(options)}
        message.save()
        parts.append(message)
    if parts[0].author == Message.Author.BOT and session.state not in BOT_STATES:
        session.last_message_at = parts[-1].created_at  # people want the customer's words
    else:
        session.show(parts[-1])
    lifecycle.save(session)
    if was_idle:
        _enqueue(parts[0])
    return parts[0]


def is_busy(contact_id: int) -> bool:
    return bool(statements.unfinished_sends(contact_id))


def next_to_leave(contact_id: int) -> tuple[Message, Session] | None:
    """With the current session on its number, which knows the customer's address and the window.

    None while a send is in flight, or while the part before the next one is in doubt.
    """
    queue = statements.unfinished_sends(contact_id)
    if not queue or any(message.status == Status.SENDING for message, _session in queue):
        return None
    message, current = queue[0]
    in_doubt = message.follows and message.follows.status == Status.UNKNOWN
    return (message, current) if current and not in_doubt else None


def start_next(contact_id: int) -> None:
    """Call it whenever the head of the queue may have changed."""
    if not (head := next_to_leave(contact_id)):
        return
    message, _session = head
    jobs = Job.objects.filter(kind="whatsapp.send", status=Job.Status.PENDING)
    # A second job for the same message would defeat the first one's backoff.
    if not jobs.filter(payload__message_id=message.pk).exists():
        _enqueue(message)


def later_parts(message: Message) -> list[Message]:
    """What is still queued of the reply that it is part of."""
    queued = Message.objects.filter(contact=message.contact_id, status=Status.QUEUED)
    parts = []
    while part := queued.filter(follows=message).first():
        parts.append(message := part)
    return parts


def cancel_message(message: Message) -> None:
    """With its later parts. Read it under the contact's lock, where sends begin too."""
    if message.status != Status.QUEUED:
        raise Conflict("not_queued", _("This message is no longer waiting to be sent."))
    for part in (message, *later_parts(message)):
        part.status, part.status_at = Status.CANCELLED, timezone.now()
        part.save(update_fields=["status", "status_at"])
    touch_session(message)
    start_next(message.contact_id)


def withdraw(contact_id: int, queued: QuerySet[Message], code: str, reason: str) -> None:
    """Cancel queued messages that must not leave any more, and say why."""
    now = timezone.now()
    if queued.update(status=Status.CANCELLED, status_at=now, error_code=code, error=reason):
        touch_sessions_of(contact_id)
        start_next(contact_id)


def cancel_bot_messages(session: Session, now: datetime) -> None:
    """Those of earlier sessions too: on one number the customer sees a single chat."""
    queued = Message.objects.filter(
        contact=session.contact_id,
        number=session.number_id,
        author=Message.Author.BOT,
        status=Status.QUEUED,
    )
    if queued.update(status=Status.CANCELLED, status_at=now):
        start_next(session.contact_id)


def touch_session(message: Message) -> None:
    """Let open pages know that one of its messages changed. Read it under the contact's lock."""
    if message.session_id:
        statements.touch_session(message.session_id, timezone.now())
    else:
        touch_sessions_of(message.contact_id)


def touch_sessions_of(contact_id: int) -> None:
    Session.objects.filter(contact=contact_id).update(updated_at=timezone.now())


def _enqueue(message: Message) -> None:
    outbox.enqueue("whatsapp.send", provider=f"whatsapp:{message.number_id}", message_id=message.pk)
