"""What a cell means. One that cannot be read without guessing raises an error that says why."""

import re

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from agents.parser import contains_json
from agents.profile import Field
from agents.validation import as_typed, normalise
from backoffice.tables.cells import Cell, code_of, line_of
from conversations.customers import labels, opt_out
from conversations.customers.phones import read_phone
from core.text import digits, fold
from handoff.customers.spreadsheet import OPT_OUTS

LONGEST_VALUE = 2000
_SEVERAL = re.compile(r":::|[;|,]| / | ou ")
_MOBILE = re.compile(r"55[0-9]{2}9[0-9]{8}|(?!55)[0-9]+")
_SCOPES = {
    **{words: scope for scope, words in OPT_OUTS.items()},
    **dict.fromkeys(("sim", "s", "x", "1", "yes", "true", "verdadeiro", "all"), opt_out.ALL),
    **dict.fromkeys(("nao", "n", "-", "0", "no", "false", "falso"), ""),
}


def line_within(cell: Cell, longest: int) -> str:
    if len(text := line_of(cell)) > longest:
        raise ValidationError(_("It has more than %d characters.") % longest)
    if contains_json(text):  # it would be read back to the customer
        raise ValidationError(_("It holds program data instead of plain text."))
    return text


def phones_of(cell: Cell, area_code: str) -> list[str]:
    """As digits, with the country's code."""
    typed = as_typed(code_of(cell)).replace("'", "")
    parts = filter(digits, _SEVERAL.split(typed))
    return [_phone(part.strip(), digits(area_code)) for part in parts]


def is_mobile(phone: str) -> bool:
    return bool(_MOBILE.fullmatch(phone))


def _phone(text: str, area_code: str) -> str:
    if re.fullmatch(r"[0-9]{5,}0{7}", text):  # 5,51199E+12, opened and saved again
        raise ValidationError(_("The spreadsheet shortened this number. Format the cell as text."))
    is_local = len(digits(text)) in (8, 9) and not text.startswith("+")
    return read_phone(area_code + text if is_local else text)


def field_value(field: Field, cell: Cell) -> str:
    if field.type == "text":
        return line_within(cell, LONGEST_VALUE)
    if not (text := _SEVERAL.split(code_of(cell))[0].strip()[:LONGEST_VALUE]):
        return ""
    # As a number, it gets back the zeros that a spreadsheet dropped.
    as_number = int(text) if text.isascii() and text.isdecimal() else text
    if not (value := normalise(field.type, text) or normalise(field.type, as_number)):
        raise ValidationError(_("This is not a valid value for “%s”.") % field.label)
    return value


def label_names(cell: Cell) -> list[str]:
    """Google's own groups begin with an asterisk."""
    names = (name.strip() for name in re.split(r":::|[;|,]", line_of(cell)))
    return list(labels.by_key(name for name in names if not name.startswith("*")).values())


def opt_out_scope(cell: Cell) -> str:
    if (scope := _SCOPES.get(fold(cell.text))) is None:
        raise ValidationError(_("Write “sim”, “não” or “marketing”."))
    return scope
