"""Finds the catalog in a file: its sheet, its header and its rows."""

from dataclasses import dataclass

from django.utils.translation import gettext as _
from openpyxl.utils import get_column_letter

from backoffice.catalog.columns import field_of
from backoffice.catalog.problems import InvalidSpreadsheet, located
from backoffice.catalog.sheets import Cell, Sheet, read_sheets
from core.text import fold

MAX_SERVICES = 1000
SHEET_TITLE = "Catálogo"
_HEADER_WITHIN = 30


@dataclass(frozen=True)
class Table:
    rows: dict[int, dict[str, Cell]]  # by the number that a spreadsheet shows, then by field
    ignored: list[str]  # headers that name no field


def read_table(content: bytes) -> Table:
    sheet = _catalog_sheet(read_sheets(content))
    top = max(range(len(sheet.rows[:_HEADER_WITHIN])), key=lambda i: _score(sheet.rows[i]))
    header = [cell.text for cell in sheet.rows[top]]
    columns = _columns(header, top + 1)
    body = {
        number: row + [Cell()] * (len(header) - len(row))
        for number, row in enumerate(sheet.rows[top + 1 :], top + 2)
        if any(cell.text for cell in row) and [cell.text for cell in row] != header
    }
    if not body:
        raise InvalidSpreadsheet(_("There is no service below the header."))
    if len(body) > MAX_SERVICES:
        raise InvalidSpreadsheet(_("The file has more than %d services.") % MAX_SERVICES)
    if strays := _strays(header, body, sheet.delimiter):
        raise InvalidSpreadsheet(*strays)
    rows = {n: {field: row[i] for field, i in columns.items()} for n, row in body.items()}
    return Table(rows, [text for text in header if text and not field_of(text)])


def _score(row: list[Cell]) -> int:
    fields = {field_of(cell.text) for cell in row} - {None}
    return len(fields) if fields & {"name", "code"} else 0


def _sheet_score(sheet: Sheet) -> int:
    return max(map(_score, sheet.rows[:_HEADER_WITHIN]), default=0)


def _catalog_sheet(sheets: list[Sheet]) -> Sheet:
    best = max(sheets, key=_sheet_score, default=Sheet([]))
    if not (score := _sheet_score(best)):
        raise InvalidSpreadsheet(
            _("No header was found. A row near the top must name the column “Nome” or “Código”.")
        )
    if not best.delimiter:
        likely = [sheet for sheet in sheets if _sheet_score(sheet) >= min(score, 2)]
        best, *others = [s for s in likely if fold(s.title) == fold(SHEET_TITLE)] or likely
        if others:
            message = _("Several sheets look like a catalog: %s. Name the right one “Catálogo”.")
            raise InvalidSpreadsheet(message % ", ".join(sheet.title for sheet in likely))
    if best.problem:
        raise InvalidSpreadsheet(best.problem)
    return best


def _columns(header: list[str], number: int) -> dict[str, int]:
    columns: dict[str, int] = {}
    for index, text in enumerate(header):
        if (field := field_of(text)) and columns.setdefault(field, index) != index:
            cause = _("The column “%s” means the same. Remove or rename one of them.")
            letter = get_column_letter(index + 1)
            raise InvalidSpreadsheet(located(number, letter, text, cause % header[columns[field]]))
    return columns


def _strays(header: list[str], body: dict[int, list[Cell]], delimiter: str) -> list[str]:
    """Cells under no header: mostly an unquoted 45,50 that pushed its row to the right."""
    cause = _(
        "This column has no header. Give it one or, in a CSV file, "
        "put quotes around a text that holds the separator."
    )
    first = next(index for index, text in enumerate(header) if text)
    usual = max(len(header), min(map(len, body.values())))
    problems = []
    for number, row in body.items():
        for index, cell in enumerate(row[first:], first):
            named = index < len(header) and header[index]
            if not named and (cell.text or (delimiter == "," and index >= usual)):
                problems.append(located(number, get_column_letter(index + 1), cell.text, cause))
                break
    return problems
