"""E-mail to the team."""

import smtplib
from dataclasses import asdict
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core.mail import EmailMessage
from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext as _

from core import outbox
from core.db import release_connection
from core.errors import PermanentFailure, ProviderFailure, TemporaryFailure, UnknownOutcome
from core.models import Company, User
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
    headers = {
        # Stable, so that a mailbox can drop the copy that a retry may bring.
        "Message-ID": f"<{mail_id}.{user_id}@{urlsplit(settings.PUBLIC_URL).hostname}>",
        "Auto-Submitted": "auto-generated",
    }
    subject = " ".join(f"[{Company.current().name}] {subject}".split())
    release_connection()
    try:
        EmailMessage(subject, body, to=[user.email], headers=headers).send()
    except (OSError, ValueError) as error:
        raise _classified(error) from None


def _classified(error: OSError | ValueError) -> ProviderFailure:
    """Only the reply's code is kept: its text can quote an address or a login."""
    match error:
        case smtplib.SMTPRecipientsRefused():
            return _refusal(min(code for code, _text in error.recipients.values()))
        case smtplib.SMTPResponseException():
            return _refusal(error.smtp_code)
        case smtplib.SMTPNotSupportedError() | ValueError():
            detail = _("Check EMAIL_URL, BALCAO_EMAIL_FROM and the recipient's address.")
            return PermanentFailure("smtp_settings", detail)
        case smtplib.SMTPServerDisconnected() | TimeoutError():
            return UnknownOutcome("smtp_silent", _("The mail server stopped answering."))
    return TemporaryFailure("smtp_unreachable", _("The mail server could not be reached."))


def _refusal(code: int) -> ProviderFailure:
    failure = PermanentFailure if code >= 500 else TemporaryFailure
    return failure(f"smtp_{code}", _("The mail server answered %(code)s.") % {"code": code})
