"""One cell, and its text. A cell that holds something else raises ValidationError."""

import re
import unicodedata
from datetime import date, time, timedelta
from typing import Any, NamedTuple

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

_INVISIBLE = re.compile("_x000D_|[\x00-\x08\x0b\x0c\x0e-\x1f\u200b\ufeff\ufffe\uffff]")
_ERRORS = re.compile(r"#(N/[AD]|REF!|DIV/0!|VAL(UE|OR)!|N[AO]ME\?|N[UÚ]M!|#+)")


class Cell(NamedTuple):
    value: Any = None
    number_format: str = "General"
    broken: bool = False  # an error, or a formula that was saved without its result

    @property
    def text(self) -> str:
        return "" if self.value is None else tidy(str(self.value))

    @property
    def is_number(self) -> bool:
        return type(self.value) in (int, float)


EMPTY = Cell()


def tidy(text: str) -> str:
    lines = _INVISIBLE.sub("", unicodedata.normalize("NFC", text)).replace("\xa0", " ").splitlines()
    return "\n".join(lines).strip()


def text_of(cell: Cell) -> str:
    if cell.broken or _ERRORS.fullmatch(cell.text):
        raise ValidationError(_("This formula has no result. Type the value itself."))
    percentage = cell.is_number and "%" in cell.number_format
    if percentage or isinstance(cell.value, date | time | timedelta):
        raise ValidationError(
            _("The cell holds a date, time or percentage. Format it as text and type it again.")
        )
    if cell.is_number:
        width = len(cell.number_format) if set(cell.number_format) == {"0"} else 0
        return f"{cell.value:.15g}".zfill(width)  # the 15 digits that spreadsheets keep
    return cell.text


def line_of(cell: Cell) -> str:
    return " ".join(text_of(cell).split())


def code_of(cell: Cell) -> str:
    """An identifier, which a spreadsheet may have taken for a number."""
    text = line_of(cell)
    if re.fullmatch(r"\d([.,]\d+)?[eE]\+\d+", text):
        raise ValidationError(_("The spreadsheet shortened this number. Format the cell as text."))
    return re.sub(r"^(\d+)[.,]00?$", r"\1", text)
