"""A CSV file as a sheet."""

import csv
import re
from collections.abc import Callable, Iterator

from django.utils.translation import gettext as _

from backoffice.tables.cells import EMPTY, Cell
from backoffice.tables.problems import InvalidSpreadsheet
from backoffice.tables.sheets import HEADER_WITHIN, LAST_ROW, MAX_COLUMNS, Limits, Sheet
from core.text import decode

LONGEST_ROW = 2_000_000  # characters
_LINE = re.compile(r"[^\r\n]+(?:\r\n?|\n)?|\r\n?|\n")


def read_delimited(content: bytes, limits: Limits, rate: Callable[[Sheet], int]) -> Sheet:
    text = decode(content.removesuffix(b"\x1a"))  # MS-DOS ends a file with this byte
    if re.search("[\x00\ufffd]", text):
        raise InvalidSpreadsheet(
            _("The file is not readable text. Save it as .xlsx or as “CSV UTF-8”.")
        )
    if declared := re.match(r'"?sep=([^\w"\r\n])', text, re.IGNORECASE):
        return _split(text, declared[1], limits.rows, first_row=2)
    best = max(";\t,|", key=lambda delimiter: rate(_split(text, delimiter, HEADER_WITHIN)))
    return _split(text, best, limits.rows)


def _split(text: str, delimiter: str, max_rows: int, first_row: int = 1) -> Sheet:
    sheet, number = Sheet(max_rows, delimiter=delimiter), 0
    try:
        for number, row in enumerate(_rows(text, delimiter), 1):
            if number > LAST_ROW:
                sheet.problem = _("The sheet goes past row %d. Delete its empty rows.") % LAST_ROW
            elif number >= first_row and any(row):
                values = [*row[:MAX_COLUMNS], *filter(None, row[MAX_COLUMNS:])]
                sheet.add(number, [Cell(value) if value else EMPTY for value in values])
            if sheet.problem:
                break
    except csv.Error:
        sheet.problem = _("Row %d has unmatched quotes, or a cell that is too long.") % (number + 1)
    return sheet


def _rows(text: str, delimiter: str) -> Iterator[list[str]]:
    length = 0

    def lines() -> Iterator[str]:  # StringIO would copy the text, at four bytes a character
        nonlocal length
        for line in _LINE.finditer(text):
            length += line.end() - line.start()
            if length > LONGEST_ROW:  # `csv` limits each cell, but not their number
                raise csv.Error
            yield line[0]

    for row in csv.reader(lines(), delimiter=delimiter, skipinitialspace=True, strict=True):
        length = 0
        yield row
