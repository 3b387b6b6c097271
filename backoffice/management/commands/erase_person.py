from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError
from django.utils.translation import gettext as _

from backoffice.privacy import erasing, people
from backoffice.privacy.commands import PersonCommand


class Command(PersonCommand):
    help = "Erase everything that is stored about one person. Without --yes, only count it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--yes", action="store_true", help="erase; it cannot be undone")

    def handle(self, *, contact: str | None, buyer: str, yes: bool, **options: Any) -> None:
        found = None if contact is None else people.find_contact(contact)
        records = people.contact_records(found) if found else people.buyer_records(buyer)
        for name, rows in records.items():
            self.stdout.write(f"{name}: {rows.count()}")
        if not found:
            self.stdout.write(
                _("Once erased, open questions and claims can be answered only on Mercado Livre.")
            )
        if not yes:
            raise CommandError(_("Nothing was erased. Add --yes to erase these for good."))
        if found:
            erasing.erase_contact(found, actor=None)
        else:
            erasing.erase_buyer(buyer, actor=None)
        self.stdout.write(_("The person's data was erased."))
