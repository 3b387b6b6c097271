"""A grid of cells, and how much it may hold. What the cells mean is for `table` to say."""

from dataclasses import dataclass, field
from itertools import islice

from django.utils.translation import gettext as _

from backoffice.tables.cells import Cell
from backoffice.tables.scratch import DiskDict

MEGABYTE = 1024 * 1024
MAX_COLUMNS = 100
LAST_ROW = 1_048_576  # Excel's, empty rows included
MAX_CHARACTERS = 100_000_000  # a workbook may store a text once, and show it in every cell
HEADER_WITHIN = 30  # filled rows


@dataclass(frozen=True)
class Limits:
    megabytes: int
    rows: int  # filled ones, in one sheet

    @property
    def bytes(self) -> int:
        return self.megabytes * MEGABYTE


@dataclass
class Sheet:
    max_rows: int
    title: str = ""
    delimiter: str = ""
    hidden: bool = False
    # The filled rows, by the number that a spreadsheet shows.
    rows: DiskDict[int, list[Cell]] = field(default_factory=DiskDict)
    problem: str = ""  # matters only if this is the sheet to read
    characters: int = 0

    @property
    def first_rows(self) -> dict[int, list[Cell]]:
        return dict(islice(self.rows.items(), HEADER_WITHIN))

    def add(self, number: int, row: list[Cell]) -> None:
        """Past a limit, it notes a problem instead."""
        self.characters += sum(len(cell.value) for cell in row if isinstance(cell.value, str))
        if self.characters > MAX_CHARACTERS:
            message = _("The file has more than %(limit)d million characters. Split it into parts.")
            self.problem = message % {"limit": MAX_CHARACTERS // 1_000_000}
        elif any(cell.text for cell in row):
            if len(self.rows) >= self.max_rows or any(cell.text for cell in row[MAX_COLUMNS:]):
                self.overflow()
            else:
                self.rows[number] = row[:MAX_COLUMNS]

    def overflow(self) -> None:
        message = _("The sheet has more than %(rows)d filled rows or %(columns)d columns.")
        self.problem = message % {"rows": self.max_rows, "columns": MAX_COLUMNS}
