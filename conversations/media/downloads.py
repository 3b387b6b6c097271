"""Brings a message's file from the provider into storage."""

import unicodedata
from uuid import uuid4

from django.conf import settings
from django.core.files.base import ContentFile
from django.db import transaction
from django.template.defaultfilters import filesizeformat
from django.utils.translation import gettext as _

from conversations.media import transcripts
from conversations.media.rows import attachment_of, lock_attachment, save_and_show
from conversations.models import Attachment, Message
from conversations.whatsapp import ADAPTERS
from conversations.whatsapp.adapter import File
from conversations.whatsapp.events import Media
from core import disk, outbox
from core.db import release_connection
from core.errors import Conflict, PermanentFailure, ProviderFailure

Status = Attachment.Status
LARGEST_SIZE = 2**63 - 1  # that the column holds
UNKNOWN_TYPE = "application/octet-stream"


def expect(message: Message, media: Media) -> None:
    """Call it in the transaction that stores the message."""
    Attachment.objects.create(
        message=message,
        source=media.source,
        name=_plain_name(media.name),
        mime_type=_bare_type(media.mime_type),
        size=min(max(media.size, 0), LARGEST_SIZE),
        transcript=transcripts.first_state(message),
    )
    _enqueue(message)


def fetch(*, message_id: int) -> None:
    if not (attachment := attachment_of(message_id).filter(status=Status.PENDING).first()):
        return
    number = attachment.message.number
    _check_size(attachment.size)
    disk.require_room(attachment.size)  # rather than download it for nothing
    release_connection()
    file = ADAPTERS[number.provider].fetch_media(
        number, attachment.source, settings.MEDIA_MAX_BYTES
    )
    _check_size(len(file.content))
    if not file.content:
        raise PermanentFailure("empty_file", _("The file is empty."))
    # Nothing that the sender chose reaches the storage's paths.
    attachment.file.save(uuid4().hex, ContentFile(file.content), save=False)
    kept = False
    try:
        kept = _keep(message_id, str(attachment.file.name), file)
    finally:
        if not kept:
            attachment.file.delete(save=False)


def give_up(failure: ProviderFailure, *, message_id: int) -> None:
    attachment = lock_attachment(message_id)
    if attachment and attachment.status == Status.PENDING:
        attachment.status, attachment.error = Status.FAILED, failure.detail or failure.code
        save_and_show(attachment)
        transcripts.settle(attachment, "")


@transaction.atomic
def retry(message_id: int) -> None:
    attachment = lock_attachment(message_id)
    if not attachment or attachment.status != Status.FAILED:
        raise Conflict("not_failed", _("This file has no failed download to retry."))
    attachment.status, attachment.error = Status.PENDING, ""
    attachment.transcript = transcripts.first_state(attachment.message)
    save_and_show(attachment)
    _enqueue(attachment.message)


@transaction.atomic
def _keep(message_id: int, path: str, file: File) -> bool:
    attachment = lock_attachment(message_id)
    if not attachment or attachment.status != Status.PENDING:
        return False
    attachment.file, attachment.size = path, len(file.content)
    attachment.status, attachment.source = Status.STORED, {}  # it may hold the file's key
    attachment.name = attachment.name or _plain_name(file.name)
    if attachment.mime_type in ("", UNKNOWN_TYPE):
        attachment.mime_type = _bare_type(file.mime_type)
    save_and_show(attachment)
    if attachment.transcript == Attachment.Transcript.PENDING:
        outbox.enqueue("conversations.transcribe", provider="transcription", message_id=message_id)
    return True


def _enqueue(message: Message) -> None:
    # Apart from the number's sends, so that slow downloads hold up no reply.
    provider = f"whatsapp-media:{message.number_id}"
    outbox.enqueue("whatsapp.fetch_media", provider=provider, message_id=message.pk)


def _check_size(size: int) -> None:
    if size > settings.MEDIA_MAX_BYTES:
        limit = filesizeformat(settings.MEDIA_MAX_BYTES)
        detail = _("The file is over the limit of %(limit)s.") % {"limit": limit}
        raise PermanentFailure("too_large", detail)


def _bare_type(mime_type: str) -> str:
    return mime_type.partition(";")[0].strip().lower()[:128]


def _plain_name(name: str) -> str:
    """Without control characters, some of which make "exe" read as "pdf". The end is kept."""
    return "".join(c for c in name if unicodedata.category(c) not in ("Cc", "Cf", "Cs"))[-255:]
