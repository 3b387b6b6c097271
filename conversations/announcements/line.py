"""Each number's line of announcements. Only the first few have a job; the rest wait as rows.

So a thousand of them fill neither the broker nor the threads that replies need, and the time
allowed for retries starts only when one's turn has come.
"""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Count, Max, QuerySet

from conversations.models import Announcement, Message, Number
from conversations.outgoing import UNFINISHED
from conversations.send import pacing
from core import outbox
from core.models import Job
from core.work.ticks import for_each

JOB = "whatsapp.announce"
AT_ONCE = 4
# Meta allows a number 80 messages a second, or 20 beside the phone app: replies keep half of that.
# WhatsApp publishes no limit for a number behind Evolution, and bans those that flood.
INTERVALS: dict[str, timedelta] = {
    Number.Provider.CLOUD: timedelta(milliseconds=100),
    Number.Provider.EVOLUTION: timedelta(milliseconds=500),
}
# To one customer: Meta's steady rate, which leaves most of its burst to replies.
PAIR_BURST = 10
PAIR_PERIOD = PAIR_BURST * pacing.INTERVAL


def move(number_id: int, now: datetime) -> None:
    """Give the free places to those who are next. Call it without any contact's lock."""
    if _leaving(number_id).count() >= AT_ONCE:
        return
    with transaction.atomic():
        number = Number.objects.select_for_update(no_key=True).get(pk=number_id)
        for _place in range(AT_ONCE - _leaving(number_id).count()):
            if not (announcement := _next(number_id, now)):
                return
            announcement.leaves_at = _next_slot(number, now)
            Announcement.objects.filter(pk=announcement.pk).update(leaves_at=announcement.leaves_at)
            _enqueue(announcement, (announcement.leaves_at - now).total_seconds())


def move_all(now: datetime) -> None:
    """Covers a crash between two steps, and a customer whose quota has come back."""
    unfinished = Announcement.objects.filter(message__status__in=UNFINISHED)
    for_each(unfinished.values_list("number", flat=True).distinct(), lambda pk: _revive(pk, now))


def _revive(number_id: int, now: datetime) -> None:
    """A worker that outlived its lease can put a message back after its job has ended."""
    jobs = Job.objects.filter(kind=JOB, status=Job.Status.PENDING)
    with transaction.atomic():
        Number.objects.select_for_update(no_key=True).get(pk=number_id)
        for announcement in _leaving(number_id).filter(message__status=Message.Status.QUEUED):
            if not jobs.filter(payload__message_id=announcement.message_id).exists():
                _enqueue(announcement, 0)
    move(number_id, now)


def _leaving(number_id: int) -> QuerySet[Announcement]:
    return Announcement.objects.filter(
        number=number_id, leaves_at__isnull=False, message__status__in=UNFINISHED
    )


def _next(number_id: int, now: datetime) -> Announcement | None:
    """One at a time for each customer, so that they read them in order."""
    line = Announcement.objects.filter(number=number_id)
    recent = line.filter(leaves_at__gt=now - PAIR_PERIOD).values("message__contact")
    spent = recent.annotate(sent=Count("*")).filter(sent__gte=PAIR_BURST)
    return (
        line.filter(leaves_at=None, message__status=Message.Status.QUEUED)
        .exclude(message__contact__in=_leaving(number_id).values("message__contact"))
        .exclude(message__contact__in=spent.values("message__contact"))
        .order_by("pk")
        .first()
    )


def _next_slot(number: Number, now: datetime) -> datetime:
    interval = INTERVALS[number.provider]
    booked = Announcement.objects.filter(number=number, leaves_at__gt=now - interval)
    last: datetime | None = booked.aggregate(last=Max("leaves_at"))["last"]
    return last + interval if last else now


def _enqueue(announcement: Announcement, delay: float) -> None:
    provider = f"announcements:{announcement.number_id}"  # a share of threads apart from replies'
    outbox.enqueue(JOB, provider=provider, delay=delay, message_id=announcement.message_id)
