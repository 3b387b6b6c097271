"""Text files, whose structure is only in their lines."""

import re
from collections.abc import Iterator
from itertools import groupby

from agents.knowledge.reading.blocks import LIST_ITEM, Block, Content, apparent_level, clean
from agents.knowledge.reading.limits import check_length
from agents.knowledge.reading.sentences import ends_sentence
from agents.knowledge.reading.tables import table_lines

_UNDERLINE = re.compile(r"[=_*-]{3,}")
_HASHES = re.compile(r"(#{1,6}) (.+)")
_WRAPPED_WIDTHS = range(55, 130)


def read_plain(text: str) -> Content:
    check_length(len(text))
    return Content(_blocks(text))


def _blocks(text: str) -> Iterator[Block]:
    for tabbed, group in groupby(text.splitlines(), key=_has_cells):
        lines = list(group)
        if tabbed and len(lines) > 1:
            rows = [[clean(cell) for cell in line.split("\t")] for line in lines]
            yield from map(Block, table_lines(rows))
        else:
            yield from _prose([clean(line) for line in lines])


def _has_cells(line: str) -> bool:
    return "\t" in line.strip() and not LIST_ITEM.match(line.strip())


def _prose(lines: list[str]) -> Iterator[Block]:
    paragraph: list[str] = []
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        if not line or _UNDERLINE.fullmatch(line):
            continue
        if not paragraph and (heading := _heading(line, following)):
            yield heading
            continue
        paragraph.append(line)
        if not _wraps(line, following):
            yield Block(" ".join(paragraph))
            paragraph = []


def _heading(line: str, following: str) -> Block | None:
    if hashes := _HASHES.fullmatch(line):
        return Block(hashes[2], len(hashes[1]))
    if _UNDERLINE.fullmatch(following) and not ends_sentence(line):
        return Block(line, 1 if following[0] == "=" else 2)
    level = None if following[:1].islower() else apparent_level(line)
    return Block(line, level) if level else None


def _wraps(line: str, following: str) -> bool:
    if not following or LIST_ITEM.match(following) or _UNDERLINE.fullmatch(following):
        return False
    return not ends_sentence(line) and (following[0].islower() or len(line) in _WRAPPED_WIDTHS)
