"""A quick pass over a workbook's XML, for what openpyxl would learn only by filling the memory."""

import re
import zipfile
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from xml.parsers import expat

from django.utils.translation import gettext as _
from openpyxl.utils import column_index_from_string
from openpyxl.worksheet.cell_range import CellRange

from backoffice.tables.problems import InvalidSpreadsheet
from backoffice.tables.sheets import LAST_ROW, MEGABYTE, Limits

MAX_INFLATION = 10
MAX_TAGS = 40_000_000
MAX_MERGED_CELLS = 300_000
# openpyxl holds a row or a text whole while it reads it, and all else until the end.
MAX_PIECE_BYTES = 2 * MEGABYTE
MAX_TEXTS, MAX_TEXTS_BYTES = 2_000_000, 100 * MEGABYTE
MAX_OTHER_ELEMENTS = 600_000  # styles, links and the like
_UNOPENED = re.compile(r"xl/(calcChain|comments|drawings/|externalLinks/|media/|pivot)")


@dataclass
class Extent:
    """Where a sheet's values are. The size that a file declares may be wrong either way."""

    filled: bytearray = field(default_factory=bytearray)  # a flag for each row
    typed_rows: int = 0  # with a value that is not a formula's
    columns: int = 0
    has_formulas: bool = False
    merged_down: list[CellRange] = field(default_factory=list)


def too_large() -> InvalidSpreadsheet:
    return InvalidSpreadsheet(_("The workbook is too large. Copy the list to a new one."))


def survey(archive: zipfile.ZipFile, limits: Limits) -> dict[str, Extent]:
    """By the part's name."""
    if sum(part.file_size for part in archive.infolist()) > MAX_INFLATION * limits.bytes:
        raise too_large()
    parts = [part for part in archive.infolist() if not _UNOPENED.match(part.filename)]
    if sum(chunk.count(b"<") for part in parts for chunk in _chunks(archive, part)) > MAX_TAGS:
        raise too_large()
    totals = Counter[str]()
    return {part.filename: _Surveyor(totals).read(_chunks(archive, part)) for part in parts}


def _chunks(archive: zipfile.ZipFile, part: zipfile.ZipInfo) -> Iterator[bytes]:
    with archive.open(part) as file:
        yield from iter(partial(file.read, 64 * 1024), b"")


class _Surveyor:
    def __init__(self, totals: Counter[str]) -> None:
        self.totals, self.extent = totals, Extent()
        self.row = self.column = self.last_typed_row = self.piece_bytes = 0
        self.piece = ""  # the tag of the row or text that is open
        self.in_formula = False

    def read(self, chunks: Iterator[bytes]) -> Extent:
        parser = expat.ParserCreate()
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        totals = self.totals
        with suppress(expat.ExpatError):  # not XML, or damaged: openpyxl says so if it matters
            for chunk in chunks:
                self.piece_bytes += len(chunk)
                texts = totals["texts"]
                parser.Parse(chunk)
                if totals["texts"] > texts or self.piece.endswith("si"):
                    totals["texts' bytes"] += len(chunk)
                if (
                    self.piece_bytes > MAX_PIECE_BYTES
                    or totals["texts"] > MAX_TEXTS
                    or totals["texts' bytes"] > MAX_TEXTS_BYTES
                    or totals["rows"] > 2 * LAST_ROW
                    or totals["others"] > MAX_OTHER_ELEMENTS
                    or totals["merged"] > MAX_MERGED_CELLS
                ):
                    raise too_large()
        return self.extent

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        name = tag.rpartition(":")[2]
        if not self.piece:
            self._outside(tag, name, attributes)
        elif name == "c":
            letters = attributes.get("r", "").rstrip("0123456789")
            self.column = column_index_from_string(letters) if letters else self.column + 1
            self.in_formula = False
        elif name in ("f", "v", "is"):
            self._value(name == "f")

    def _end(self, tag: str) -> None:
        if tag == self.piece:
            self.piece = ""

    def _outside(self, tag: str, name: str, attributes: dict[str, str]) -> None:
        self.piece_bytes = 0
        if name == "row":
            self.piece, self.column = tag, 0
            self.row = int(float(attributes.get("r", self.row + 1)))
            self.totals["rows"] += 1
            if self.row > LAST_ROW:
                raise too_large()
        elif name == "si":
            self.piece = tag
            self.totals["texts"] += 1
        else:
            self.totals["others"] += 1
            if name == "mergeCell" and (span := CellRange(attributes["ref"])).size["rows"] > 1:
                self.totals["merged"] += span.size["rows"]
                self.extent.merged_down.append(span)

    def _value(self, is_formula: bool) -> None:
        extent = self.extent
        if len(extent.filled) < self.row:
            extent.filled += b"\1".rjust(self.row - len(extent.filled), b"\0")
        extent.columns = max(extent.columns, self.column)
        if is_formula:
            extent.has_formulas = self.in_formula = True
        elif not self.in_formula and self.last_typed_row != self.row:
            self.last_typed_row = self.row
            extent.typed_rows += 1
