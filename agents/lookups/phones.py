"""Whether a phone in someone else's system is a contact's WhatsApp number."""

import re

from agents.validation import as_text, as_typed, normalise
from core.text import digits

MAX_TEXT = 300
_WRITTEN = re.compile(r"\(?\+?[0-9 ().-]{10,}")
# Spaces or a dash between two phones. What comes before is too long for a country or area code.
_NEXT_PHONE = re.compile(r"(?:(?<=[0-9]{8})|(?<=[0-9]{4}[ .-][0-9]{4})) [ -]*")


def whole_number(phone: str) -> str:
    """A contact's phone, which always has its country code, with the ninth digit too."""
    return digits(normalise("phone", f"+{digits(phone)}") or phone)


def is_number(number: str, written: object) -> bool:
    """`number` is a `whole_number`. A field may hold several phones, and words around them."""
    text = as_typed(as_text("phone", written)[:MAX_TEXT])
    return bool(number) and any(
        # Bare digits are not compared first: Peru's +51 987654321 is (51) 98765-4321 too.
        digits(normalise("phone", spelling) or spelling) == number
        for spelling in (text, *_WRITTEN.findall(_NEXT_PHONE.sub(",", text)))
    )
