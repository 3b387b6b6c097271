"""Drops running headers, footers and page numbers."""

import re
from collections import Counter
from collections.abc import Iterator

from agents.knowledge.reading.pdf.page import Line, Page, text_of

_MARGIN = 0.12  # of the page's height
_MOST_LINES = 4
_PAGE_NUMBER = re.compile(r"(p[áa]g(ina|e|\.)? ?)\d+( ?(de|of|/) ?\d+)?|- ?\d+ ?-", re.IGNORECASE)


def drop_margins(pages: list[Page], body_size: float) -> None:
    seen = Counter(
        mark
        for page in pages
        for mark in {m for edge in _edges(page) for line in edge for m in _marks(line, page)}
    )

    def recurs(line: Line, page: Page) -> bool:
        text = text_of(line)
        if _PAGE_NUMBER.fullmatch(text) or text == str(page.number):
            return True
        exact, *numbered = (seen[mark] for mark in _marks(line, page))
        if line[0].size > body_size * 1.12 and line[0].y < page.height / 2:
            # A heading, unless most pages have the very same.
            return exact > max(1, len(pages) / 2)
        return max([exact, *numbered]) >= (2 if len(pages) < 4 else 3)

    for page in pages:
        dropped: list[Line] = []
        for edge in _edges(page):
            for line in edge:
                if not recurs(line, page) or _is_table_row(line, page):
                    break
                dropped.append(line)
        kept = [line for line in page.lines if line not in dropped]
        if kept or page.pictured or not any(len(text_of(line)) > 60 for line in dropped):
            page.lines = kept


def _edges(page: Page) -> tuple[list[Line], list[Line]]:
    """The lines in the top and the bottom margins, each from the edge inwards."""
    top = [line for line in page.lines[:_MOST_LINES] if line[0].y < page.height * _MARGIN]
    end = [line for line in page.lines[-_MOST_LINES:] if line[0].y > page.height * (1 - _MARGIN)]
    return top, end[::-1]


def _marks(line: Line, page: Page) -> Iterator[str]:
    """What a running line repeats: its text, but for one number that may follow the page's."""
    text = text_of(line)[:300]
    yield text
    for number in re.finditer(r"\d{1,5}", text):
        yield f"{text[: number.start()]}\0{int(number[0]) - page.number}\0{text[number.end() :]}"


def _is_table_row(line: Line, page: Page) -> bool:
    """The names of a table's columns repeat on every page too, right above its body."""
    index = page.lines.index(line)
    if len(line) < 2 or line[0].y > page.height / 2:
        return False
    if re.search(r"p[áa]g\w*\.? ?\d", text_of(line), re.IGNORECASE):
        return False
    return any(
        len(below) >= max(2, len(line) - 1) and below[0].y - line[0].y < 2.6 * line[0].size
        for below in page.lines[index + 1 : index + 3]
    )
