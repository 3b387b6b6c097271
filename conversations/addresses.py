"""The ids that providers give a customer: phone numbers, Meta's BSUIDs and WhatsApp's LIDs."""

import re
import unicodedata
from collections.abc import Iterable

from core.text import digits

_PHONE = re.compile(r"\+?([0-9 ().-]+)(?::[0-9]+)?(?:@s\.whatsapp\.net|@c\.us)?")
# Providers give these countries' mobiles with and without one digit: where it goes, and which.
_OPTIONAL_DIGITS = [
    (re.compile(r"(55[1-9]{2})([6-9][0-9]{7})"), "9"),  # Brazil
    (re.compile(r"(52)([2-9][0-9]{9})"), "1"),  # Mexico
    (re.compile(r"(54)([1-3][0-9]{9})"), "9"),  # Argentina
]
_OPAQUE_ID = re.compile(r"[0-9]+@lid|[A-Z]{2}\.[A-Za-z0-9.]+")


def phone_of(address: str) -> str:
    """Its digits, or "" if the address is not a phone number."""
    match = _PHONE.fullmatch(address.strip())
    number = digits(match[1]) if match else ""
    return number if len(number) <= 20 else ""


def first_phone(ids: Iterable[str]) -> str:
    return next(filter(None, map(phone_of, ids)), "")


def matching_key(address: str) -> str:
    """One spelling for all of an id's. For matching only: replies go to the id as given."""
    if phone := phone_of(address):
        for pattern, digit in _OPTIONAL_DIGITS:
            if match := pattern.fullmatch(phone):
                return f"{match[1]}{digit}{match[2]}"
        return phone
    return re.sub(r":[0-9]+@", "@", address.strip())[:160]


def typed_keys(text: str) -> set[str]:
    """What a person may mean by an id that they typed, perhaps without Brazil's code."""
    text = _plain(text)
    phone = phone_of(text).lstrip("0")
    local = len(phone) in (10, 11) and not text.startswith("+")
    return {matching_key(phone or text), *([matching_key(f"55{phone}")] if local else [])}


def is_complete(text: str) -> bool:
    """Whether what a person typed could be a customer's id."""
    text = _plain(text)
    shortest = 8 if text.startswith("+") else 10
    return shortest <= len(phone_of(text).lstrip("0")) <= 15 or bool(_OPAQUE_ID.fullmatch(text))


def _plain(text: str) -> str:
    """A number copied from WhatsApp has invisible marks, and dashes and spaces of its own."""
    plain = {"Cf": "", "Pd": "-", "Zs": " "}
    return "".join(plain.get(unicodedata.category(c), c) for c in text).strip()
