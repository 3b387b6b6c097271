"""A CSV or XLSX file as grids of cells. Which grid is the catalog is for `table` to say."""

import csv
import io
import re
import unicodedata
import zipfile
from dataclasses import dataclass
from itertools import islice
from typing import Any

from bs4.dammit import UnicodeDammit
from django.utils.translation import gettext as _
from openpyxl import load_workbook
from openpyxl.worksheet.cell_range import CellRange

from backoffice.catalog.problems import InvalidSpreadsheet

MAX_BYTES = 1024 * 1024
MAX_LINES, MAX_COLUMNS = 3000, 100  # empty ones included
_MAX_UNZIPPED, _MAX_SHEETS = 10 * MAX_BYTES, 20
_SPANS = re.compile(rb"<(?:\w+:)?(?:mergeCell|hyperlink)\s[^>]*?\bref=[\"']([^\"']+)")
_INVISIBLE = re.compile("_x000D_|[\x00-\x08\x0b\x0c\x0e-\x1f\u200b\ufeff\ufffe\uffff]")


@dataclass(frozen=True)
class Cell:
    value: Any = None
    number_format: str = "General"
    broken: bool = False  # an error, or a formula that was saved without its result

    @property
    def text(self) -> str:
        return "" if self.value is None else tidy(str(self.value))


@dataclass(frozen=True)
class Sheet:
    rows: list[list[Cell]]
    title: str = ""
    delimiter: str = ""
    problem: str = ""  # matters only if this turns out to be the catalog


def tidy(text: str) -> str:
    lines = _INVISIBLE.sub("", unicodedata.normalize("NFC", text)).replace("\xa0", " ").splitlines()
    return "\n".join(lines).strip()


def read_sheets(content: bytes) -> list[Sheet]:
    """A workbook's visible sheets, or a CSV file as each possible delimiter splits it."""
    if len(content) > MAX_BYTES:
        raise InvalidSpreadsheet(_("The file is larger than 1 MB. Keep only the catalog in it."))
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise InvalidSpreadsheet(
            _("This is an old .xls file, or has a password. Save it as .xlsx, with no password.")
        )
    if content.startswith(b"%PDF"):
        raise InvalidSpreadsheet(_("This is a PDF. Send the spreadsheet, as .xlsx or .csv."))
    return _workbook(content) if content.startswith(b"PK\x03\x04") else _delimited(content)


def _delimited(content: bytes) -> list[Sheet]:
    text = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    if re.search("[\x00\ufffd]", text):
        raise InvalidSpreadsheet(
            _("The file is not readable text. Save it as .xlsx or as “CSV UTF-8”.")
        )
    declared = re.match(r'"?sep=([^\w"\r\n])', text, re.IGNORECASE)
    return [_split(text, delimiter) for delimiter in (declared[1] if declared else ";\t,|")]


def _split(text: str, delimiter: str) -> Sheet:
    lines = io.StringIO(text.rstrip("\r\n\x1a"), newline="")
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    rows: list[list[Cell]] = []
    try:
        for row in islice(reader, MAX_LINES + 1):
            rows.append([Cell(value) for value in row])
    except csv.Error:
        problem = _("Row %d has unmatched quotes, or a cell that is too long.") % (len(rows) + 1)
    else:
        problem = _excess(len(rows), max(map(len, rows), default=0))
    return Sheet(rows, delimiter=delimiter, problem=problem)


def _workbook(content: bytes) -> list[Sheet]:
    try:
        _check_unzipped_size(content)
        results = load_workbook(io.BytesIO(content), data_only=True, keep_links=False)
        formulas = load_workbook(io.BytesIO(content), keep_links=False)
    except InvalidSpreadsheet:
        raise
    except Exception as error:  # openpyxl lets through whatever zip, zlib or XML raise
        message = _("The file is damaged, or is not an .xlsx workbook. Save it again as .xlsx.")
        raise InvalidSpreadsheet(message) from error
    visible = [sheet for sheet in results.worksheets if sheet.sheet_state == "visible"]
    if len(visible) > _MAX_SHEETS:
        raise _too_large()
    return [_worksheet(sheet, formulas[sheet.title]) for sheet in visible]


def _check_unzipped_size(content: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(part.file_size for part in archive.infolist()) > _MAX_UNZIPPED:
            raise _too_large()
        # openpyxl builds an object for each cell of a merged or linked range.
        spans = [ref for name in archive.namelist() for ref in _SPANS.findall(archive.read(name))]
    sizes = [CellRange(span.decode()).size for span in spans]
    if sum(size["rows"] * size["columns"] for size in sizes) > MAX_LINES * MAX_COLUMNS:
        raise _too_large()


def _too_large() -> InvalidSpreadsheet:
    return InvalidSpreadsheet(_("The workbook is too large. Copy the catalog to a new one."))


def _worksheet(results: Any, formulas: Any) -> Sheet:
    problem = _excess(results.max_row, results.max_column)
    height, width = min(results.max_row, MAX_LINES), min(results.max_column, MAX_COLUMNS)
    rows = [
        [_cell(cell, formulas.cell(cell.row, cell.column)) for cell in row]
        for row in results.iter_rows(max_row=height, max_col=width)
    ]
    for span in () if problem else results.merged_cells.ranges:
        # A price merged down three rows is the price of all three.
        for row in rows[span.min_row : span.max_row]:
            row[span.min_col - 1] = rows[span.min_row - 1][span.min_col - 1]
    return Sheet(rows, title=results.title, problem=problem)


def _cell(result: Any, source: Any) -> Cell:
    if source.data_type == "f" and result.value is None and result.data_type != "str":
        return Cell(source.value, broken=True)
    return Cell(result.value, result.number_format, broken=result.data_type == "e")


def _excess(height: int, width: int) -> str:
    if height <= MAX_LINES and width <= MAX_COLUMNS:
        return ""
    message = _(
        "The sheet has more than %(rows)d rows or %(columns)d columns, empty ones included."
    )
    return message % {"rows": MAX_LINES, "columns": MAX_COLUMNS}
