"""Text from outside, made safe to store and easy to compare."""

import re
import sys
import unicodedata

import chardet

# What editors and spreadsheets write in Brazil. cp850 is Excel's "CSV (MS-DOS)".
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "cp850")
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def decode(data: bytes) -> str:
    """A user's text file. Bytes that are not text come back as NULs or U+FFFD."""
    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=sys.maxsize)
    return data.decode(found["encoding"] or "utf-8", "replace")


def storable(text: str) -> str:
    """Without NULs and lone surrogates, which JSON allows and PostgreSQL does not."""
    return _UNSTORABLE.sub("", text)


def fold(text: str) -> str:
    """Lower case, without accents, with single spaces."""
    letters = (c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return " ".join("".join(letters).casefold().split())


def digits(text: str) -> str:
    return re.sub(r"[^0-9]", "", text)
