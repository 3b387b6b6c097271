"""Puts a page that is set in columns into reading order."""

from collections import Counter
from itertools import chain, groupby
from statistics import fmean

from agents.knowledge.reading.pdf.page import Line, Span, into_lines

_NARROWEST = 80  # points


def reading_order(lines: list[Line]) -> list[list[Line]]:
    """Regions, each to be read from top to bottom."""
    if not lines:
        return []
    margin = min(line[0].left for line in lines)
    edges = Counter(round(span.left) for line in lines for span in line)
    common = [edge for edge, count in edges.most_common(8) if count > 1]
    for edge in sorted(edge for edge in common if edge > margin + _NARROWEST):
        if regions := _split_at(edge - 2, lines):
            return regions
    return [lines]


def _split_at(gutter: float, lines: list[Line]) -> list[list[Line]]:
    def crosses(line: Line) -> bool:
        return any(span.left < gutter < span.right for span in line)

    regions: list[list[Line]] = []
    whole: list[Line] = []
    for crossing, group in groupby(lines, key=crosses):
        band = list(group)
        parts = [] if crossing else _columns([span for line in band for span in line], gutter)
        if not parts:
            whole += band
            continue
        before, left, right, after = map(into_lines, parts)
        for part in (whole + before, left, right):
            regions += reading_order(part)
        whole = after
    return regions + reading_order(whole) if regions else []


def _columns(spans: list[Span], gutter: float) -> list[list[Span]]:
    """What comes before, the two columns and what comes after; nothing for a table's sides."""
    drawn = sorted(spans, key=lambda span: span.order)
    runs = [list(run) for _, run in groupby(drawn, key=lambda span: span.left < gutter)]
    if len(runs) < 2:
        return []
    # A column is drawn whole, where a table goes from one side to the other with each row.
    index = max(range(len(runs) - 1), key=lambda i: min(len(runs[i]), len(runs[i + 1])))
    left, right = sorted(runs[index : index + 2], key=lambda run: run[0].left)
    depth = min(len(into_lines(left)), len(into_lines(right)))
    dominant = len(left) + len(right) > 0.5 * len(spans)
    if depth >= 7 or (depth >= 4 and dominant) or (depth >= 2 and len(runs) <= 3):
        tables = all(len(into_lines(side)) < len(side) for side in (left, right))
        if tables or (_is_wordy(left) and _is_wordy(right)):
            return [list(chain(*runs[:index])), left, right, list(chain(*runs[index + 2 :]))]
    # Some programs draw line by line across the page. Sentences still run on to the next line.
    left = [span for span in spans if span.left < gutter]
    right = [span for span in spans if span.left >= gutter]
    alternating = len(runs) > max(3, 1.5 * min(len(left), len(right)))
    if alternating and all(_is_wordy(side) and _runs_on(side) for side in (left, right)):
        return [[], left, right, []]
    return []


def _is_wordy(spans: list[Span]) -> bool:
    return fmean(len(span.text.split()) for span in spans) >= 2.5


def _runs_on(spans: list[Span]) -> bool:
    return fmean(span.text[0].islower() for span in spans) >= 0.5
