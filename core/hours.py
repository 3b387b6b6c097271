"""Business hours. Pure: the time is always an argument."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from functools import cache
from itertools import pairwise
from typing import Any
from zoneinfo import ZoneInfo

WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
WEEKDAYS_PT = (
    "segunda-feira", "terça-feira", "quarta-feira", "quinta-feira", "sexta-feira",
    "sábado", "domingo",
)  # fmt: skip
NATIONAL = ("national", "nacional", "nacionais", "feriados nacionais")
_SPAN = re.compile(r"\s*(\d{1,2}):([0-5]\d)\s*[-–]\s*(\d{1,2}):([0-5]\d)\s*")
_DAY = timedelta(days=1)

Span = tuple[timedelta, timedelta]  # since midnight


def parse_spans(text: str) -> tuple[Span, ...]:
    """Read "08:00-12:00, 13:00-17:00". The last span may pass midnight. Raises ValueError."""
    spans = []
    for part in filter(str.strip, text.split(",")):
        if not (match := _SPAN.fullmatch(part)):
            raise ValueError(part)
        h1, m1, h2, m2 = map(int, match.groups())
        opens, closes = timedelta(hours=h1, minutes=m1), timedelta(hours=h2, minutes=m2)
        if max(opens, closes) > _DAY:
            raise ValueError(text)
        spans.append((opens, closes + _DAY if closes < opens else closes))
    if any(a > b for a, b in pairwise(edge for span in spans for edge in span)):
        raise ValueError(text)
    return tuple(spans)


def parse_holidays(values: Any) -> frozenset[date]:
    return frozenset(_date(value) for value in values if not _is_national(value))


def _is_national(value: str) -> bool:
    return str(value).lower() in NATIONAL


def _date(text: str) -> date:
    """2027-12-25 or, with the day first as in Brazil, 25/12/2027."""
    if match := re.fullmatch(r"(\d\d?)[/.-](\d\d?)[/.-](\d{4})", text):
        return date(*map(int, reversed(match.groups())))
    return date.fromisoformat(text)


@cache
def _national_holidays(year: int) -> frozenset[date]:
    import holidays  # slow to import, and most companies list their own dates

    return frozenset(holidays.country_holidays("BR", years=year))


@dataclass(frozen=True)
class Schedule:
    week: tuple[tuple[Span, ...], ...]  # Monday first; no span on any day means always open
    holidays: frozenset[date]
    national: bool
    zone: ZoneInfo

    @classmethod
    def parse(cls, hours: Mapping[str, str], holidays: list[str], zone: str) -> "Schedule":
        week = tuple(parse_spans(hours.get(day, "")) for day in WEEKDAYS)
        if not any(week):
            week = (parse_spans("00:00-24:00"),) * 7
        national = any(map(_is_national, holidays))
        return cls(week, parse_holidays(holidays), national, ZoneInfo(zone))

    def is_open(self, now: datetime) -> bool:
        return self.next_opening(now) == now

    def next_opening(self, now: datetime) -> datetime | None:
        """`now` while open. None if nothing opens within a year."""
        return next((start for start, _ in self._spans(now, now + timedelta(days=366))), None)

    def open_seconds(self, start: datetime, end: datetime) -> float:
        return sum((closes - opens).total_seconds() for opens, closes in self._spans(start, end))

    def _spans(self, start: datetime, end: datetime) -> Iterator[tuple[datetime, datetime]]:
        day = start.astimezone(self.zone).date() - _DAY  # last night's span may still be open
        while (midnight := datetime.combine(day, time(), self.zone)) < end:
            for opens, closes in () if self._is_holiday(day) else self.week[day.weekday()]:
                first, last = max(midnight + opens, start), min(midnight + closes, end)
                if first < last:
                    yield first, last
                    start = last  # a night may overlap the next morning
            day += _DAY

    def _is_holiday(self, day: date) -> bool:
        return day in self.holidays or (self.national and day in _national_holidays(day.year))
