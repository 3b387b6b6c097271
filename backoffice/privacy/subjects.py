"""Whom a request for export or erasure is about: a WhatsApp contact or a Mercado Livre buyer."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from backoffice.privacy import erasing, people
from conversations.models import Contact


@dataclass(frozen=True)
class Person:
    records: people.Records
    erase: Callable[..., None]  # takes `actor`
    file_name: str
    kind: str = "contact"
    contact_id: int | None = None

    def is_known(self) -> bool:
        return any(rows.exists() for rows in self.records.values())


def contact(found: Contact) -> Person:
    erase = partial(erasing.erase_contact, found)
    return Person(people.all_records(found), erase, f"contato-{found.pk}", contact_id=found.pk)


def buyer(buyer_id: str) -> Person:
    erase = partial(erasing.erase_buyer, buyer_id)
    return Person(people.buyer_records(buyer_id), erase, f"comprador-{buyer_id}", kind="buyer")


def by_whatsapp_id(typed: str) -> Person:
    """Also someone who has no contact, only raw webhook items."""
    if found := people.find_contact(typed):
        return contact(found)
    erase = partial(erasing.erase_without_contact, typed)
    return Person({"webhook_items": people.items_without_contact(typed)}, erase, "contato")
