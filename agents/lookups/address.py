"""A lookup's URL. The admin's text fixes where it leads; values only fill its blanks."""

import re
from collections.abc import Mapping
from urllib.parse import quote, urlsplit

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from core import validators

PHONE, EXTERNAL_ID = "contact.phone", "contact.external_id"
OF_CONTACT = frozenset({PHONE, EXTERNAL_ID})
MAX_VALUE = 200

_BLANK = re.compile(r"\{([^{}]*)\}")
# Encoding these is not enough: many servers decode a path before they route it, some twice.
_LEAVES_SEGMENT = re.compile(r"[/\\%;]|\.\.|\A\.\Z")


class UnfitValue(Exception):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.name = name


def blanks(url: str) -> set[str]:
    return set(_BLANK.findall(url))


def origin(url: str) -> str:
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc}".lower()


def fill(url: str, values: Mapping[str, str]) -> str:
    """Raises UnfitValue for one that is missing or that could lead elsewhere."""
    path_end = len(url.partition("?")[0])

    def encoded(blank: re.Match[str]) -> str:
        value = values.get(blank[1], "")
        escapes = blank.start() < path_end and _LEAVES_SEGMENT.search(value)
        if escapes or not (0 < len(value) <= MAX_VALUE and value.isprintable()):
            raise UnfitValue(blank[1])
        return quote(value, safe="")

    return _BLANK.sub(encoded, url)


def validate_url(url: str) -> None:
    validators.http_url(url)
    parts = urlsplit(url)
    if "@" in parts.netloc:
        raise ValidationError(_("Put the user and password in a header, not in the address."))
    if "#" in url or any(re.search(r"[{}/?&=]", name) for name in blanks(url)):
        raise ValidationError(_("The address cannot hold “#”, and a blank is written {name}."))
    if re.search(r"[{}]", _BLANK.sub("", url)):
        raise ValidationError(_("A “{” or “}” in the address has no pair."))
    pairs = [pair.partition("=") for pair in parts.query.split("&")]
    if blanks(parts.netloc) or any(blanks(name) for name, _equals, _value in pairs):
        raise ValidationError(_("A blank can stand only in the path, or after a “=”."))
    for piece in (*parts.path.split("/"), *(value for _name, _equals, value in pairs)):
        # Or an argument could turn the customer's number into someone else's.
        if blanks(piece) & OF_CONTACT and blanks(piece) - OF_CONTACT:
            raise ValidationError(_("Keep the contact's blank apart from the parameters' blanks."))
