"""A document's life: stored, read into passages unseen, put in use at once, and removed.

Passages are written and deleted a batch at a time, because SQLite's other writers wait for each.
"""

import time
import unicodedata
from collections.abc import Sequence
from typing import BinaryIO

from django.core.files import File
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from agents.knowledge import reading
from agents.knowledge.confinement import read_confined
from agents.models.knowledge import Document, Passage
from agents.profile import invalidate_profile
from core import outbox
from core.errors import Conflict, Invalid
from core.fulltext.stems import stems
from core.text import fold, storable

PURGE = "knowledge.purge"
BATCH = 200
READ_SHARE = 70  # of the progress; the rest is storing
PAUSE = 0.03  # between batches, in which a waiting writer gets its turn

Status = Document.Status


def store(name: str, file: BinaryIO, *, internal: bool) -> Document:
    """An unsaved new version, with its file already in the media folder."""
    name = unicodedata.normalize("NFC", storable(name))
    if len(name) > 255:
        raise Invalid("long_name", _("The file's name is too long."))
    document = Document(name=name, key=fold(name), internal=internal)
    document.file.save(name, File(file), save=False)
    return document


def read(document: Document) -> None:
    """Writes its passages, which no search sees yet. Safe to run again.

    Raises `Invalid` for the file, and `Conflict` if it was removed or replaced meanwhile.
    """

    def after_page(done: int, total: int) -> None:
        if (progress := READ_SHARE * done // total) >= document.progress + 2:
            _advance(document, progress=progress)

    with document.file.open("rb") as stored:
        content = read_confined(document.name, stored.file, after_page)
    count = len(content.passages)
    for start in range(0, count, BATCH):
        rows = [
            Passage(
                document=document,
                position=position,
                page=passage.page,
                heading=passage.heading,
                text=passage.text,
                stems=stems_of(content.title, passage),
            )
            for position, passage in enumerate(content.passages[start : start + BATCH], start)
        ]
        if start:
            time.sleep(PAUSE)
        with transaction.atomic():
            _advance(document, progress=READ_SHARE + (100 - READ_SHARE) * start // count)
            Passage.objects.bulk_create(rows, ignore_conflicts=True)
    _advance(
        document,
        title=content.title,
        pages=content.pages,
        warning=content.warning,
        passage_count=count,
    )


def stems_of(title: str, passage: reading.Passage) -> str:
    above = "" if passage.heading.startswith(title) else title
    return " ".join(stems(f"{above} {passage.heading} {passage.text}"))


@transaction.atomic
def publish(documents: Sequence[Document]) -> None:
    """Each takes the place of its earlier versions. Raises `Conflict` as `read` does."""
    invalidate_profile()  # first: its lock makes those who publish take turns
    for document in documents:
        discard(Document.objects.filter(key=document.key, pk__lt=document.pk))
        _advance(document, status=Status.READY, progress=100)


@transaction.atomic
def refuse(document: Document, cause: str) -> None:
    """The version in use stays, and this one shows its cause until it is removed or replaced."""
    discard(Document.objects.filter(key=document.key, pk__lt=document.pk, status=Status.REFUSED))
    if _being_read(document).update(status=Status.REFUSED, warning=cause):
        outbox.enqueue(PURGE, document_id=document.pk)


@transaction.atomic
def discard(documents: QuerySet[Document]) -> None:
    """Out of use at once. What they hold is deleted in the background."""
    if keys := list(documents.exclude(status=Status.DISCARDED).values_list("pk", flat=True)):
        invalidate_profile()
        Document.objects.filter(pk__in=keys).update(status=Status.DISCARDED)
    for key in keys:
        outbox.enqueue(PURGE, document_id=key)


def purge(document_id: int) -> None:
    """Deletes what a refused or discarded version holds, and a discarded one itself."""
    unused = Document.objects.filter(pk=document_id, status__in=[Status.REFUSED, Status.DISCARDED])
    if not (document := unused.first()):
        return
    for rows, batch in ((document.passages, BATCH), (document.vectors, 10)):
        while rows.filter(pk__in=list(rows.values_list("pk", flat=True)[:batch])).delete()[0]:
            time.sleep(PAUSE)
    document.file.delete(save=False)
    unused.update(file="")
    unused.filter(status=Status.DISCARDED).delete()


def _being_read(document: Document) -> QuerySet[Document]:
    return Document.objects.filter(pk=document.pk, status=Status.READING)


def _advance(document: Document, **changes: object) -> None:
    if not _being_read(document).update(**changes):
        raise Conflict("withdrawn", _("It was removed or replaced while it was being read."))
    for name, value in changes.items():
        setattr(document, name, value)
