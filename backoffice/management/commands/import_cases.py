from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser
from django.utils.translation import gettext as _

from backoffice.evaluation.case_files import read_file
from backoffice.evaluation.case_format import InvalidCases
from backoffice.evaluation.cases import import_cases
from core.management.base import DatabaseCommand


class Command(DatabaseCommand):
    help = "Creates or updates replay cases from a YAML file, by name, all or nothing."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            cases = read_file(file)
        except InvalidCases as error:
            heading = f"{file}: " + _("Nothing was imported.")
            raise CommandError("\n  ".join([heading, *error.problems])) from None
        new = import_cases(cases)
        counts = {"new": new, "updated": len(cases) - new}
        self.stdout.write(_("New cases: %(new)d. Updated: %(updated)d.") % counts)
