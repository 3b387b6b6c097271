"""An import from the browser: a worker reads the file for a preview, and again to write it."""

from datetime import datetime, timedelta
from itertools import islice
from typing import Any
from uuid import UUID

from django.db import transaction
from django.utils import translation

from backoffice.contacts import writing
from backoffice.contacts.reading import Entry, Reading, read_contacts
from backoffice.models import ContactImport
from backoffice.tables.problems import InvalidSpreadsheet
from conversations.models import Contact
from core import outbox
from core.errors import ProviderFailure
from core.models import User

JOB = "contacts.import"
KEPT_FOR = timedelta(days=1)
LISTED, SAMPLED = 1000, 10
Stage = ContactImport.Stage


@transaction.atomic
def begin(name: str, content: bytes, *, user: User) -> ContactImport:
    upload = ContactImport.objects.create(
        user=user, name=name[:200], content=content, language=translation.get_language() or ""
    )
    outbox.enqueue(JOB, provider=JOB, upload=str(upload.pk))
    return upload


@transaction.atomic
def confirm(upload_id: UUID) -> None:
    """A second press does nothing."""
    previewed = ContactImport.objects.filter(pk=upload_id, stage=Stage.PREVIEW)
    if previewed.update(stage=Stage.WRITING, percent=0):
        outbox.enqueue(JOB, provider=JOB, upload=str(upload_id))


def work_on(upload_id: str) -> None:
    upload = ContactImport.objects.filter(pk=upload_id).first()
    if not (upload and upload.is_working):
        return
    row = ContactImport.objects.filter(pk=upload_id, stage=upload.stage)

    def show(percent: int) -> None:
        if percent >= upload.percent + 5:  # SQLite rewrites the whole row, file and all
            upload.percent = percent
            row.update(percent=percent)

    with translation.override(upload.language):
        try:
            reading = read_contacts(bytes(upload.content))
        except InvalidSpreadsheet as error:
            row.update(stage=Stage.FAILED, content=b"", report={"refused": error.problems})
            return
        if upload.stage == Stage.READING:
            tally = writing.preview(reading, show)
            row.update(stage=Stage.PREVIEW, report=_report(reading, tally))
        else:
            tally = writing.import_contacts(reading, actor=upload.user, on_progress=show)
            report = _report(reading, tally) | {"sample": []}
            row.update(stage=Stage.DONE, content=b"", report=report)


def give_up(failure: ProviderFailure, upload: str) -> None:
    report = {"interrupted": failure.detail}
    ContactImport.objects.filter(pk=upload).update(stage=Stage.FAILED, content=b"", report=report)


def forget_old(now: datetime) -> None:
    old = ContactImport.objects.filter(uploaded_at__lt=now - KEPT_FOR)
    if old.exists():
        old.delete()


def _report(reading: Reading, tally: writing.Tally) -> dict[str, Any]:
    return {
        "summary": writing.summary_of(tally, len(reading.refused)),
        "writes": bool(tally.new or tally.changed),
        "sample": [
            [entry.name, f"+{entry.phone}", " · ".join(_details(entry))]
            for entry in islice(reading.entries.values(), SAMPLED)
        ],
        "ignored_columns": reading.ignored_columns,
        "refused": list(islice(reading.refused, LISTED)),
        "remarks": list(islice(reading.remarks, LISTED)),
        "is_cut": max(len(reading.refused), len(reading.remarks)) > LISTED,
    }


def _details(entry: Entry) -> list[str]:
    values = (value for value in entry.fields.values() if value != entry.name)
    wish = [str(Contact.OptOut(entry.opted_out).label)] if entry.opted_out else []
    return [*values, *entry.labels, *wish]
