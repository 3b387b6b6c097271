"""A quick pass over a workbook's XML, for what openpyxl would learn only by filling the memory."""

import io
import zipfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import IO, Any
from xml.parsers import expat

from django.utils.translation import gettext as _
from openpyxl.utils import column_index_from_string
from openpyxl.worksheet.cell_range import CellRange
from openpyxl.xml.constants import SHEET_MAIN_NS

from backoffice.tables.problems import InvalidSpreadsheet
from backoffice.tables.sheets import LAST_ROW, MEGABYTE, Limits

MAX_INFLATION = 10
MAX_TAGS = 40_000_000
MAX_MERGED_CELLS = 300_000
# openpyxl holds a row or a text whole while it reads it, and all else until the end.
MAX_PIECE_BYTES = 2 * MEGABYTE
MAX_TEXTS = 2_000_000
MAX_OTHER_ELEMENTS = 600_000  # styles, links and the like
MAX_KEPT_BYTES = 100 * MEGABYTE  # all but the rows
ROW, TEXT = f"{SHEET_MAIN_NS} row", f"{SHEET_MAIN_NS} si"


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


class SurveyedArchive(zipfile.ZipFile):
    """Surveys each part before it is first opened. A part's name does not tell what it is for."""

    def __init__(self, content: bytes, limits: Limits) -> None:
        super().__init__(io.BytesIO(content))
        self._extents: dict[tuple[str, str | None], Extent] = {}
        self._piece: str | None = ROW
        self._totals = Counter[str]()
        self._tags: dict[str, int] = {}
        if sum(part.file_size for part in self.infolist()) > MAX_INFLATION * limits.bytes:
            raise too_large()
        for name in self.namelist():
            if name.startswith("xl/worksheets/"):  # refused before the texts are loaded for it
                self._count_tags(name)

    @contextmanager
    def streaming(self, piece: str | None) -> Iterator[None]:
        """What is opened meanwhile is read by texts, or whole, rather than by rows."""
        before, self._piece = self._piece, piece
        try:
            yield
        finally:
            self._piece = before

    def extent(self, name: str) -> Extent:
        if (key := (name, self._piece)) not in self._extents:
            self._count_tags(name)
            surveyor = _Surveyor(self._totals, self._piece)
            self._extents[key] = surveyor.read(self._chunks(name))
        return self._extents[key]

    def read(self, name: str | zipfile.ZipInfo, pwd: bytes | None = None) -> bytes:
        with self.streaming(None):
            return super().read(name, pwd)

    def open(self, name: str | zipfile.ZipInfo, *args: Any, **kwargs: Any) -> IO[bytes]:
        self.extent(name if isinstance(name, str) else name.filename)
        return super().open(name, *args, **kwargs)

    def _count_tags(self, name: str) -> None:
        if name not in self._tags:
            self._tags[name] = sum(chunk.count(b"<") for chunk in self._chunks(name))
            self._totals["tags"] += self._tags[name]
        if self._totals["tags"] > MAX_TAGS:
            raise too_large()

    def _chunks(self, name: str) -> Iterator[bytes]:
        with super().open(name) as file:
            yield from iter(partial(file.read, 64 * 1024), b"")


class _Surveyor:
    def __init__(self, totals: Counter[str], streamed: str | None) -> None:
        self.totals, self.streamed, self.extent = totals, streamed, Extent()
        self.row = self.column = self.last_typed_row = self.piece_bytes = 0
        self.piece = ""  # the tag of the row or text that is open
        self.in_formula = False

    def read(self, chunks: Iterator[bytes]) -> Extent:
        parser = expat.ParserCreate(namespace_separator=" ")
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        totals = self.totals
        try:
            for chunk in chunks:
                self.piece_bytes += len(chunk)
                rows, was_in_row = totals["rows"], self.piece == ROW
                parser.Parse(chunk)
                if totals["rows"] == rows and not was_in_row:
                    totals["kept bytes"] += len(chunk)
                self._check()
        except expat.ExpatError:  # a picture, or damaged: openpyxl says so if it matters
            totals["kept bytes"] += sum(map(len, chunks))
            self._check()
        return self.extent

    def _check(self) -> None:
        totals = self.totals
        if (
            self.piece_bytes > MAX_PIECE_BYTES
            or totals["texts"] > MAX_TEXTS
            or totals["kept bytes"] > MAX_KEPT_BYTES
            or totals["rows"] > 2 * LAST_ROW
            or totals["others"] > MAX_OTHER_ELEMENTS
            or totals["merged"] > MAX_MERGED_CELLS
        ):
            raise too_large()

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        name = tag.rpartition(" ")[2]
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
        if tag == self.streamed == ROW:
            self.piece, self.column = tag, 0
            self.row = int(float(attributes.get("r", self.row + 1)))
            self.totals["rows"] += 1
            if self.row > LAST_ROW:
                raise too_large()
        elif tag == self.streamed == TEXT:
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
