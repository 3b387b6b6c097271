"""From a phone as a person typed it to the contact who has it. Nothing is guessed."""

import re

from django.utils.translation import gettext as _

from agents.validation import as_typed, normalise
from conversations import addresses
from conversations.customers import contacts
from conversations.models import Contact, ContactId
from core.errors import Invalid
from core.text import digits, storable

LONGEST = 60
_BRAZIL = "55"
_WITH_COUNTRY = re.compile(r"\(?\s*(\+|00)")
# Eleven digits or more, and not shaped like a Brazilian mobile with a digit too many.
_BARE_FOREIGN = re.compile(r"(?![1-9]{2}9)[1-9][0-9]{10,}")


def read_phone(typed: str) -> str:
    """Its digits, with the country's code and Brazil's ninth digit. It reads no table."""
    text = as_typed(storable(typed[: LONGEST + 1])).strip()
    if text.endswith(("@s.whatsapp.net", "@c.us")):
        text = f"+{addresses.phone_of(text)}"
    number = digits(normalise("phone", text) or "") if len(typed) <= LONGEST else ""
    # A Brazilian number that lost a digit is often a valid one somewhere else.
    is_sure = _WITH_COUNTRY.match(text) or _BARE_FOREIGN.fullmatch(text)
    if number and (number.startswith(_BRAZIL) or is_sure):
        return number
    message = _(
        "“%(value)s” is not a whole phone number. Give the area code, like (11) 98888-7777, "
        "and begin a foreign one with + and the country's code."
    )
    raise Invalid("invalid_phone", message % {"value": storable(typed[:LONGEST])})


def lock_by_phone(typed: str) -> tuple[Contact, bool]:
    """The locked contact, and whether it is new. Call it in a transaction."""
    number = read_phone(typed)
    _refuse_if_ambiguous(typed, number)
    contact = contacts.lock_owners([number])[-1]
    if is_new := not contact.phone:
        contact.phone = number
        contact.save(update_fields=["phone"])
    return contact, is_new


def _refuse_if_ambiguous(typed: str, number: str) -> None:
    """51987654321 is a mobile in Porto Alegre, and also how WhatsApp spells one in Peru."""
    bare = typed.strip()
    if bare.isdigit() and bare != number:
        key = addresses.matching_key(bare)
        if key != addresses.matching_key(number) and ContactId.objects.filter(key=key).exists():
            message = _("This may be a Brazilian or a foreign number. Begin with + and its code.")
            raise Invalid("ambiguous_phone", message)
