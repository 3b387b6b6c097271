from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser
from django.utils.translation import gettext as _

from backoffice.contacts import writing
from backoffice.contacts.columns import LIMITS
from backoffice.contacts.reading import Reading, read_contacts
from backoffice.tables.problems import InvalidSpreadsheet
from core.management.base import DatabaseCommand


class Command(DatabaseCommand):
    help = "Creates or updates customers from an XLSX or CSV file, by phone. It sends nothing."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--dry-run", action="store_true", help="Only count what would change.")

    def handle(self, *args: Any, file: Path, dry_run: bool, **options: Any) -> None:
        reading = _read(file)
        tally = (
            writing.preview(reading) if dry_run else writing.import_contacts(reading, actor=None)
        )
        if columns := ", ".join(reading.ignored_columns):
            self.stdout.write(f"{_('Columns that were not read:')} {columns}")
        if reading.remarks:
            self.stdout.write(_("Skipped:"))
        for remark in reading.remarks:
            self.stdout.write(f"  {remark}")
        self.stdout.write(writing.summary_of(tally, len(reading.refused)))
        if dry_run:
            self.stdout.write(_("Nothing was imported."))
        if reading.refused:  # so that a nightly script notices
            raise CommandError("\n  ".join([_("Rows left out:"), *reading.refused]))


def _read(file: Path) -> Reading:
    try:
        with file.open("rb") as opened:
            return read_contacts(opened.read(LIMITS.bytes + 1))
    except OSError as error:
        cause = _("Cannot read it")
        raise CommandError(f"{file}: {cause} ({error.strerror}).") from None
    except InvalidSpreadsheet as error:
        heading = f"{file}: " + _("Nothing was imported.")
        raise CommandError("\n  ".join([heading, *error.problems])) from None
