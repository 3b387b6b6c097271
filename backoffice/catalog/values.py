"""One cell as a field's value. What could mean two things raises ValidationError."""

import re
from collections.abc import Iterable
from datetime import date
from decimal import ROUND_HALF_UP, Decimal
from typing import TypeVar

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from agents.models import Service
from agents.pricing import reais
from backoffice.tables.cells import Cell, code_of, line_of, text_of
from core.text import fold

_BOOLEANS = {
    **dict.fromkeys(("sim", "s", "x", "ativo", "verdadeiro", "yes", "y", "true", "1"), True),
    **dict.fromkeys(("nao", "n", "inativo", "falso", "no", "false", "0"), False),
}
_NO_PRICE = re.compile(r"(r\$)? ?[-–—]+")  # how an accounting format shows a zero
_BARE_NUMBER = re.compile(r"[-+−]?[\d.,' ]*\d([eE][-+]?\d+)?|nan|-?inf(inity)?")
# Whole part and cents: Brazilian, American, and with no thousands separator.
_AMOUNTS = (
    re.compile(r"(\d{1,3}(?:[. ]\d{3})+),(\d\d?)"),
    re.compile(r"(\d{1,3}(?:[, ]\d{3})+)\.(\d\d?)"),
    re.compile(r"(\d{1,12})(?:[.,](\d\d?))?"),
)
_TOO_MUCH = 10**12
# What a number format may hold without saying more than "an amount in reais".
_PLAIN_FORMAT = re.compile(r"General|R\\?\$|BRL|\[\$?-\w+\]|\[\$R\$[^]]*\]|[_*].|[-#0?.,@\s\\\"()]")


Value = TypeVar("Value")
_FIELDS = {field.name: field for field in Service._meta.fields}


class BadCell(Exception):
    """Its arguments are the column's index and the cause."""


def check(field: str, value: Value) -> Value:
    _FIELDS[field].run_validators(value)
    return value


def extra_of(cell: Cell) -> str:
    """Close to what the cell shows. No sum is made of it, so it is never refused."""
    if cell.broken:
        return ""
    if isinstance(cell.value, date):
        return f"{cell.value:%d/%m/%Y}"
    if not cell.is_number:
        return cell.text
    if "%" in cell.number_format:
        return f"{cell.value * 100:.10g}%".replace(".", ",")
    if "R$" in cell.number_format.replace("\\", ""):
        return reais(Decimal(f"{cell.value:.2f}"))
    return text_of(cell).replace(".", ",")


def price_of(cell: Cell) -> str:
    """A bare number is in reais. Anything else is what the customer will read."""
    text = fold(line_of(cell))
    if _NO_PRICE.fullmatch(text):
        return ""
    if not _BARE_NUMBER.fullmatch(text):
        return line_of(cell)
    if cell.is_number and cell.value >= 0:
        return _as_shown(Decimal(text), cell.number_format)
    for pattern in _AMOUNTS:
        if match := pattern.fullmatch(text):
            return reais(Decimal(re.sub(r"\D", "", match[1]) + "." + (match[2] or "0")))
    raise _unclear()


def _as_shown(amount: Decimal, number_format: str) -> str:
    sections = number_format.split(";")  # for positive amounts, negative ones and zero
    if _PLAIN_FORMAT.sub("", sections[0]):
        raise ValidationError(
            _("The cell's format adds a currency or unit. Type the price as text, like R$ 45,50.")
        )
    if not amount and len(sections) > 2 and "0" not in re.sub(r"\[.*?\]", "", sections[2]):
        return ""
    if not amount < _TOO_MUCH:
        raise _unclear()
    if shown := re.search(r"[#0](?:\.([#0?]+))?(?![,#0])", re.sub(r"\[.*?\]", "", sections[0])):
        places = len(shown[1] or "")
    elif amount.as_tuple().exponent == -3:  # 1.234, typed where the point is the decimal mark
        raise _unclear()
    else:
        places = 2
    return reais(amount.quantize(Decimal(10) ** -min(places, 9), ROUND_HALF_UP))


def _unclear() -> ValidationError:
    return ValidationError(_("This amount is unclear. Write it in full, like R$ 1.234,00."))


def turnaround_of(cell: Cell) -> str:
    if _BARE_NUMBER.fullmatch(text := line_of(cell)):
        raise ValidationError(_("Add the unit, like “3 dias úteis”."))
    return text


def boolean_of(cell: Cell) -> bool:
    if (word := fold(code_of(cell))) not in _BOOLEANS:
        raise ValidationError(_("Write “sim” or “não”."))
    return _BOOLEANS[word]


def split_list(text: str) -> list[str]:
    """By the strongest separator present. The comma of 1,5 separates nothing."""
    separator = r"[|\n]" if "|" in text else r"[;\n]" if ";" in text else r"\n|(?<!\d),|,(?!\d)"
    return list(dict.fromkeys(filter(None, map(str.strip, re.split(separator, text)))))


def join_list(items: Iterable[str]) -> str:
    return " | ".join(items)


def slug(text: str, length: int) -> str:
    return "_".join(re.findall(r"[^\W_]+", fold(text)))[:length].rstrip("_")
