"""Reminders by e-mail: one message that lists everyone who is waiting."""

import uuid
from collections.abc import Sequence
from datetime import datetime

from django.conf import settings
from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone, translation
from django.utils.translation import ngettext

from agents.profile import current_profile
from conversations.models import Session
from core import outbox
from core.hours import Schedule
from core.models import Job
from handoff import access
from handoff.notifications import mail
from handoff.notifications.notices import waiting_sessions
from handoff.notifications.subjects import link_to, name_of

JOB = "notification.digest"
EMAIL_JOB = "notification.digest_email"
LISTED = 50


def queue_if_due(opened: Sequence[Schedule], interval: int, now: datetime) -> None:
    """`opened` are the hours of the company and of its departments that are open now."""
    overdue = waiting_sessions().filter(reminded_at__gte=F("waiting_since"))
    if not mail.recipients().exists() or not overdue.exists():
        return
    last = _latest()
    if last and all(hours.open_seconds(last.created_at, now) < interval for hours in opened):
        return
    with transaction.atomic():
        # Keyed by its predecessor, so that overlapping ticks ask for the same one.
        outbox.enqueue(JOB, key=f"{JOB}:after:{last.pk if last else 0}", digest_id=uuid.uuid4().hex)


def fan_out(digest_id: str) -> None:
    mail.queue_for_each(EMAIL_JOB, digest_id, mail.recipients(), digest_id=digest_id)


def deliver(user_id: int, digest_id: str) -> None:
    if not (user := mail.recipient(user_id)):
        return
    waiting = waiting_sessions() & access.sessions(user)
    waiting = _during_hours(waiting, timezone.now())
    latest, count = _latest(), waiting.count()
    if not count or (latest and latest.payload["digest_id"] != digest_id):
        return  # nobody is left, or a newer digest replaces this one
    longest = waiting.select_related("contact").order_by("waiting_since")[:LISTED]
    with translation.override(settings.LANGUAGE_CODE):
        headline = ngettext(
            "%(count)d conversation is waiting for a person",
            "%(count)d conversations are waiting for a person",
            count,
        ) % {"count": count}
        rows = [{"session": s, "customer": name_of(s.contact), "link": link_to(s)} for s in longest]
    context = {
        "headline": headline,
        "rows": rows,
        "unlisted": max(count - LISTED, 0),
        "inbox": f"{settings.PUBLIC_URL}/inbox/",
    }
    mail.send(user, digest_id, headline, "email/digest.txt", context)


def _during_hours(waiting: QuerySet[Session], now: datetime) -> QuerySet[Session]:
    """One department's hours must not wake the people of another."""
    profile = current_profile()
    if not (own := {d.id: d.schedule for d in profile.departments if d.schedule}):
        return waiting
    shown = Q(department__in=[pk for pk, hours in own.items() if hours.is_open(now)])
    if profile.company.schedule.is_open(now):
        shown |= ~Q(department__in=list(own))
    return waiting.filter(shown)


def _latest() -> Job | None:
    return Job.objects.filter(kind=JOB).order_by("-pk").first()
