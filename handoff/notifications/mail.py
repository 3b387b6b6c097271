"""E-mail to the team."""

from dataclasses import asdict
from typing import Any

from django.conf import settings
from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.utils import translation

from core import mail, outbox
from core.models import User
from handoff import access
from handoff.notifications.events import Event, Notice
from handoff.notifications.notices import describe

JOB = "notification.email"


def recipients() -> QuerySet[User]:
    if not settings.EMAIL_ENABLED:
        return User.objects.none()
    return User.objects.filter(is_active=True, notify_by_email=True).exclude(email="")


def recipient(user_id: int) -> User | None:
    return recipients().filter(pk=user_id).first()


def queue(event: Event, **who: object) -> None:
    """`who` narrows the recipients, as a filter on users."""
    queue_for_each(JOB, event.id, recipients().filter(**who), event=asdict(event))


def queue_for_each(kind: str, mail_id: str, people: QuerySet[User], /, **payload: Any) -> None:
    """One job for each person, so that a bad address costs nobody else their copy."""
    for user_id in people.values_list("pk", flat=True):
        key = f"{kind}:{mail_id}:{user_id}"
        outbox.enqueue(kind, provider="smtp", key=key, user_id=user_id, **payload)


def deliver(user_id: int, event: Event) -> None:
    """Access is checked on sending, since a conversation may change hands while this waits."""
    user, notice = recipient(user_id), describe(event)
    if user and notice and _may_read(user, notice):
        send(user, event.id, notice.headline, "email/notice.txt", {"notice": notice})


def _may_read(user: User, notice: Notice) -> bool:
    if notice.session_id:
        return access.sees(user, notice.session_id)
    return access.sees_stores_of(user, notice.department_id)


def send(user: User, mail_id: str, subject: str, template: str, context: dict[str, Any]) -> None:
    with translation.override(settings.LANGUAGE_CODE):
        body = render_to_string(template, context)
    mail.send(user.email, subject, body, mail_id=f"{mail_id}.{user.pk}")
