from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError
from django.utils.translation import gettext as _

from backoffice.backup.saving import save
from core.errors import Refusal


class Command(BaseCommand):
    help = "Saves every row and media file in one file. Safe while Balcão runs."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            manifest = save(file)
        except Refusal as refusal:
            raise CommandError(refusal.detail) from None
        except (OSError, DatabaseError) as error:
            raise CommandError(_("No backup was made: %s") % error) from None
        self.stdout.write(_("Rows saved: %s.") % manifest.rows)
        self.stdout.write(_("The secret key is not in the file. Keep a copy of it elsewhere."))
