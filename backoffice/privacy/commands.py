"""What `export_person` and `erase_person` share: finding whom they are about."""

from argparse import ArgumentParser
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from django.core.management import CommandError
from django.utils.translation import gettext as _

from backoffice.privacy import erasing, people
from core.errors import Refusal
from core.management.base import DatabaseCommand


@dataclass(frozen=True)
class Person:
    records: people.Records
    erase: Callable[[], None]
    kind: str = "contact"
    contact_id: int | None = None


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


def find_person(typed: str | None, buyer_id: str) -> Person:
    person = _buyer(buyer_id) if typed is None else _contact(typed)
    if not any(rows.exists() for rows in person.records.values()):
        raise CommandError(_("Nothing is stored under this id."))
    return person


def _buyer(buyer_id: str) -> Person:
    erase = partial(erasing.erase_buyer, buyer_id, actor=None)
    return Person(people.buyer_records(buyer_id), erase, kind="buyer")


def _contact(typed: str) -> Person:
    if contact := people.find_contact(typed):
        erase = partial(erasing.erase_contact, contact, actor=None)
        return Person(people.all_records(contact), erase, contact_id=contact.pk)
    erase = partial(erasing.erase_without_contact, typed, actor=None)
    return Person({"webhook_items": people.items_without_contact(typed)}, erase)
