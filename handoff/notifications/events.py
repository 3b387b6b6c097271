"""A notification's identity, and what it says."""

import re
import unicodedata
import uuid
from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Event:
    type: str
    subject: str  # the id of what it is about
    occurrence: str = ""  # tells apart the events of one type about one subject

    @property
    def id(self) -> str:
        """Derived, so that a repeated job gives the same id."""
        name = f"{self.type}/{self.subject}/{self.occurrence}"
        return str(uuid.uuid5(uuid.NAMESPACE_URL, name))


@dataclass(frozen=True)
class Notice:
    headline: str  # one line; anything in it that a customer wrote went through `inert`
    link: str
    data: Mapping[str, object]
    body: str = ""  # for plain-text e-mail only
    anonymous_headline: str = ""  # needed whenever the headline names a customer
    session_id: uuid.UUID | None = None  # only those who see it are e-mailed
    department_id: int | None = None  # the session's or the store's


def inert(text: str) -> str:
    """Words only: nothing that a chat reads as markup, a mention or a link, and no line break."""
    return " ".join(re.findall(r"[^\W_]+(?:['-][^\W_]+)*", unicodedata.normalize("NFC", text)))
