"""The file: a ZIP with a manifest, a JSON Lines member for each table, and the media."""

from zipfile import ZipFile

from django.utils.translation import gettext as _
from pydantic import AwareDatetime, BaseModel

from core.errors import Invalid

FORMAT = 1
MANIFEST = "manifest.json"
MEDIA = "media/"


class Table(BaseModel):
    columns: list[str]
    rows: int


class Versioned(BaseModel):
    format: int


class Manifest(Versioned):
    created_at: AwareDatetime
    migrations: list[tuple[str, str]]
    tables: dict[str, Table]

    @property
    def rows(self) -> int:
        return sum(table.rows for table in self.tables.values())


def member_of(table: str) -> str:
    return f"tables/{table}.jsonl"


def read_manifest(archive: ZipFile) -> Manifest:
    content = archive.read(MANIFEST)
    if Versioned.model_validate_json(content).format > FORMAT:
        raise too_new()
    return Manifest.model_validate_json(content)


def too_new() -> Invalid:
    return Invalid("too_new", _("A newer release made this backup. Update Balcão first."))
