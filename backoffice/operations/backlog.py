"""The work that waits or has failed. Each query follows an index, and each count has a ceiling."""

from datetime import datetime
from typing import Any

from django.db.models import QuerySet

from conversations.models import Contact, Message, WebhookItem
from core.models import Job

COUNT_LIMIT = 10_000

Rows = QuerySet[Any]


def queues(now: datetime) -> dict[str, tuple[Rows, str]]:
    """The work that was due by `now`, oldest first, with the field that says since when."""
    unsent = Message.objects.filter(status__in=[Message.Status.QUEUED, Message.Status.SENDING])
    waiting: dict[str, tuple[Rows, str]] = {
        "webhook_items": (WebhookItem.objects.filter(status="pending"), "received_at"),
        "turns": (Contact.objects.all(), "turn_due_at"),
        "sends": (unsent.exclude(session=None), "status_at"),  # announcements wait by design
        "jobs": (Job.objects.filter(status=Job.Status.PENDING), "run_at"),
    }
    return {
        name: (rows.filter(**{f"{since}__lte": now}).order_by(since), since)
        for name, (rows, since) in waiting.items()
    }


def failed_jobs() -> QuerySet[Job]:
    return Job.objects.filter(status=Job.Status.FAILED).order_by("-run_at")


def retrying_jobs() -> QuerySet[Job]:
    return Job.objects.filter(status=Job.Status.PENDING).exclude(error="").order_by("run_at")


def failed_items() -> QuerySet[WebhookItem]:
    return (
        WebhookItem.objects.filter(status=WebhookItem.Status.FAILED).defer("body").order_by("-id")
    )


def troubled_sends() -> QuerySet[Message]:
    """Those in doubt or undelivered that nobody has dealt with yet."""
    troubled = Message.objects.filter(status__in=[Message.Status.UNKNOWN, Message.Status.FAILED])
    flagged = troubled.filter(needs_attention=True)
    awaited = troubled.filter(status=Message.Status.UNKNOWN, escalated=False)
    return (flagged | awaited).order_by("-status_at")


def count(rows: Rows) -> int:
    return rows.order_by().values("pk")[:COUNT_LIMIT].count()
