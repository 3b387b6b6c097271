"""Cuts a document along its headings into passages of a size that suits retrieval."""

import math
import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

from agents.knowledge.reading.blocks import LONGEST_HEADING, Block
from agents.knowledge.reading.limits import check_length
from agents.knowledge.reading.sentences import sentences

SHORT, LONG = 500, 900
LONGEST_SENTENCE = 2_000
_DEEPEST_PATH = 4


@dataclass(frozen=True, slots=True)
class Passage:
    heading: str  # the path, as "Payment › Late fees"; empty before the first heading
    text: str
    page: int | None


def cut(blocks: Iterable[Block]) -> list[Passage]:
    sections = groupby(_under_headings(blocks), key=lambda line: (line.heading, line.page))
    return [
        Passage(heading, text, page)
        for (heading, page), lines in sections
        for text in _pack(line.text for line in lines)
    ]


def _under_headings(blocks: Iterable[Block]) -> Iterator[Passage]:
    path: list[tuple[float, Block]] = []
    bare = False  # the last heading has nothing under it yet
    length = 0

    def placed(block: Block) -> Passage:
        heading = " › ".join(parent.text for _, parent in path[-_DEEPEST_PATH:])
        return Passage(heading, block.text, block.page)

    for block in blocks:
        if not block.text:
            continue
        check_length(length := length + len(block.text))
        level = _level(block)
        if level is None:
            bare = False
            yield placed(block)
            continue
        if bare and path[-1][0] >= level:
            # A line in bold may be a statement. Kept as text, it can still be found.
            yield placed(path.pop()[1])
        while path and path[-1][0] >= level:
            path.pop()
        path.append((level, block))
        bare = True
    if bare:
        yield placed(path.pop()[1])


def _level(block: Block) -> float | None:
    if len(block.text) > LONGEST_HEADING:
        return None
    if block.level is None and block.text.endswith("?") and len(sentences(block.text)) == 1:
        return math.inf  # a question heads its answer, however long that is
    return block.level


def _pack(paragraphs: Iterable[str]) -> Iterator[str]:
    text = ""
    for paragraph in paragraphs:
        if len(text) >= SHORT and len(text) + len(paragraph) >= LONG and not _leads_on(text):
            yield text
            text = ""
        # Even shares, so that a long paragraph does not leave a scrap at its end.
        total = len(text) + len(paragraph)
        share = total / math.ceil(total / LONG)
        separator = "\n"
        for piece in _pieces(paragraph):
            size = len(text) + len(piece)
            full = size >= LONG or (len(text) >= SHORT and size - len(piece) / 2 > share)
            if text and full and (size > LONGEST_SENTENCE or not _leads_on(text)):
                yield text
                text = ""
            text = f"{text}{separator}{piece}" if text else piece
            separator = " "
    if text:
        yield text


def _pieces(paragraph: str) -> Iterator[str]:
    """What is never cut: a short paragraph or a table's row, and otherwise a sentence."""
    for piece in [paragraph] if len(paragraph) <= LONG else sentences(paragraph):
        if len(piece) <= LONGEST_SENTENCE:
            yield piece
            continue
        step = 50 * LONG  # textwrap is quadratic on a run with no spaces
        for start in range(0, len(piece), step):
            yield from textwrap.wrap(piece[start : start + step], LONG, break_on_hyphens=False)


def _leads_on(text: str) -> bool:
    return text.endswith(("?", ":"))
