"""A page's text as it was placed."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Span:
    """Words on one line with no wide gap between them. Lengths are in points."""

    text: str
    left: float
    right: float
    y: float  # of the baseline, from the top of the page
    size: float
    bold: bool
    order: int  # in which the file draws it


Line = list[Span]


@dataclass
class Page:
    number: int
    height: float
    lines: list[Line]
    pictured: bool  # what it shows is mostly not text


def into_lines(spans: Iterable[Span]) -> list[Line]:
    lines: list[Line] = []
    for span in sorted(spans, key=lambda span: span.y):
        if lines and span.y - lines[-1][0].y < 0.4 * min(span.size, lines[-1][0].size):
            lines[-1].append(span)
        else:
            lines.append([span])
    return [sorted(line, key=lambda span: span.left) for line in lines]


def text_of(line: Line) -> str:
    return " ".join(span.text for span in line)
