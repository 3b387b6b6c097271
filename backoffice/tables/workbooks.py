"""An XLSX file as sheets, read a row at a time."""

import io
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from functools import cache
from itertools import compress, repeat
from typing import Any

from django.utils.translation import gettext as _
from openpyxl.reader.excel import ExcelReader
from openpyxl.worksheet.cell_range import CellRange

from backoffice.tables.cells import EMPTY, Cell
from backoffice.tables.problems import InvalidSpreadsheet
from backoffice.tables.sheets import HEADER_WITHIN, MAX_COLUMNS, Limits, Sheet
from backoffice.tables.survey import TEXT, Extent, SurveyedArchive, too_large

MAX_SHEETS = 20


class _Reader(ExcelReader):
    """An open workbook, whose archive is told how each part is read."""

    archive: SurveyedArchive

    def __init__(self, content: bytes, archive: SurveyedArchive, *, results: bool) -> None:
        super().__init__(io.BytesIO(content), read_only=True, data_only=results, keep_links=False)
        self.archive = archive
        self.read()

    def read_strings(self) -> None:
        with self.archive.streaming(TEXT):
            super().read_strings()

    def read_chartsheet(self, sheet: Any, rel: Any) -> None:
        with self.archive.streaming(None):
            super().read_chartsheet(sheet, rel)


def read_workbook(content: bytes, limits: Limits) -> list[Sheet]:
    try:
        with SurveyedArchive(content, limits) as archive:
            return list(_sheets(content, archive, limits))
    except (InvalidSpreadsheet, sqlite3.Error):  # the second is our disk's fault
        raise
    except Exception as error:  # openpyxl lets through whatever zip, zlib or XML raise
        message = _("The file is damaged, or is not an .xlsx workbook. Save it again as .xlsx.")
        raise InvalidSpreadsheet(message) from error


def _sheets(content: bytes, archive: SurveyedArchive, limits: Limits) -> Iterator[Sheet]:
    formulas = cache(lambda: _Reader(content, archive, results=False).wb)  # a second reading
    reader: Any = _Reader(content, archive, results=True)
    with closing(reader.wb) as book:
        if len(book.worksheets) > MAX_SHEETS:
            raise too_large()
        parts = {entry.name: link.target for entry, link in reader.parser.find_sheets()}
        for worksheet in book.worksheets:
            extent = archive.extent(parts[worksheet.title])
            sheet = Sheet(limits.rows, worksheet.title, hidden=worksheet.sheet_state != "visible")
            if extent.columns > MAX_COLUMNS or extent.typed_rows > limits.rows:
                sheet.overflow()
            typed = _rows(formulas()[sheet.title], extent) if extent.has_formulas else repeat(None)
            pairs = zip(_rows(worksheet, extent), typed, strict=False)
            for number, (row, sources) in compress(enumerate(pairs, 1), extent.filled):
                sheet.add(number, list(map(_cell, row, sources or row)))
                # The first rows tell whether it is the sheet to read, and so whether it matters.
                if sheet.problem and (len(sheet.rows) >= HEADER_WITHIN or number > 1000):
                    break
            _fill_merged(sheet, extent.merged_down)
            yield sheet


def _rows(worksheet: Any, extent: Extent) -> Iterator[Any]:
    worksheet.reset_dimensions()
    return iter(worksheet.iter_rows(max_col=min(extent.columns, MAX_COLUMNS) or 1))


def _cell(result: Any, source: Any) -> Cell:
    if result.value is not None:
        return Cell(result.value, result.number_format, broken=result.data_type == "e")
    if source.data_type == "f" and result.data_type != "str":
        return Cell(source.value, broken=True)
    return EMPTY


def _fill_merged(sheet: Sheet, spans: Iterable[CellRange]) -> None:
    """A price merged down three rows is the price of all three."""
    for span in spans:
        (top, column), *below = next(span.cols)
        merged = (sheet.rows.get(top) or [])[column - 1 : column]
        for number, _column in below:
            if merged and (row := sheet.rows.get(number)):
                row[column - 1] = merged[0]
                sheet.rows[number] = row
