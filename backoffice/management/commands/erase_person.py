from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError
from django.utils.translation import gettext as _

from backoffice.privacy.commands import PersonCommand, find_person


class Command(PersonCommand):
    help = "Erase everything that is stored about one person. Without --yes, only count it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--yes", action="store_true", help="erase; it cannot be undone")

    def handle(self, *, contact: str | None, buyer: str, yes: bool, **options: Any) -> None:
        person = find_person(contact, buyer)
        for name, rows in person.records.items():
            self.stdout.write(f"{name}: {rows.count()}")
        if person.kind == "buyer":
            self.stdout.write(
                _("Once erased, open questions and claims can be answered only on Mercado Livre.")
            )
        if not yes:
            raise CommandError(_("Nothing was erased. Add --yes to erase these for good."))
        person.erase(actor=None)
        self.stdout.write(_("The person's data was erased."))
