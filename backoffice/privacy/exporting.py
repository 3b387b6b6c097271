"""One person's data as a ZIP: a JSON file for each kind of record, and their media."""

import json
import shutil
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.core.files.storage import default_storage
from django.core.serializers.json import DjangoJSONEncoder

from backoffice.privacy import people
from backoffice.privacy.subjects import Person
from core import audit
from core.file_types import extension_of
from core.models import User
from core.personal import PARTS

INTERNAL = {"lease_token", "lease_until", "idempotency_key"}


def export(person: Person, target: IO[bytes], *, actor: User | None) -> None:
    counts = _write(person.records, target)
    whose = person.contact_id or ""
    audit.record("PERSON_EXPORTED", actor=actor, external_id=whose, kind=person.kind, **counts)


def _write(records: people.Records, target: IO[bytes]) -> dict[str, int]:
    counts = {}
    with ZipFile(target, "w", ZIP_DEFLATED) as archive:
        for name, found in records.items():
            columns = [f.attname for f in found.model._meta.fields if f.name not in INTERNAL]
            if (part := PARTS.get(name)) and part.model is found.model:
                columns += part.also_export
            rows = list(found.order_by("pk").values(*columns))
            for row in rows:
                if name == "attachments":
                    row["file"] = _copy_file(row, archive)
                elif name == "webhook_items":
                    row["body"] = json.loads(bytes(row["body"]))
            text = json.dumps(rows, cls=DjangoJSONEncoder, ensure_ascii=False, indent=2)
            # A raw payload can hold half of a surrogate pair, which this writes as JSON's escape.
            archive.writestr(f"{name}.json", text.encode(errors="backslashreplace"))
            counts[name] = len(rows)
    return counts


def _copy_file(attachment: dict[str, Any], archive: ZipFile) -> str | None:
    """Its path in the archive, which the sender has no say in. None if there is no file."""
    if not attachment["file"] or not default_storage.exists(attachment["file"]):
        return None
    extension = extension_of(attachment["mime_type"])
    path = f"media/{attachment['message_id']}{extension}"
    with default_storage.open(attachment["file"]) as stored, archive.open(path, "w") as copy:
        shutil.copyfileobj(stored, copy)
    return path
