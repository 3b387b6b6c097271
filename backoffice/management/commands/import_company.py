import os
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser
from django.utils.translation import gettext as _

from backoffice.company_file import InvalidCompanyFile, import_company
from core.management.base import DatabaseCommand


class Command(DatabaseCommand):
    help = "Creates or updates the company from a YAML file, all or nothing."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            content = file.read_bytes()
        except OSError as error:
            cause = _("Cannot read it")
            raise CommandError(f"{file}: {cause} ({error.strerror}).") from None
        try:
            imported = import_company(content, os.environ)
        except InvalidCompanyFile as error:
            heading = f"{file}: " + _("Nothing was imported.")
            raise CommandError("\n  ".join([heading, *error.problems])) from None
        self.stdout.write(_("Imported: %s") % ", ".join(imported.sections))
        if imported.deactivated:
            heading = _("Deactivated, because the file no longer has them:")
            self.stdout.write("\n  ".join([heading, *imported.deactivated]))
