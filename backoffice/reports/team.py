"""The reports on people: how long customers wait for one, and who does the work."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from math import ceil
from statistics import median
from typing import Any

from django.db.models import Count, Exists, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from backoffice.reports.journeys import Cause, moves
from backoffice.reports.period import Period
from backoffice.reports.shapes import Column, Figure, Report, Unit
from conversations.models import Message, Session, Transition
from conversations.states import TERMINAL_STATES, State
from core.hours import Schedule
from core.models import User
from handoff.models import Note
from sac.models import Draft

BAND_LIMITS = (5 * 60, 15 * 60, 3600, 4 * 3600)
BANDS = (
    gettext_lazy("Up to 5 min"),
    gettext_lazy("From 5 to 15 min"),
    gettext_lazy("From 15 min to 1 h"),
    gettext_lazy("From 1 to 4 h"),
    gettext_lazy("Over 4 h"),
)
NOBODY_WAITS = (Cause.IDLE, Cause.PHONE, Cause.OPERATOR)


def first_reply(period: Period, schedule: Schedule) -> Report:
    queued = Session.objects.filter(
        period.covers("handed_off_at"),
        ~Exists(moves(target=State.HANDOFF_PENDING, cause__in=NOBODY_WAITS)),
        ~Exists(moves(cause=Cause.MERGED)),
    )
    clock, business, never, waiting = [], [], 0, 0
    for asked, answered, state in queued.values_list("handed_off_at", "first_reply_at", "state"):
        if asked and answered:
            clock.append(max(0.0, (answered - asked).total_seconds()))
            business.append(schedule.open_seconds(asked, answered))
        elif state in TERMINAL_STATES:
            never += 1
        else:
            waiting += 1
    by_clock, by_business = _bands(clock), _bands(business)
    return Report(
        _("Time to first human reply"),
        _(
            "From a handoff in the period to a person's first reply, from the inbox or the "
            "company's phone. Half wait no longer than the median, and nine in ten no longer "
            "than the 90th percentile. Business hours follow today's schedule and holidays. "
            "Those never answered have no time, and are counted apart. Left out: customers who "
            "had left, merged conversations, and those a person began or took from the bot."
        ),
        _("Nobody waited for a person in this period."),
        [
            Column(_("Wait"), Unit.TEXT),
            Column(_("By the clock"), tone="second"),
            Column(_("In business hours"), tone="main"),
        ],
        [(band, by_clock[n], by_business[n]) for n, band in enumerate(BANDS)],
        [
            Figure(_("Median, by the clock"), _median(clock), Unit.SECONDS),
            Figure(_("Median, business hours"), _median(business), Unit.SECONDS),
            Figure(_("Closed with no reply"), never),
            Figure(_("90th percentile, by the clock"), _p90(clock), Unit.SECONDS),
            Figure(_("90th percentile, business hours"), _p90(business), Unit.SECONDS),
            Figure(_("Still with no reply"), waiting),
        ],
    )


def operators(period: Period) -> Report:
    acts = Transition.objects.filter(period.covers("at"), cause=Cause.OPERATOR)
    transfers = Note.objects.filter(period.covers("created_at"), kind=Note.Kind.TRANSFER)
    replies = Message.objects.filter(period.covers("created_at"), author=Message.Author.OPERATOR)
    unsent = (Message.Status.FAILED, Message.Status.CANCELLED)
    drafts = Draft.objects.filter(period.covers("decided_at"), status=Draft.Status.SENT)
    counts = [
        _per_user(acts.filter(target=State.HUMAN), "user") + _per_user(transfers, "recipient"),
        _per_user(replies.exclude(status__in=unsent), "operator"),
        _per_user(acts.filter(target=State.CLOSED), "user"),
        _per_user(drafts, "decided_by"),
    ]
    rows = [(str(user), *(count[user.pk] for count in counts)) for user in User.objects.all()]
    return Report(
        _("Load per operator"),
        _(
            "What each person did in the period: conversations taken over or received by "
            "transfer, WhatsApp replies (except failed and cancelled ones), conversations "
            "closed, and Mercado Livre drafts sent. Replies from the company's phone belong to "
            "nobody."
        ),
        _("No operator worked on a conversation in this period."),
        [
            Column(_("Operator"), Unit.TEXT),
            Column(_("Conversations taken"), tone="main"),
            Column(_("Replies written")),
            Column(_("Conversations closed")),
            Column(_("Drafts sent"), tone="second"),
        ],
        sorted((row for row in rows if any(row[1:])), key=lambda row: (-row[1], row[0])),
    )


def _per_user(rows: QuerySet[Any], field: str) -> Counter[int]:
    return Counter(dict(rows.order_by().values_list(field).annotate(Count("pk"))))


def _bands(waits: Sequence[float]) -> Counter[int]:
    return Counter(bisect_left(BAND_LIMITS, wait) for wait in waits)


def _median(waits: Sequence[float]) -> float | None:
    return median(waits) if waits else None


def _p90(waits: Sequence[float]) -> float | None:
    """By nearest rank, so it is a wait that somebody had."""
    return sorted(waits)[ceil(len(waits) * 9 / 10) - 1] if waits else None
