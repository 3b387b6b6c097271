"""What a person typed, as the words that the indexes hold. Nothing but letters and digits."""

import re
import unicodedata

from core.fulltext.sources import Reading
from core.text import digits

MAX_LENGTH = 200
MAX_WORDS = 12
MIN_LETTERS = 2

_ACCENTS = re.compile("[\u0300-\u036f]")
_WORD = re.compile(r"[^\W_]+")
_PHONE = re.compile(r"[0-9\s()+.\u2010-\u2015\u202a-\u202e-]+")  # with what pasting brings along
_MOBILE = re.compile(r"([1-9]{2})?9?([6-9][0-9]{7})")


def plain(text: str) -> str:
    """Folded as the databases do it: unlike `core.text.fold`, it leaves "º" and "ß" alone."""
    return _ACCENTS.sub("", unicodedata.normalize("NFD", text)).lower()


def words_of(text: str) -> list[str]:
    return _WORD.findall(plain(text))


def readings_of(query: str) -> list[Reading]:
    """The words as typed and, for a document or a phone, its other spellings.

    The last word of each reading is searched as a prefix.
    """
    query = query[:MAX_LENGTH]
    words = words_of(query)[:MAX_WORDS]
    unmasked = "".join(words)
    if len(unmasked) < MIN_LETTERS:
        return []
    spellings = {unmasked} if digits(unmasked) else set()
    if _PHONE.fullmatch(query):
        spellings |= _phone_spellings(unmasked)
    return list(dict.fromkeys([tuple(words), *((one,) for one in sorted(spellings))]))


def matches(text: str, readings: list[Reading], *, prefix: bool = True) -> bool:
    folded = plain(text)
    likely = [reading for reading in readings if all(word in folded for word in reading)]
    words = _WORD.findall(folded) if likely else []
    return any(
        set(whole) <= set(words)
        and (any(word.startswith(last) for word in words) if prefix else last in words)
        for *whole, last in likely
    )


def _phone_spellings(typed: str) -> set[str]:
    local = typed.lstrip("0")
    if len(local) < 8:
        return set()
    if len(local) in (12, 13) and typed.startswith(("55", "0")):  # Brazil's code, or a carrier's
        local = local[2:].lstrip("0")
    spellings = {local}
    if mobile := _MOBILE.fullmatch(local):
        spellings |= {f"{mobile[1] or ''}{nine}{mobile[2]}" for nine in ("", "9")}
    return spellings | {f"55{spelling}" for spelling in spellings if len(spelling) >= 10}
