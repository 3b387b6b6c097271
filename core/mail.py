"""Handing one e-mail to the mail server."""

import smtplib
from urllib.parse import urlsplit

from django.conf import settings
from django.core.mail import EmailMessage
from django.utils.translation import gettext as _

from core.db import release_connection
from core.errors import PermanentFailure, ProviderFailure, TemporaryFailure, UnknownOutcome
from core.models import Company


def send(to: str, subject: str, body: str, *, mail_id: str, company: str | None = None) -> None:
    """Given the company's name, it does not need the database."""
    headers = {
        # Stable, so that a mailbox can drop the copy that a retry may bring.
        "Message-ID": f"<{mail_id}@{urlsplit(settings.PUBLIC_URL).hostname}>",
        "Auto-Submitted": "auto-generated",
    }
    name = Company.current().name if company is None else company
    subject = " ".join(f"[{name}] {subject}".split())
    release_connection()
    try:
        EmailMessage(subject, body, to=[to], headers=headers).send()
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
