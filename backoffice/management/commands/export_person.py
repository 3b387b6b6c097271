import os
from argparse import ArgumentParser
from functools import partial
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from django.utils.translation import gettext as _

from backoffice.privacy import exporting, people
from backoffice.privacy.commands import PersonCommand


class Command(PersonCommand):
    help = "Write everything that is stored about one person to a new ZIP file."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("file", type=Path)

    def handle(self, *, contact: str | None, buyer: str, file: Path, **options: Any) -> None:
        if contact is None:
            people.buyer_records(buyer)  # an unknown id leaves no file behind
            export = partial(exporting.export_buyer, buyer)
        else:
            export = partial(exporting.export_contact, people.find_contact(contact))
        try:
            with open(file, "xb", opener=partial(os.open, mode=0o600)) as target:
                export(target, actor=None)
        except OSError as error:
            raise CommandError(f"{file}: {error.strerror}") from None
        self.stdout.write(_("The person's data is in %s.") % file)
