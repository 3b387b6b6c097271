"""One cell as a field's value. What could mean two things raises ValidationError."""

import re
from collections.abc import Iterable
from datetime import date, time, timedelta
from decimal import Decimal

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from backoffice.catalog.sheets import Cell
from core.text import fold

_BOOLEANS = {
    **dict.fromkeys(("sim", "s", "x", "ativo", "verdadeiro", "yes", "y", "true", "1"), True),
    **dict.fromkeys(("nao", "n", "inativo", "falso", "no", "false", "0"), False),
}
_ERRORS = re.compile(r"#(N/[AD]|REF!|DIV/0!|VAL(UE|OR)!|N[AO]ME\?|N[UÚ]M!|#+)")
_BARE_NUMBER = re.compile(r"[-+−]?[\d.,' ]*\d([eE][-+]?\d+)?|nan|-?inf(inity)?")
# Whole part and cents: Brazilian, American, and with no thousands separator.
_AMOUNTS = (
    re.compile(r"(\d{1,3}(?:[. ]\d{3})+),(\d\d?)"),
    re.compile(r"(\d{1,3}(?:[, ]\d{3})+)\.(\d\d?)"),
    re.compile(r"(\d{1,12})(?:[.,](\d\d?))?"),
)
# What a number format may hold without saying more than "an amount in reais".
_PLAIN_FORMAT = re.compile(r"General|R\\?\$|BRL|\[\$?-\w+\]|\[\$R\$[^]]*\]|[_*].|[-#0?.,@\s\\\"()]")


def text_of(cell: Cell) -> str:
    if cell.broken or _ERRORS.fullmatch(cell.text):
        raise ValidationError(_("This formula has no result. Type the value itself."))
    percentage = _numeric(cell) and "%" in cell.number_format
    if percentage or isinstance(cell.value, date | time | timedelta):
        raise ValidationError(
            _("The cell holds a date, time or percentage. Format it as text and type it again.")
        )
    if _numeric(cell):
        width = len(cell.number_format) if set(cell.number_format) == {"0"} else 0
        return f"{cell.value:.15g}".zfill(width)  # the 15 digits that spreadsheets keep
    return cell.text


def _numeric(cell: Cell) -> bool:
    return type(cell.value) in (int, float)


def line_of(cell: Cell) -> str:
    return " ".join(text_of(cell).split())


def code_of(cell: Cell) -> str:
    text = line_of(cell)
    if re.fullmatch(r"\d([.,]\d+)?[eE]\+\d+", text):
        raise ValidationError(_("The spreadsheet shortened this number. Format the cell as text."))
    return re.sub(r"^(\d+)[.,]00?$", r"\1", text)


def price_of(cell: Cell) -> str:
    """A bare number is in reais. Anything else is what the customer will read."""
    text = fold(line_of(cell))
    if not _BARE_NUMBER.fullmatch(text):
        return line_of(cell)
    if _numeric(cell) and _PLAIN_FORMAT.sub("", cell.number_format.split(";")[0]):
        raise ValidationError(
            _("The cell's format adds a currency or unit. Type the price as text, like R$ 45,50.")
        )
    for pattern in _AMOUNTS:
        if match := pattern.fullmatch(text):
            amount = Decimal(re.sub(r"\D", "", match[1]) + "." + (match[2] or "0"))
            return "R$ " + f"{amount:,.2f}".translate(str.maketrans(",.", ".,"))
    raise ValidationError(_("This amount is unclear. Write it in full, like R$ 1.234,00."))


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
