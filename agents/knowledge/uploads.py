"""Documents sent in the admin, and read in the background."""

import threading
from contextlib import suppress
from datetime import datetime, timedelta
from typing import BinaryIO

from django.db import DatabaseError, transaction
from django.db.models import F
from django.utils.translation import gettext as _

from agents.knowledge import storing
from agents.models.knowledge import Document
from core import audit, disk, outbox
from core.errors import Conflict, Invalid, ProviderFailure, TemporaryFailure
from core.models import User
from core.work import ticks

READ = "knowledge.read"
PATIENCE = timedelta(hours=12)
ATTEMPTS = 3  # a file that brings its process down must not do so for ever

_one_at_a_time = threading.Lock()  # reading takes a core and much memory


def upload(name: str, file: BinaryIO, *, internal: bool, actor: User | None) -> Document:
    document = storing.store(name, file, internal=internal)
    try:
        with transaction.atomic():
            document.save()
            audit.record("DOCUMENT_ADDED", actor=actor, external_id=document.pk, text=document.name)
            outbox.enqueue(READ, document_id=document.pk)
    except DatabaseError as error:
        if disk.ran_out(error):  # after a lost connection, the row may have been stored
            document.file.delete(save=False)
        raise
    return document


def read_upload(document_id: int) -> None:
    if not _one_at_a_time.acquire(blocking=False):
        raise TemporaryFailure("busy", _("Another document is being read."))
    try:
        _read(document_id)
    finally:
        _one_at_a_time.release()


def give_up(failure: ProviderFailure, document_id: int) -> None:
    for document in Document.objects.filter(pk=document_id):
        storing.refuse(document, _interrupted())


def refuse_abandoned(now: datetime) -> None:
    """Such as those of an import command that was killed."""
    waiting = Document.objects.filter(status=Document.Status.READING, created_at__lt=now - PATIENCE)
    ticks.for_each(waiting, lambda document: storing.refuse(document, _interrupted()))


def _read(document_id: int) -> None:
    waiting = Document.objects.filter(pk=document_id, status=Document.Status.READING)
    waiting.update(attempts=F("attempts") + 1)
    if not (document := waiting.first()):
        return
    try:
        if document.attempts > ATTEMPTS:
            raise Invalid("interrupted", _interrupted())
        with suppress(Conflict):
            storing.read(document)
            storing.publish([document])
    except Invalid as refusal:
        storing.refuse(document, refusal.detail)
    except DatabaseError as error:
        if disk.ran_out(error):  # not the file's fault
            waiting.update(attempts=F("attempts") - 1)
        raise


def _interrupted() -> str:
    return _("The reading could not be finished. Send the file again, or split it into parts.")
