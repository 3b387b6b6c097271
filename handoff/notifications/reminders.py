"""Reminders for conversations that nobody has taken, counted in business hours."""

from datetime import UTC, datetime, timedelta
from functools import cache
from uuid import UUID

from django.db import transaction
from django.db.models.functions import Coalesce, Greatest

from agents.profile import Profile, current_profile
from handoff.notifications import digest, webhooks
from handoff.notifications.events import Event
from handoff.notifications.notices import HANDOFF_REMINDER, waiting_sessions

BATCH = 50  # claims in one transaction: few commits, and nobody waits long for the write lock

Due = tuple[UUID, datetime | None]  # a session, and the `reminded_at` that was read


def remind(now: datetime) -> None:
    profile = current_profile()
    schedules = map(profile.schedule_of, [None, *(d.id for d in profile.departments)])
    if not (opened := [schedule for schedule in schedules if schedule.is_open(now)]):
        return
    due = find_due(profile, now)
    for start in range(0, len(due), BATCH):
        claim(due[start : start + BATCH], now)
    digest.queue_if_due(opened, profile.company.renotify_seconds, now)


def find_due(profile: Profile, now: datetime) -> list[Due]:
    interval, schedule_of = profile.company.renotify_seconds, cache(profile.schedule_of)
    rows = (
        waiting_sessions()
        # A reminder from an earlier spell of waiting does not count.
        .annotate(since=Greatest(Coalesce("reminded_at", "waiting_since"), "waiting_since"))
        .filter(since__lte=now - timedelta(seconds=interval))
        .order_by("pk")  # overlapping ticks lock in the same order
        .values_list("pk", "reminded_at", "since", "department")
    )
    return [
        (pk, last)
        for pk, last, since, department in rows
        if (hours := schedule_of(department)).is_open(now)
        and hours.open_seconds(since, now) >= interval
    ]


@transaction.atomic
def claim(due: list[Due], now: datetime) -> None:
    """Of two ticks that read the same row, only one changes it, and only that one reminds."""
    claimed = [
        Event(HANDOFF_REMINDER, str(pk), now.astimezone(UTC).isoformat())
        for pk, last in due
        if waiting_sessions().filter(pk=pk, reminded_at=last).update(reminded_at=now)
    ]
    webhooks.queue(claimed)
