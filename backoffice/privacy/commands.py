"""What `export_person` and `erase_person` share: finding whom they are about."""

from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError
from django.utils.translation import gettext as _

from backoffice.privacy import subjects
from core.errors import Refusal
from core.management.base import DatabaseCommand


class PersonCommand(DatabaseCommand):
    """A command about one WhatsApp contact or one Mercado Livre buyer."""

    def add_arguments(self, parser: ArgumentParser) -> None:
        who = parser.add_mutually_exclusive_group(required=True)
        who.add_argument("--contact", metavar="ID", help="a phone, or another WhatsApp id")
        who.add_argument("--buyer", metavar="ID", help="a Mercado Livre user id")

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            return super().execute(*args, **options)
        except Refusal as refusal:
            raise CommandError(refusal.detail) from None


def find_person(typed: str | None, buyer_id: str) -> subjects.Person:
    person = subjects.buyer(buyer_id) if typed is None else subjects.by_whatsapp_id(typed)
    if not person.is_known():
        raise CommandError(_("Nothing is stored under this id."))
    return person
