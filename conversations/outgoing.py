"""A contact's queue of replies: in order, one in flight. The caller holds the contact's lock."""

import uuid
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.core.files import File
from django.db.models import QuerySet
from django.utils import timezone

from conversations import lifecycle
from conversations.models import Attachment, Message, Session
from conversations.models.sessions import CHANGEABLE
from conversations.states import BOT_STATES
from conversations.templating.filling import Filled
from conversations.whatsapp import formatting, markdown
from core import compiled, outbox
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
    **fields: Any,
) -> Message:
    """One row for each part; returns the first. Saves the session. A person's text is as typed."""
    if author == Message.Author.BOT:
        text = markdown.to_whatsapp(text)
    return _queue(session, formatting.split(text), idempotency_key, author=author, **fields)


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
) -> Message:
    author = Message.Author.OPERATOR
    message = _queue(
        session, [caption], idempotency_key, author=author, operator=operator, kind=kind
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
    )


def _queue(session: Session, texts: list[str], idempotency_key: str, **fields: Any) -> Message:
    was_idle = not _unfinished(session.contact_id)
    parts: list[Message] = []
    for text in texts:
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
        parts.append(compiled.insert(message))
    if parts[0].author == Message.Author.BOT and session.state not in BOT_STATES:
        session.last_message_at = parts[-1].created_at  # people want the customer's words
    else:
        session.show(parts[-1])
    lifecycle.save_in_same_state(session, *CHANGEABLE)
    if was_idle:
        _enqueue(parts[0])
    return parts[0]


@compiled.rows
def _unfinished(contact_id: int) -> QuerySet[Message]:
    return Message.objects.filter(contact=contact_id, status__in=UNFINISHED)


def next_to_leave(contact_id: int) -> Message | None:
    """None while a send is in flight, or while the part before the next one is in doubt."""
    queue = _unfinished(contact_id)
    if not queue or any(message.status == Status.SENDING for message in queue):
        return None
    previous = queue[0].follows
    return None if previous and previous.status == Status.UNKNOWN else queue[0]


def start_next(contact_id: int) -> None:
    """Call it whenever the head of the queue may have changed."""
    if not (message := next_to_leave(contact_id)):
        return
    jobs = Job.objects.filter(kind="whatsapp.send", status=Job.Status.PENDING)
    # A second job for the same message would defeat the first one's backoff.
    if not jobs.filter(payload__message_id=message.pk).exists():
        _enqueue(message)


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
        _touch(message.session_id, timezone.now())


@compiled.update
def _touch(session_id: uuid.UUID, now: datetime) -> compiled.Update:
    return Session.objects.filter(pk=session_id), {"updated_at": now}


def _enqueue(message: Message) -> None:
    outbox.enqueue("whatsapp.send", provider=f"whatsapp:{message.number_id}", message_id=message.pk)
