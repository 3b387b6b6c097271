"""Finds a list in a file: its sheet, its headers and its rows. A `Layout` says what to look for."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from django.utils.translation import gettext as _

from backoffice.tables.cells import EMPTY, Cell
from backoffice.tables.files import read_sheets
from backoffice.tables.problems import InvalidSpreadsheet, column_letter, located
from backoffice.tables.scratch import DiskList
from backoffice.tables.sheets import Limits, Sheet
from core.text import fold


@dataclass(frozen=True)
class Layout:
    headers: Mapping[str, str]  # by field, as a download writes them
    synonyms: Mapping[str, Collection[str]]  # by field, in lower case and without accents
    keys: tuple[str, ...]  # the fields that identify a row: a header names one at least
    title: str  # of the sheet to read, when several would do
    limits: Limits
    guide: str = ""  # the title of a download's sheet of instructions

    @cached_property
    def _fields(self) -> dict[str, str]:
        return {
            _words(spelling): name
            for name, header in self.headers.items()
            for spelling in (name, header, *self.synonyms.get(name, ()))
        }

    def field_of(self, text: str) -> str | None:
        return self._fields.get(_words(text))

    def field_under(self, header: str) -> str | None:
        """Also for “Pre?o”: accents are the first thing that an export damages."""
        if known := self.field_of(header):
            return known
        pattern = ".".join(re.escape(part.lower()) for part in re.split(r"[^ ->@-~]", header))
        found = {
            name
            for words, name in self._fields.items()
            if len(words) == len(header) and re.fullmatch(pattern, words)
        }
        return found.pop() if len(found) == 1 and re.search("[A-Za-z]{2}", header) else None


def _words(text: str) -> str:
    return " ".join(re.findall(r"[a-z0-9]+", fold(text)))


@dataclass(frozen=True)
class Header:
    texts: list[str]
    columns: dict[str, int]  # by field


@dataclass(frozen=True, slots=True)
class Row:
    number: int  # as a spreadsheet shows it
    header: Header
    cells: list[Cell]  # unread columns included

    @property
    def fields(self) -> dict[str, Cell]:
        return {name: self.at(index) for name, index in self.header.columns.items()}

    @property
    def texts(self) -> list[str]:
        """Of the filled cells."""
        return [text for cell in self.cells if (text := cell.text)]

    def at(self, index: int) -> Cell:
        return self.cells[index] if index < len(self.cells) else EMPTY


class Rows:
    """Kept on disk. Those under one header share it, each time that they are read."""

    def __init__(self) -> None:
        self._rows = DiskList[tuple[int, int, list[Cell]]]()
        self._headers: dict[int, Header] = {}

    def append(self, row: Row) -> None:
        self._headers[id(row.header)] = row.header
        self._rows.append((row.number, id(row.header), row.cells))

    def __len__(self) -> int:
        return len(self._rows)

    def __iter__(self) -> Iterator[Row]:
        return (Row(number, self._headers[key], cells) for number, key, cells in self._rows)


@dataclass
class Table:
    delimiter: str  # empty for a workbook
    rows: Rows | list[Row] = field(default_factory=Rows)
    ignored: list[str] = field(default_factory=list)  # headers that name no field
    skipped: list[str] = field(default_factory=list)  # a sentence for each row or sheet left out

    def skip(self, row: Row, cause: str) -> None:
        index = next(index for index, cell in enumerate(row.cells) if cell.text)
        letter = column_letter(index)
        self.skipped.append(located(row.number, letter, row.cells[index].text, cause))


def read_table(content: bytes, layout: Layout) -> Table:
    """Raises InvalidSpreadsheet. Whatever it leaves out, the table names."""
    sheets = read_sheets(content, layout.limits, lambda sheet: _sheet_score(sheet, layout))
    sheet = _chosen([sheet for sheet in sheets if not sheet.hidden], layout)
    table = Table(sheet.delimiter)
    _collect(sheet, layout, table)
    if strays := list(_strays(table)):
        raise InvalidSpreadsheet(*strays)
    table.skipped += [
        _("The sheet “%s” was not read. Import it as a file of its own.") % other.title
        for other in sheets
        if other is not sheet and other.rows and other.title != layout.guide
    ]
    return table


def _score(cells: list[Cell], layout: Layout) -> int:
    fields = {layout.field_under(cell.text) for cell in cells if cell.text} - {None}
    return len(fields) if fields.intersection(layout.keys) else 0


def _sheet_score(sheet: Sheet, layout: Layout) -> int:
    return max((_score(cells, layout) for cells in sheet.first_rows.values()), default=0)


def _chosen(sheets: list[Sheet], layout: Layout) -> Sheet:
    scores = [_sheet_score(sheet, layout) for sheet in sheets]
    if not any(scores):
        if unread := [sheet.problem for sheet in sheets if sheet.problem and not sheet.rows]:
            raise InvalidSpreadsheet(unread[0])
        message = _("No header was found. A row near the top must name one of these columns: %s.")
        raise InvalidSpreadsheet(message % ", ".join(layout.headers[key] for key in layout.keys))
    enough = min(max(scores), 2)
    likely = [sheet for sheet, score in zip(sheets, scores, strict=True) if score >= enough]
    best, *others = [s for s in likely if fold(s.title) == fold(layout.title)] or likely
    if others:
        message = _("Several sheets could be the list: %(all)s. Name the right one “%(title)s”.")
        titles = ", ".join(sheet.title for sheet in likely)
        raise InvalidSpreadsheet(message % {"all": titles, "title": layout.title})
    if best.problem:
        raise InvalidSpreadsheet(best.problem)
    return best


def _collect(sheet: Sheet, layout: Layout, table: Table) -> None:
    first_rows = sheet.first_rows

    def likeness(number: int) -> tuple[int, bool]:
        cells = first_rows[number]
        return min(_score(cells, layout), 2), sum(bool(cell.text) for cell in cells) > 1

    top = max(first_rows, key=likeness)  # the first of equals
    header = Header([], {})
    ignored: dict[str, None] = {}
    for number, cells in sheet.rows.items():
        row = Row(number, header, cells)
        if number < top:
            if len(row.texts) > 1:  # more than a title
                table.skip(row, _("It is above the header."))
        elif number == top or _is_header(row, layout):
            if header.texts != [cell.text for cell in cells]:
                header = _header(row, layout)
                ignored |= {t: None for t in header.texts if t and not layout.field_under(t)}
        elif any(row.at(index).text for index in header.columns.values()):
            table.rows.append(row)
        else:
            table.skip(row, _("It has nothing in the columns that are read."))
    table.ignored = list(ignored)


def _is_header(row: Row, layout: Layout) -> bool:
    """A repeated header, or a second table's: a column's name stands where a key should."""
    keys = (row.header.columns[key] for key in layout.keys if key in row.header.columns)
    if not any(layout.field_of(row.at(index).text) for index in keys):
        return False
    texts = row.texts
    if texts == list(filter(None, row.header.texts)):
        return True
    score = _score(row.cells, layout)
    wordy = len(texts) > 1 and not re.search("[0-9]", "".join(texts))
    return score > 1 or (score == 1 and wordy)


def _header(row: Row, layout: Layout) -> Header:
    texts = [cell.text for cell in row.cells]
    columns: dict[str, int] = {}
    for index, text in enumerate(texts):
        if (name := layout.field_under(text)) and columns.setdefault(name, index) != index:
            cause = _("The column “%s” means the same. Remove or rename one of them.")
            letter, first = column_letter(index), texts[columns[name]]
            raise InvalidSpreadsheet(located(row.number, letter, text, cause % first))
    return Header(texts, columns)


def _strays(table: Table) -> Iterator[str]:
    """Cells under no header: mostly an unquoted 45,50 that pushed its row to the right."""
    cause = _(
        "This column has no header. Give it one or, in a CSV file, "
        "put quotes around a text that holds the separator."
    )
    by_commas = table.delimiter == ","
    shortest = min((len(row.cells) for row in table.rows), default=0) if by_commas else 0
    for row in table.rows:
        texts = row.header.texts
        first, usual = next(i for i, text in enumerate(texts) if text), max(len(texts), shortest)
        for index, cell in enumerate(row.cells[first:], first):
            named = index < len(texts) and texts[index]
            if not named and (cell.text or (by_commas and index >= usual)):
                yield located(row.number, column_letter(index), cell.text, cause)
                break
