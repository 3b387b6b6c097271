"""Reminders by e-mail: one message that lists everyone who is waiting."""

import uuid
from datetime import datetime

from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.utils import translation
from django.utils.translation import ngettext

from core import outbox
from core.models import Company, Job
from handoff.notifications import mail
from handoff.notifications.notices import customer_of, link_to, waiting_sessions

JOB = "notification.digest"
EMAIL_JOB = "notification.digest_email"
LISTED = 50


def queue_if_due(company: Company, now: datetime) -> None:
    overdue = waiting_sessions().filter(reminded_at__gte=F("waiting_since"))
    if not mail.recipients().exists() or not overdue.exists():
        return
    last = _latest()
    if last and company.schedule.open_seconds(last.created_at, now) < company.renotify_seconds:
        return
    with transaction.atomic():
        # Keyed by its predecessor, so that overlapping ticks ask for the same one.
        outbox.enqueue(JOB, key=f"{JOB}:after:{last.pk if last else 0}", digest_id=uuid.uuid4().hex)


def fan_out(digest_id: str) -> None:
    mail.queue_for_each(EMAIL_JOB, digest_id, digest_id=digest_id)


def deliver(user_id: int, digest_id: str) -> None:
    latest, count = _latest(), waiting_sessions().count()
    if not count or (latest and latest.payload["digest_id"] != digest_id):
        return  # nobody is left, or a newer digest replaces this one
    longest = waiting_sessions().select_related("contact").order_by("waiting_since")[:LISTED]
    with translation.override(settings.LANGUAGE_CODE):
        headline = ngettext(
            "%(count)d conversation is waiting for a person",
            "%(count)d conversations are waiting for a person",
            count,
        ) % {"count": count}
        rows = [{"session": s, "customer": customer_of(s), "link": link_to(s)} for s in longest]
    context = {
        "headline": headline,
        "rows": rows,
        "unlisted": max(count - LISTED, 0),
        "inbox": f"{settings.PUBLIC_URL}/inbox/",
    }
    mail.send(user_id, digest_id, headline, "email/digest.txt", context)


def _latest() -> Job | None:
    return Job.objects.filter(kind=JOB).order_by("-pk").first()
