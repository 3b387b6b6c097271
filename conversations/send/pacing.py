"""Meta's limit for one number writing to one customer: a burst of 45, then one every 6 s. Pure.

Each send books 6 s of quota, so one time says it all: when the quota booked so far runs out.
"""

from datetime import datetime, timedelta

BURST = 45
INTERVAL = timedelta(seconds=6)
PAIR_LIMIT_CODE = "131056"


def seconds_to_wait(booked_until: datetime | None, now: datetime) -> float:
    if booked_until is None:
        return 0
    return max(0, (booked_until - now - (BURST - 1) * INTERVAL).total_seconds())


def book(booked_until: datetime | None, now: datetime) -> datetime:
    return max(booked_until or now, now) + INTERVAL


def seconds_after_refusal(earlier_refusals: int) -> float:
    """What Meta asks for when it refuses a send for this limit."""
    return 4.0**earlier_refusals
