import os
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser
from django.utils.translation import gettext as _

from agents.models.catalog import ID_NUMBER_WARNING, RegistrationField
from backoffice.company_file import InvalidCompanyFile, import_company
from backoffice.company_file.reading import MAX_BYTES
from core.management.base import DatabaseCommand


class Command(DatabaseCommand):
    help = "Creates or updates the company from a YAML file, all or nothing."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            with file.open("rb") as opened:
                content = opened.read(MAX_BYTES + 1)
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
        if imported.kept:
            heading = _("Kept active, since no file made them. To turn one off, use the admin:")
            self.stdout.write("\n  ".join([heading, *imported.kept]))
        asks_for_id = RegistrationField.objects.filter(
            active=True, type=RegistrationField.Type.CPF_CNPJ
        )
        if "registration" in imported.sections and asks_for_id.exists():
            self.stdout.write(str(ID_NUMBER_WARNING))
