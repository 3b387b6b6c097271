import zlib
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError
from django.utils.translation import gettext as _

from backoffice.backup.restoring import restore
from core.errors import Refusal

DAMAGE = (BadZipFile, zlib.error, EOFError, KeyError, ValueError, ValidationError)


class Command(BaseCommand):
    help = "Loads a backup into an empty database, all or nothing. Stop Balcão first."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--resume",
            action="store_true",
            help="Send what was queued. Only if Balcão has not run since the backup was made.",
        )
        parser.add_argument(
            "--without-secrets",
            action="store_true",
            help="Go on even if the secret key does not open the providers' secrets.",
        )

    def handle(
        self, *args: Any, file: Path, resume: bool, without_secrets: bool, **options: Any
    ) -> None:
        try:
            with ZipFile(file) as archive:
                manifest, held = restore(archive, resume=resume, without_secrets=without_secrets)
        except Refusal as refusal:
            cause = refusal.detail
        except (OSError, DatabaseError) as error:
            cause = str(error)
        except DAMAGE as error:
            cause = _("The file is damaged or is not a backup (%s).") % type(error).__name__
        else:
            self.stdout.write(_("Rows restored: %s.") % manifest.rows)
            if held:
                self.stdout.write(_("Unfinished work left for a person to check: %s.") % held)
            return
        raise CommandError(_("Nothing was restored. %s") % cause)
