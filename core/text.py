"""Text from outside, made safe to store and easy to compare."""

import re
import unicodedata

_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def storable(text: str) -> str:
    """Without NULs and lone surrogates, which JSON allows and PostgreSQL does not."""
    return _UNSTORABLE.sub("", text)


def fold(text: str) -> str:
    """Lower case, without accents, with single spaces."""
    letters = (c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return " ".join("".join(letters).casefold().split())


def digits(text: str) -> str:
    return re.sub(r"[^0-9]", "", text)
