"""Takes the placed text out of a PDF, with PDFium."""

import ctypes
import math
import re
import sys
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from itertools import pairwise
from typing import BinaryIO, NamedTuple

import pypdfium2 as pdfium
from django.utils.translation import gettext as _
from pypdfium2 import raw

from agents.knowledge.reading import limits
from agents.knowledge.reading.blocks import LIST_ITEM, Progress, clean
from agents.knowledge.reading.pdf.page import Page, Span, into_lines
from core.errors import Invalid

# PDFium is not thread-safe, even across documents. Threads take turns, a page at a time.
_PDFIUM = threading.Lock()
_WORD = re.compile(r"[^\s\x02]+\x02?")  # PDFium gives \x02 for a hyphen at a line's end
_UNMAPPED = re.compile("[\x00\x01\x03-\x08\x0e-\x1f\ue000-\uf8ff\ufffd]")
_SYMBOL_BULLET = re.compile("^[\ue000-\uf8ff](?= |$)")
_BOLD_FONT = re.compile(rb"bold|black|heavy|demi|cmbx", re.IGNORECASE)
_SPARSE = 400  # characters; a page with more is not taken for a scan
_PAGES_PER_OPENING = 200  # PDFium keeps what it has parsed until the document is closed


class _Word(NamedTuple):
    text: str
    first: int
    last: int
    left: float
    right: float
    middle: float
    height: float


def extract_pages(file: BinaryIO, on_progress: Progress | None) -> list[Page]:
    pages: list[Page] = []
    length = 0
    try:
        with _PDFIUM, closing(pdfium.PdfDocument(file)) as document:
            total = len(document)
        if total > limits.MAX_PAGES:
            detail = _("The file has more than %(limit)d pages. Split it into parts.")
            raise Invalid("too_many_pages", detail % {"limit": limits.MAX_PAGES})
        for start in range(0, total, _PAGES_PER_OPENING):
            with _PDFIUM:
                document = pdfium.PdfDocument(file)
            try:
                for index in range(start, min(start + _PAGES_PER_OPENING, total)):
                    with _PDFIUM, closing(document[index]) as page:
                        text = page.get_textpage()
                        limits.check_length(length := length + text.count_chars())
                        pages.append(_page(index + 1, page, text))
                    if on_progress:
                        on_progress(index + 1, total)
            finally:
                with _PDFIUM:
                    document.close()
    except pdfium.PdfiumError as error:
        locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        raise (limits.protected() if locked else limits.damaged()) from error
    return pages


def _page(number: int, page: pdfium.PdfPage, text: pdfium.PdfTextPage) -> Page:
    # One by one, since the page's text as a whole does not keep the characters' indexes.
    handle = text.raw
    codes = (raw.FPDFText_GetUnicode(handle, index) for index in range(text.count_chars()))
    characters = "".join(chr(min(code, sys.maxunicode)) for code in codes)
    if len(_UNMAPPED.findall(characters)) > len(characters) / 3:
        return Page(number, 0, [], pictured=True)  # its fonts do not say what their shapes mean
    placed = _Placed(page, text, characters)
    pictured = len(characters) < _SPARSE and _is_pictured(page)
    return Page(number, placed.height, into_lines(placed.spans()), pictured)


def _is_pictured(page: pdfium.PdfPage) -> bool:
    covered, shapes = 0.0, 0
    for item in page.get_objects():
        shapes += item.type == raw.FPDF_PAGEOBJ_PATH
        if item.type == raw.FPDF_PAGEOBJ_IMAGE:
            left, bottom, right, top = item.get_bounds()
            covered += (right - left) * (top - bottom)
    width, height = page.get_size()
    return bool(covered > width * height / 4 or shapes > 300)  # letters may be drawn as shapes


class _Placed:
    """Measures a page's text, turned so that most of it runs from left to right."""

    def __init__(self, page: pdfium.PdfPage, text: pdfium.PdfTextPage, characters: str) -> None:
        self.handle = text.raw
        self.found = list(_WORD.finditer(characters))
        sample = self.found[:: len(self.found) // 15 + 1]
        turns = Counter(round(self._slant(word.start())[0] / 90) % 4 for word in sample)
        self.turn = max(turns, key=turns.__getitem__, default=0)
        left, bottom, right, top = page.get_bbox()
        self.top, end = sorted([self._turned(left, bottom)[1], self._turned(right, top)[1]])
        self.height = end - self.top
        self.measure = (0.0, 0.0)  # the edges of the last line, if it was running text

    def spans(self) -> Iterator[Span]:
        line: list[_Word] = []
        for word in map(self._word, self.found):
            if line and (
                abs(word.middle - line[-1].middle) > max(word.height, line[-1].height) / 2
                or word.left < line[-1].left
            ):
                yield from self._split(line)
                line = []
            line.append(word)
        if line:
            yield from self._split(line)

    def _split(self, line: list[_Word]) -> Iterator[Span]:
        gaps = [after.left - before.right for before, after in pairwise(line)]
        height = line[0].height
        edges = (line[0].left, line[-1].right)
        # Justified text has wide gaps too, but even ones, between the edges of the line above.
        even = bool(gaps) and max(gaps) - min(gaps) < 0.2 * height
        justified = even and (
            math.dist(edges, self.measure) < 2 or (len(gaps) > 1 and gaps[0] < 2 * height)
        )
        groups = [[line[0]]]
        for word, gap in zip(line[1:], gaps, strict=True):
            after_marker = word is line[1] and gap < 3 * height and LIST_ITEM.match(line[0].text)
            if gap > 0.75 * height and not justified and not after_marker:
                groups.append([])
            groups[-1].append(word)
        self.measure = edges if len(groups) == 1 else (0.0, 0.0)
        for words in groups:
            first, last = words[0], words[-1]
            angle, scale = self._slant(last.first)
            text = clean(" ".join(word.text for word in words))
            if not text or 20 < angle % 90 < 70:  # a diagonal is a watermark
                continue
            x, y = ctypes.c_double(), ctypes.c_double()
            raw.FPDFText_GetCharOrigin(self.handle, first.first, x, y)
            baseline = self._turned(x.value, y.value)[1] - self.top
            size = max(round(abs(raw.FPDFText_GetFontSize(self.handle, last.first)) * scale, 1), 1)
            bold = self._is_bold(last.first) and self._is_bold(words[len(words) // 2 - 1].first)
            yield Span(text, first.left, last.right, baseline, size, bold, first.first)

    def _word(self, found: re.Match[str]) -> _Word:
        first, last = found.start(), found.end() - 1
        start, end = raw.FS_RECTF(), raw.FS_RECTF()
        raw.FPDFText_GetLooseCharBox(self.handle, first, start)
        raw.FPDFText_GetLooseCharBox(self.handle, last, end)
        x1, y1 = self._turned(min(start.left, end.left), max(start.top, end.top))
        x2, y2 = self._turned(max(start.right, end.right), min(start.bottom, end.bottom))
        text = _SYMBOL_BULLET.sub("•", found[0].replace("\x02", "-"))
        return _Word(text, first, last, min(x1, x2), max(x1, x2), (y1 + y2) / 2, abs(y2 - y1))

    def _turned(self, x: float, y: float) -> tuple[float, float]:
        return ((x, -y), (y, x), (-x, y), (-y, -x))[self.turn]

    def _slant(self, index: int) -> tuple[float, float]:
        """A character's angle in degrees, and how much its font is scaled."""
        matrix = raw.FS_MATRIX()
        raw.FPDFText_GetMatrix(self.handle, index, matrix)
        return math.degrees(math.atan2(matrix.b, matrix.a)), math.hypot(matrix.c, matrix.d)

    def _is_bold(self, index: int) -> bool:
        name = ctypes.create_string_buffer(128)
        raw.FPDFText_GetFontInfo(self.handle, index, name, len(name), None)
        return bool(_BOLD_FONT.search(name.value))
