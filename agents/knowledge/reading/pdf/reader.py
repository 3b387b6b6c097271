"""Makes headings, paragraphs and tables of a PDF's lines."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import reduce
from itertools import pairwise
from statistics import median_low
from typing import BinaryIO

from agents.knowledge.reading.blocks import LIST_ITEM, Block, Content, Progress, apparent_level
from agents.knowledge.reading.pdf.columns import reading_order
from agents.knowledge.reading.pdf.extraction import extract_pages
from agents.knowledge.reading.pdf.grids import lines_above, table_length, table_rows
from agents.knowledge.reading.pdf.hyphens import Joiner
from agents.knowledge.reading.pdf.margins import drop_margins
from agents.knowledge.reading.pdf.page import Line, Page, text_of
from agents.knowledge.reading.sentences import ends_sentence, sentences
from agents.knowledge.reading.tables import table_lines

_CONTENTS_ENTRY = re.compile(r"(?:\. ?){5}\s*\d{1,4}$")
_CAPTION = 100  # characters; a picture with no more than this beside it was not read


def read_pdf(file: BinaryIO, on_progress: Progress | None) -> Content:
    pages = extract_pages(file, on_progress)
    sizes: Counter[float] = Counter()
    for span in (span for page in pages for line in page.lines for span in line):
        sizes[span.size] += len(span.text)
    # Only running text sets the body's size, where there is any: tables are often set smaller.
    prose: Counter[float] = Counter()
    for line in (line for page in pages for line in page.lines if len(line[0].text) > 70):
        prose[line[0].size] += len(line[0].text)
    body_size = max(max(found, key=found.__getitem__, default=1) for found in (sizes, prose))
    drop_margins(pages, body_size)
    unread = tuple(
        page.number
        for page in pages
        if page.pictured and sum(len(text_of(line)) for line in page.lines) < _CAPTION
    )
    if len(unread) == len(pages) and all(len(page.lines) < 2 for page in pages):
        return Content([], pages=len(pages))  # all that there is to read is a scanner's stamp
    return Content(_Reader(pages, body_size).read(), pages=len(pages), unread_pages=unread)


class _Reader:
    def __init__(self, pages: list[Page], body_size: float) -> None:
        self.pages, self.body_size = pages, body_size
        self.joiner = Joiner(span.text for page in pages for line in page.lines for span in line)
        self.blocks: list[Block] = []
        self.header: list[str] = []  # of the table that was read last, if nothing came after it
        self.marked = False  # that header was set in bold
        self.unfinished = False  # the last block is a paragraph that stops in mid-sentence

    def read(self) -> list[Block]:
        for page in self.pages:
            lines = [line for line in page.lines if not _is_contents_entry(line, len(self.pages))]
            for region in reading_order(lines):
                self._region(region, page.number)
        return self.blocks

    def _region(self, lines: list[Line], page: int) -> None:
        start = index = 0
        while index < len(lines):
            length = table_length(lines, index)
            if length > 1 or (length and index == 0 and len(lines[0]) == len(self.header)):
                top = max(start, index - lines_above(lines, index))
                self._prose(lines[start:top], page, at_top=start == 0)
                self._table(lines[top : index + length], page, at_top=top == 0)
                start = index = index + length
            else:
                index += 1
        self._prose(lines[start:], page, at_top=start == 0)

    def _table(self, lines: list[Line], page: int, *, at_top: bool) -> None:
        rows = table_rows(lines, self.joiner)
        marked = all(span.bold for span in lines[0]) and not lines[-1][-1].bold
        if at_top and not marked and len(rows[0]) == len(self.header):
            rows = rows if rows[0] == self.header else [self.header, *rows]
            texts = list(table_lines(rows, marked_header=self.marked))
            # Without names, the borrowed row is data, and its own page has it already.
            texts = texts[1:] if len(texts) == len(rows) else texts
        else:
            self.header, self.marked = rows[0], marked
            texts = list(table_lines(rows, marked_header=marked))
        self.blocks += [Block(text, page=page) for text in texts]
        self.unfinished = False

    def _prose(self, lines: list[Line], page: int, *, at_top: bool) -> None:
        for paragraph in _paragraphs(lines):
            text = reduce(self.joiner.join, map(text_of, paragraph))
            bold = all(span.bold for line in paragraph for span in line)
            level = apparent_level(text, bold=bold, scale=paragraph[0][0].size / self.body_size)
            if at_top and self.unfinished and level is None and not LIST_ITEM.match(text):
                text = self._finish_sentence(text)
            if text:
                self.blocks.append(Block(text, level, page))
            last = self.blocks[-1]
            self.unfinished = level is None and len(last.text) > 40 and not ends_sentence(last.text)
            self.header, at_top = [], False

    def _finish_sentence(self, text: str) -> str:
        """Moves a sentence's end to the column or page where it began, and gives the rest."""
        end, *rest = sentences(text)
        last = self.blocks[-1]
        if len(last.text) > 20_000:  # a listing with no full stops, which would never end
            return text
        self.blocks[-1] = replace(last, text=self.joiner.join(last.text, end))
        return " ".join(rest)


def _is_contents_entry(line: Line, pages: int) -> bool:
    """Such a line matches every question, and answers none. A menu's dots lead to a price."""
    text = text_of(line)
    if pages < 5 or not _CONTENTS_ENTRY.search(text[-30:]):
        return False
    return int(re.findall(r"\d+", text)[-1]) <= pages


def _paragraphs(lines: list[Line]) -> Iterator[list[Line]]:
    if not lines:
        return
    steps = sorted(below[0].y - above[0].y for above, below in pairwise(lines))
    leading = median_low(steps[: len(steps) // 2 + 1] or [0])
    right = max(line[-1].right for line in lines)
    paragraph = [lines[0]]
    for above, line in pairwise(lines):
        if _begins_paragraph(above, line, leading, right):
            yield paragraph
            paragraph = []
        paragraph.append(line)
    yield paragraph


def _begins_paragraph(above: Line, line: Line, leading: float, right: float) -> bool:
    before, first = above[-1], line[0]
    if abs(before.size - first.size) > 0.1 * first.size:
        return True
    finished = ends_sentence(before.text) or before.text.endswith((":", ";"))
    word = first.text.split()[0]
    had_room = right - before.right > (len(word) + 2) * first.size * 0.6
    if LIST_ITEM.match(first.text) and (finished or had_room or first.text[0] == "•"):
        return True
    if first.text[0].islower() and not finished:
        return False
    if first.y - before.y > max(leading * 1.25, first.size * 1.5):
        return True
    if before.bold and first.bold and not finished and first.size > 12:
        return False  # a long heading
    return had_room or before.text.endswith("?") or (before.bold != first.bold and finished)
