from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser
from django.utils.translation import gettext as _

from backoffice.catalog.changes import LISTED, Plan, plan_changes
from backoffice.catalog.importing import import_catalog
from backoffice.catalog.table import read_catalog
from backoffice.tables.problems import InvalidSpreadsheet
from core.management.base import DatabaseCommand


class Command(DatabaseCommand):
    help = "Creates or updates items from an XLSX or CSV file, all or nothing."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--dry-run", action="store_true", help="Only show what would change.")
        parser.add_argument(
            "--deactivate-missing", action="store_true", help="Turn off items not in the file."
        )

    def handle(
        self, *args: Any, file: Path, dry_run: bool, deactivate_missing: bool, **options: Any
    ) -> None:
        try:
            table = read_catalog(file.read_bytes())
            if dry_run:
                plan = plan_changes(table, deactivate_missing=deactivate_missing)
            else:
                plan = import_catalog(table, actor=None, deactivate_missing=deactivate_missing)
        except OSError as error:
            cause = _("Cannot read it")
            raise CommandError(f"{file}: {cause} ({error.strerror}).") from None
        except InvalidSpreadsheet as error:
            heading = f"{file}: " + _("Nothing was imported.")
            raise CommandError("\n  ".join([heading, *error.problems])) from None
        self._describe(plan)
        self.stdout.write(_("Nothing was imported.") if dry_run else _("The catalog was imported."))

    def _describe(self, plan: Plan) -> None:
        for sign, changes in (("+", plan.new), ("~", plan.changed), ("-", plan.deactivated)):
            for change in changes[:LISTED]:
                self.stdout.write(f"{sign} {change.new['name']} ({change.new['code']})")
                for header, old, new in change.differences:
                    before = f"{old!r} → " if change.old else ""
                    self.stdout.write(f"    {header}: {before}{new!r}")
            if len(changes) > LISTED:
                message = _("These are the first %(listed)s of %(total)s.")
                self.stdout.write(message % {"listed": LISTED, "total": len(changes)})
        if plan.writes and plan.new_columns:
            heading = _("New extra columns, which the agents will not read unless you allow it:")
            self.stdout.write(f"{heading} {', '.join(plan.new_columns)}")
        if plan.ignored_columns:
            self.stdout.write(
                f"{_('Columns that were not read:')} {', '.join(plan.ignored_columns)}"
            )
        if plan.skipped:
            self.stdout.write("\n  ".join([_("Skipped:"), *plan.skipped]))
        self.stdout.write(plan.summary)
