"""The characters that a post-sale message may hold: ISO-8859-1 and emoji. Pure."""

import re
import unicodedata

from core.text import storable

_STAND_INS = {
    "'": "\u2018\u2019\u201a\u201b\u2032\u2039\u203a\u02bc",
    '"': "\u201c\u201d\u201e\u201f\u2033",
    "-": "\u2010\u2011\u2012\u2013\u2014\u2015\u2212\u2022\u2023\u25e6\u2043\u25cf",
    "/": "\u2044\u2215",
    "...": "\u2026",
    " ": "\t\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B))),
    "\n": "\v\f\u2028\u2029",
    "\u00b5": "\u03bc",  # the micro sign, for the Greek letter that looks the same
    "": "\u200b\u200c\u200d\u200e\u200f\u2060\ufeff",
}
_PLAIN = {ord(fancy): plain for plain, group in _STAND_INS.items() for fancy in group}
# Whole blocks of emoji: one that Mercado Livre's own list lacks comes back as a failed send.
_SUPPORTED = re.compile(
    "[\n -~\xa0-\xff\u2600-\u27bf\u2b05-\u2b07\u2b1b\u2b1c\u2b50\u2b55\ufe0f\U0001f000-\U0001faff"
    # Emoji that sit among other symbols, such as the alarm clock, the play button and the keycap.
    "\u203c\u2049\u20e3\u2122\u2139\u2194-\u2199\u21a9\u21aa\u231a\u231b\u2328\u23e9-\u23f3"
    "\u23f8-\u23fa\u25aa\u25ab\u25b6\u25c0\u25fb-\u25fe\u2934\u2935]*"
)
_BROKEN_TAG = re.compile(r"<(?!/?[A-Za-z][^<>]*>)[A-Za-z/!?]")


def tidy(text: str) -> str:
    """Without the carriage returns that a browser's text area submits."""
    return storable(text).replace("\r\n", "\n").replace("\r", "\n").strip()


def plain(text: str) -> str:
    return unicodedata.normalize("NFC", tidy(text).translate(_PLAIN)).strip()


def unsupported(text: str) -> list[tuple[int, int]]:
    """Where `text` has something that `plain` cannot mend."""
    letters = re.finditer(".[\u0300-\u036f]*", text, re.S)  # each with its combining accents
    spans = [found.span() for found in letters if not _is_supported(found.group())]
    return sorted(spans + [found.span() for found in _BROKEN_TAG.finditer(text)])


def _is_supported(letter: str) -> bool:
    return _SUPPORTED.fullmatch(plain(f"[{letter}]")) is not None
