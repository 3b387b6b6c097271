"""The reports on how long customers wait for a first reply, and for the end."""

import statistics
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from math import ceil

from django.utils.translation import gettext as _

from backoffice.reports.attendance import Conversation, Duration
from backoffice.reports.shapes import Column, Figure, Report, Row, Unit

MINUTE, HOUR = 60, 3600


def first_reply(handed_off: Sequence[Conversation]) -> Report:
    waits = [each.first_reply for each in handed_off if each.first_reply]
    unanswered = Counter(c.is_open for c in handed_off if c.waited and not c.first_reply)
    bands = {
        _("Up to 5 min"): 5 * MINUTE,
        _("From 5 to 15 min"): 15 * MINUTE,
        _("From 15 min to 1 h"): HOUR,
        _("From 1 to 4 h"): 4 * HOUR,
        _("Over 4 h"): float("inf"),
    }
    return Report(
        _("Time to first human reply"),
        _(
            "From a conversation's first handoff, in the period, to a person's first reply, from "
            "the inbox or the company's phone. Automatic notices and API sends are no reply. Half "
            "wait no longer than the median, and nine in ten no longer than the 90th percentile. "
            "Business hours follow today's schedule and holidays. Those never answered have no "
            "time, and are counted apart. Left out: customers who had left, merged conversations, "
            "and those a person began or took from the bot."
        ),
        _("Nobody waited for a person in this period."),
        _columns(_("Wait")),
        _rows(waits, bands),
        [
            *_medians(waits),
            Figure(_("Closed with no reply"), unanswered[False]),
            *_percentiles(waits),
            Figure(_("Still with no reply"), unanswered[True]),
        ],
    )


def resolution(begun: Sequence[Conversation]) -> Report:
    times = [each.resolution for each in begun if each.resolution]
    bands = {
        _("Up to 15 min"): 15 * MINUTE,
        _("From 15 min to 1 h"): HOUR,
        _("From 1 to 4 h"): 4 * HOUR,
        _("From 4 to 24 h"): 24 * HOUR,
        _("Over 24 h"): float("inf"),
    }
    return Report(
        _("Time to resolution"),
        _(
            "From the start of a conversation that began in the period until a person closed it, "
            "across its transfers. Left out: those closed as spam or with no answer, by force or "
            "after silence, and those that the bot ended."
        ),
        "",
        _columns(_("Duration")),
        _rows(times, bands),
        [
            *_medians(times),
            Figure(_("Closed by a person"), len(times)),
            *_percentiles(times),
            Figure(_("Still open"), sum(each.is_open and each.reached_people for each in begun)),
        ]
        if times
        else [],
    )


def median(seconds: Sequence[float]) -> float | None:
    return statistics.median(seconds) if seconds else None


def _p90(seconds: Sequence[float]) -> float | None:
    """By nearest rank, so it is a time that somebody had."""
    return sorted(seconds)[ceil(len(seconds) * 9 / 10) - 1] if seconds else None


def _columns(first: str) -> list[Column]:
    return [
        Column(first, Unit.TEXT),
        Column(_("By the clock"), tone="second"),
        Column(_("In business hours"), tone="main"),
    ]


def _rows(times: Sequence[Duration], bands: dict[str, float]) -> list[Row]:
    limits = list(bands.values())
    clock = Counter(bisect_left(limits, time.clock) for time in times)
    business = Counter(bisect_left(limits, time.business) for time in times)
    return [(band, clock[n], business[n]) for n, band in enumerate(bands)]


def _medians(times: Sequence[Duration]) -> list[Figure]:
    return [
        Figure(_("Median, by the clock"), median([t.clock for t in times]), Unit.SECONDS),
        Figure(_("Median, business hours"), median([t.business for t in times]), Unit.SECONDS),
    ]


def _percentiles(times: Sequence[Duration]) -> list[Figure]:
    clock, business = [t.clock for t in times], [t.business for t in times]
    return [
        Figure(_("90th percentile, by the clock"), _p90(clock), Unit.SECONDS),
        Figure(_("90th percentile, business hours"), _p90(business), Unit.SECONDS),
    ]
