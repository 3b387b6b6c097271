"""What a transaction cannot remove: files, SQLite's old pages, and a model call still running."""

from django.core.files.storage import default_storage
from django.db import connection
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from agents.models import Trace
from conversations.media import playable
from conversations.models import Attachment
from core import outbox
from core.errors import TemporaryFailure
from handoff.search.sources import SOURCES

LONGEST_MODEL_CALL = 900  # seconds; more than any timeout that a company may set


def remove_files_of(attachments: QuerySet[Attachment]) -> None:
    """Call it in the transaction that deletes them."""
    if paths := sorted(set(attachments.exclude(file="").values_list("file", flat=True))):
        outbox.enqueue("privacy.delete_files", paths=paths)


def follow_erasure(subjects: list[str]) -> None:
    outbox.enqueue("privacy.compact")
    if subjects:
        outbox.enqueue("privacy.delete_late_traces", delay=LONGEST_MODEL_CALL, subjects=subjects)


def delete_files(paths: list[str]) -> None:
    """A resent file shares its path, so one goes only with the last attachment that names it."""
    in_use = Attachment.objects.filter(file__in=paths).values_list("file", flat=True)
    refused = 0
    for path in set(paths) - set(in_use):
        try:
            playable.delete_copy(path)
            default_storage.delete(path)
        except OSError:
            refused += 1
    if refused:
        raise TemporaryFailure("storage", _("A file could not be deleted from the media folder."))


def delete_late_traces(subjects: list[str]) -> None:
    Trace.objects.filter(subject__in=subjects).delete()


def compact() -> None:
    """FTS5 only marks a row as deleted, and the write-ahead log holds earlier copies of pages."""
    if connection.vendor != "sqlite":
        return
    with connection.cursor() as cursor:
        for source in SOURCES:
            cursor.execute(f"INSERT INTO {source.index}({source.index}) VALUES ('optimize')")
        cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        if cursor.fetchone()[0]:
            raise TemporaryFailure("busy", _("The database was too busy to be compacted."))
