from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from django.utils.translation import gettext as _

from backoffice.privacy import exporting
from backoffice.privacy.commands import PersonCommand, find_person
from backoffice.privacy.subjects import Person


class Command(PersonCommand):
    help = "Write everything that is stored about one person to a new ZIP file."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("file", type=Path)

    def handle(self, *, contact: str | None, buyer: str, file: Path, **options: Any) -> None:
        try:
            _export(find_person(contact, buyer), file)
        except OSError as error:
            raise CommandError(f"{file}: {error.strerror}") from None
        self.stdout.write(_("The person's data is in %s.") % file)


def _export(person: Person, file: Path) -> None:
    """Only its owner can read the file, and half of one is not left behind."""
    file.touch(mode=0o600, exist_ok=False)
    try:
        with file.open("wb") as target:
            exporting.export(person, target, actor=None)
    except BaseException:
        file.unlink()
        raise
