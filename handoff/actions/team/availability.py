"""Who is there to take conversations in turn."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from core import outbox
from core.models import User
from handoff.models import Availability

REPORT_SECONDS = 10  # how often an open inbox says that it is there
STILL_OPEN = timedelta(seconds=2.5 * REPORT_SECONDS)
LAPSE = timedelta(seconds=90)  # a browser lets a hidden tab report only once a minute


def present(now: datetime) -> QuerySet[Availability]:
    return Availability.objects.filter(available=True).exclude(_gone(now))


def is_available(user: User) -> bool:
    return present(timezone.now()).filter(user=user).exists()


@transaction.atomic
def set_available(user: User, available: bool) -> None:
    now = timezone.now()
    row = _lock(user, now)
    if row.seen_at and row.seen_at < now - STILL_OPEN and not row.available:
        row.seen_at = None  # an inbox of the past: this does not depend on it
    if available and not row.available:
        row.in_line_since = now
    row.available = available
    row.save()
    if available:
        outbox.emit("operator.available")


@transaction.atomic
def note_open_inbox(user: User) -> bool:
    """From now on their availability lasts only while an inbox reports. Returns it."""
    now = timezone.now()
    row = _lock(user, now)
    row.seen_at = now
    row.save()
    return row.available


def withdraw(user: User) -> None:
    Availability.objects.filter(user=user).update(available=False, seen_at=None)


def lapse(now: datetime) -> None:
    """So that a reactivated account starts off. `present` does not wait for this."""
    gone = Availability.objects.filter(_gone(now), available=True)
    for pk in list(gone.values_list("pk", flat=True)):  # one lock at a time, so no deadlock
        gone.filter(pk=pk).update(available=False, seen_at=None)


def _gone(now: datetime) -> Q:
    return Q(seen_at__lte=now - LAPSE) | Q(user__in=User.objects.filter(is_active=False))


def _lock(user: User, now: datetime) -> Availability:
    row = Availability.objects.select_for_update().get_or_create(user=user)[0]
    if row.seen_at and row.seen_at <= now - LAPSE:
        row.available, row.seen_at = False, None
    return row
