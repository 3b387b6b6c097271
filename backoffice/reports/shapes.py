"""What a report is made of. The page, the chart and the CSV are all drawn from it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from django.utils.formats import date_format, number_format
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from core.text import fold

Row = tuple[Any, ...]


class Unit(Enum):
    TEXT = auto()
    DAY = auto()
    COUNT = auto()
    SHARE = auto()  # from 0 to 1
    SECONDS = auto()
    MONEY = auto()
    REAIS = auto()
    SCORE = auto()  # a mean of ratings


@dataclass(frozen=True)
class Column:
    label: StrOrPromise
    unit: Unit = Unit.COUNT
    tone: str = ""  # a column with a tone is drawn in the chart, in that colour


@dataclass(frozen=True)
class Figure:
    label: StrOrPromise
    value: Any  # None when there is nothing to measure
    unit: Unit = Unit.COUNT
    note: str = ""

    @property
    def shown(self) -> str:
        return show(self.value, self.unit)


@dataclass(frozen=True)
class Report:
    title: str
    definition: str
    empty_text: str  # without one, an empty report stays off the page
    columns: Sequence[Column]  # the first one names the row
    rows: Sequence[Row]
    figures: Sequence[Figure] = ()
    tones: Sequence[str] = ()  # a colour for each row, in place of the column's

    @property
    def is_empty(self) -> bool:
        values = [value for row in self.rows for value in row[1:]]
        return not any(values) and not any(figure.value for figure in self.figures)

    @property
    def has_chart(self) -> bool:
        return any(column.tone for column in self.columns)


def share(part: int, whole: int) -> float | None:
    return part / whole if whole else None


def ranked(counts: Counter[str]) -> list[Row]:
    """Each name with its count and its share, the commonest first."""
    whole = counts.total()
    names = sorted(counts, key=lambda name: (-counts[name], fold(name)))
    return [(name, counts[name], share(counts[name], whole)) for name in names]


def show(value: Any, unit: Unit) -> str:
    """In the reader's language."""
    if value is None:
        return "–"
    match unit:
        case Unit.DAY:
            return date_format(value, "SHORT_DATE_FORMAT")
        case Unit.COUNT:
            return _number(value, 0)
        case Unit.SHARE:
            return f"{_number(value * 100, 1)}%"
        case Unit.SECONDS:
            return _duration(round(value))
        case Unit.MONEY:
            return _number(value, 4 if value < 1 else 2)
        case Unit.REAIS | Unit.SCORE:
            return _number(value, 2)
    return str(value)


def _number(value: Any, places: int) -> str:
    return number_format(f"{value:.{places}f}", places, force_grouping=True)


def _duration(seconds: int) -> str:
    if seconds < 60:
        return f"{seconds} s"
    hours, minutes = divmod(round(seconds / 60), 60)
    if not hours:
        return f"{minutes} min"
    return f"{hours} h {minutes} min" if minutes else f"{hours} h"


def share_column() -> Column:
    return Column(_("Share"), Unit.SHARE)
