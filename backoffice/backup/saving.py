import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from django.conf import settings
from django.db import connection, transaction
from django.db.models import Model
from django.utils import timezone
from django.utils.translation import gettext as _

from backoffice.backup import media, rows, schema
from backoffice.backup.archive import FORMAT, MANIFEST, Manifest, Table, member_of
from core.errors import Conflict, Invalid


def save(path: Path) -> Manifest:
    """Safe while the product runs. The file appears once whole, and only its owner can read it."""
    _require_a_place_for(path)
    with tempfile.TemporaryDirectory(prefix=".backup-", dir=path.parent) as folder:
        draft = Path(folder, "draft")
        draft.touch(mode=0o600)
        with draft.open("wb") as file:
            with ZipFile(file, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
                manifest = _write_rows(archive)
                media.pack(archive)  # second, since a file is stored before its row
                archive.writestr(MANIFEST, manifest.model_dump_json(indent=2))
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    return manifest


def _require_a_place_for(path: Path) -> None:
    if path.exists():
        raise Conflict("exists", _("%s already exists. Choose another name.") % path)
    if not path.parent.is_dir():
        raise Invalid("no_folder", _("The folder %s does not exist.") % path.parent)
    # There it would be packed into itself, until the disk was full.
    if path.resolve().is_relative_to(Path(settings.MEDIA_ROOT).resolve()):
        raise Invalid("in_media", _("Choose a place outside the media folder."))


def _write_rows(archive: ZipFile) -> Manifest:
    with _snapshot():
        now, migrations = timezone.now(), schema.applied_migrations()
        if not migrations:
            raise Invalid("no_data", _("This database has no tables, so there is nothing to save."))
        models = schema.tables_at(migrations)
        tables = {name: _write_table(archive, model) for name, model in models.items()}
    return Manifest(format=FORMAT, created_at=now, migrations=migrations, tables=tables)


def _write_table(archive: ZipFile, model: type[Model]) -> Table:
    table = Table(columns=list(rows.fields_of(model)), rows=0)
    with archive.open(member_of(model._meta.db_table), "w", force_zip64=True) as member:
        for line in rows.dump(model):
            member.write(line)
            table.rows += 1
    return table


@contextmanager
def _snapshot() -> Iterator[None]:
    """Every read sees the same instant, and no writer waits."""
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("BEGIN DEFERRED")  # `atomic` would take the write lock
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")
        else:
            with transaction.atomic():
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
                yield
