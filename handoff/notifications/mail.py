"""E-mail to the team."""

from dataclasses import asdict
from typing import Any

from django.conf import settings
from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.utils import translation

from core import mail, outbox
from core.models import User
from handoff.notifications.events import Event
from handoff.notifications.notices import describe

JOB = "notification.email"


def recipients() -> QuerySet[User]:
    if not settings.EMAIL_ENABLED:
        return User.objects.none()
    return User.objects.filter(is_active=True, notify_by_email=True).exclude(email="")


def queue(event: Event, *, role: str = "") -> None:
    queue_for_each(JOB, event.id, role=role, event=asdict(event))


def queue_for_each(kind: str, mail_id: str, /, *, role: str = "", **payload: Any) -> None:
    """One job for each person, so that a bad address costs nobody else their copy."""
    people = recipients().filter(role=role) if role else recipients()
    for user_id in people.values_list("pk", flat=True):
        key = f"{kind}:{mail_id}:{user_id}"
        outbox.enqueue(kind, provider="smtp", key=key, user_id=user_id, **payload)


def deliver(user_id: int, event: Event) -> None:
    if notice := describe(event):
        send(user_id, event.id, notice.headline, "email/notice.txt", {"notice": notice})


def send(user_id: int, mail_id: str, subject: str, template: str, context: dict[str, Any]) -> None:
    if not (user := recipients().filter(pk=user_id).first()):
        return
    with translation.override(settings.LANGUAGE_CODE):
        body = render_to_string(template, context)
    mail.send(user.email, subject, body, mail_id=f"{mail_id}.{user_id}")
