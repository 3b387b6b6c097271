"""Finds tables by how their text lines up, whether or not they are ruled."""

from itertools import takewhile

from agents.knowledge.reading.pdf.hyphens import Joiner
from agents.knowledge.reading.pdf.page import Line, Span


def table_length(lines: list[Line], start: int) -> int:
    """How many lines from `start` on form a table; 0 when none begins there."""
    first = lines[start]
    if len(first) < 2:
        return 0
    end, last_drawn = start + 1, max(span.order for span in first)
    widest = max(map(len, lines[start : start + 4]))
    for index in range(start + 1, len(lines)):
        line, span = lines[index], lines[index][0]
        gap = (span.y - lines[index - 1][0].y) / span.size
        # Running text has wide gaps too, after a full stop, but the next line runs across them.
        across = any(
            sum(_overlap(part, cell) > 0 for cell in first) > 1
            for part in line
            if len(line) == 1 or part.text.count(" ") > 3
        )
        if gap > 4 or span.size > first[0].size * 1.12 or across:
            break
        if len(line) > 1 and index > start + 1 and gap > 2.6 and len(line) > widest:
            break
        wrapped = span.order < last_drawn or (gap < 1.7 and span.left > first[0].right)
        if len(line) > 1 or wrapped:
            end, last_drawn = index + 1, max(last_drawn, *(span.order for span in line))
        elif gap > 2.6 or (span.bold and first[0].bold and gap > 2):
            break
    return end - start


def lines_above(lines: list[Line], start: int) -> int:
    """How many lines before a table's first full one are the tops of its taller cells."""
    first = lines[start][0]
    above = takewhile(
        lambda line: line[0].order > first.order and first.y - line[0].y < 4 * first.size,
        reversed(lines[:start]),
    )
    if (count := len(list(above))) or len(lines[start]) < 2:
        return count
    # Names that are centred in cells of different heights share no baseline.
    columns = lines[start]
    named: set[int] = set()
    for count, index in enumerate(range(start - 1, max(start - 6, -1), -1), 1):
        span = lines[index][0]
        too_far = lines[index + 1][0].y - span.y > 2.6 * span.size
        if too_far or sum(_overlap(span, cell) > 0 for cell in columns) != 1:
            break
        named.add(_nearest(span, columns))
        if len(named) == len(columns):
            return count + lines_above(lines, index)
    return 0


def table_rows(lines: list[Line], joiner: Joiner) -> list[list[str]]:
    columns = max(lines, key=len)
    placed = [
        (span, index if len(line) == len(columns) else _nearest(span, columns))
        for line in lines
        for index, span in enumerate(line)
    ]
    # Cells are drawn one whole after another, so a step to the left begins a row.
    placed.sort(key=lambda pair: pair[0].order)
    if sum(column == 0 for _, column in placed[: len(lines)]) == len(lines):
        placed.sort(key=lambda pair: (round(pair[0].y), pair[1]))  # unless drawn by columns
    rows: list[list[str]] = []
    previous: tuple[Span, int] | None = None
    for span, column in placed:
        if (
            previous is None
            or column < previous[1]
            or (column == previous[1] and span.y - previous[0].y > 1.6 * span.size)
        ):
            rows.append([""] * len(columns))
        rows[-1][column] = joiner.join(rows[-1][column], span.text)
        previous = span, column
    return rows


def _overlap(one: Span, other: Span) -> float:
    return min(one.right, other.right) - max(one.left, other.left)


def _nearest(span: Span, columns: Line) -> int:
    return max(range(len(columns)), key=lambda index: _overlap(span, columns[index]))
