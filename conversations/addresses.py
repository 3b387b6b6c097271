"""The ids that providers give a customer: phone numbers, Meta's BSUIDs and WhatsApp's LIDs."""

import re
from collections.abc import Iterable

from core.text import digits

_PHONE = re.compile(r"\+?([0-9 ().-]+)(?::[0-9]+)?(?:@s\.whatsapp\.net|@c\.us)?")
_BRAZILIAN_MOBILE_WITHOUT_NINE = re.compile(r"(55[1-9]{2})([6-9][0-9]{7})")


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
        match = _BRAZILIAN_MOBILE_WITHOUT_NINE.fullmatch(phone)
        return f"{match[1]}9{match[2]}" if match else phone
    return re.sub(r":[0-9]+@", "@", address.strip())[:160]


def typed_keys(text: str) -> set[str]:
    """What a person may mean by an id that they typed, perhaps without Brazil's code."""
    phone = phone_of(text).lstrip("0")
    local = len(phone) in (10, 11) and not text.strip().startswith("+")
    return {matching_key(text), *([matching_key(f"55{phone}")] if local else [])}
