"""What is known of a customer across conversations. The caller holds the contact's lock."""

from collections.abc import Mapping
from dataclasses import dataclass

from agents.profile import Field, Profile
from agents.validation import normalise
from conversations.models import Contact
from core.models import User


def lasting_fields(profile: Profile) -> list[Field]:
    return [field for field in profile.fields if not field.per_request]


def remember(contact: Contact, registration: Mapping[str, object], profile: Profile) -> None:
    """For what the customer confirmed or an operator vouched for. A gap erases nothing."""
    learnt = {
        field.key: value
        for field in lasting_fields(profile)
        if (value := normalise(field.type, registration.get(field.key)))
    }
    if not learnt.items() <= contact.fields.items():
        contact.fields = contact.fields | learnt
        contact.save(update_fields=["fields"])


@dataclass(frozen=True)
class Record:
    name: str
    name_is_given: bool
    phone: str
    fields: dict[str, str]
    owner: User | None
    external_id: str


def joined(main: Contact, other: Contact) -> Record:
    """What a merge leaves: `main`'s values, completed by the other's.

    A name that the company gave beats a WhatsApp profile's, whichever has it.
    """
    named = max(main, other, key=lambda contact: (contact.name_is_given, bool(contact.name)))
    return Record(
        name=named.name,
        name_is_given=named.name_is_given,
        phone=main.phone or other.phone,
        fields=other.fields | main.fields,
        owner=main.owner or other.owner,
        external_id=main.external_id or other.external_id,
    )
