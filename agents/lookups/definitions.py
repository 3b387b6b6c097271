"""A lookup as a read-only value, and the parts that people write as `name: text`."""

import re
from dataclasses import dataclass

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from core.encryption import Secret

_HEADER = re.compile(r"([A-Za-z0-9_-]+) *: *([!-~][ -~]*)")
# These would send the request elsewhere, or change what kind it is.
_FIXED_HEADERS = {"host", "content-length", "transfer-encoding", "x-http-method-override"}


@dataclass(frozen=True)
class Parameter:
    key: str
    description: str = ""


@dataclass(frozen=True)
class Lookup:
    code: str
    description: str
    url: str
    show: tuple[str, ...]
    parameters: tuple[Parameter, ...] = ()
    owner: str = ""
    headers: str = Secret()  # a line each


def parse_headers(text: str) -> dict[str, str]:
    """An error never quotes the line, which is a secret."""
    headers = {}
    for number, line in enumerate(filter(None, map(str.strip, text.splitlines())), 1):
        if not (match := _HEADER.fullmatch(line)):
            message = _("Write header %d as “Name: value”, without accents.")
            raise ValidationError(message % number)
        if match[1].lower() in _FIXED_HEADERS:
            raise ValidationError(_("The header %s cannot be set.") % match[1])
        headers[match[1]] = match[2]
    return headers


def validate_headers(text: str) -> None:
    parse_headers(text)


def headers_from_data(data: object) -> str:
    if not isinstance(data, dict) or not all(isinstance(v, str) for v in data.values()):
        raise ValidationError(_("Give “key: text” pairs."))
    lines = [f"{name}: {value}" for name, value in data.items()]
    if any(len(line.splitlines()) > 1 for line in lines):
        raise ValidationError(_("A header takes a single line."))
    return Secret("\n".join(lines))


def validate_parameters(entries: object) -> None:
    if not isinstance(entries, list) or not all(map(_is_parameter, entries)):
        raise ValidationError(_("Give each parameter a “key” and a “description”."))
    keys = [entry["key"] for entry in entries]
    for key in keys:
        if not re.fullmatch(r"\w{1,64}", key):
            raise ValidationError(f"{key[:64]}: " + _("Use only letters, digits and underscores."))
        if keys.count(key) > 1:
            raise ValidationError(_("The parameter “%s” is repeated.") % key)


def _is_parameter(entry: object) -> bool:
    return (
        isinstance(entry, dict)
        and entry.keys() - {"description"} == {"key"}
        and all(isinstance(text, str) for text in entry.values())
    )
