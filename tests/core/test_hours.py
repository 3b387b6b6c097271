from datetime import UTC, datetime

import pytest

from core.hours import WEEKDAYS, Schedule, parse_spans

ZONE = "America/Sao_Paulo"
WEEK = dict.fromkeys(WEEKDAYS[:5], "08:00-12:00, 13:00-17:00")
OFFICE = Schedule.parse(WEEK, ["national", "2026-04-23"], ZONE)


def april(moment):
    """In 2026, the 17th is a Friday and the 21st is a national holiday."""
    return datetime.fromisoformat(f"2026-04-{moment}-03:00").astimezone(UTC)


@pytest.mark.parametrize(
    ("now", "opening"),
    [
        ("17 08:00", "17 08:00"),
        ("17 16:59", "17 16:59"),
        ("17 12:00", "17 13:00"),
        ("16 22:00", "17 08:00"),
        ("17 17:00", "20 08:00"),
        ("20 18:00", "22 08:00"),
        ("23 09:00", "24 08:00"),
    ],
)
def test_it_knows_when_people_return(now, opening):
    assert OFFICE.next_opening(april(now)) == april(opening)
    assert OFFICE.is_open(april(now)) == (now == opening)


def test_it_counts_only_open_time():
    assert OFFICE.open_seconds(april("17 11:00"), april("22 08:30")) == 13.5 * 3600
    assert OFFICE.open_seconds(april("17 11:00"), april("17 10:00")) == 0


def test_it_is_always_open_without_hours():
    always = Schedule.parse({}, [], ZONE)
    assert always.open_seconds(april("17 11:00"), april("22 11:00")) == 5 * 86400


@pytest.mark.parametrize(
    "text",
    [
        "8h-12h",
        "22:00-02:00, 08:00-12:00",
        "08:00-25:00",
        "08:60-09:00",
        "08:00-12:00, 11:00-13:00",
    ],
)
def test_it_refuses_hours_that_make_no_sense(text):
    with pytest.raises(ValueError, match=text):
        parse_spans(text)
