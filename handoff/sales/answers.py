"""What a sales system's refusal means, in words that are safe to show."""

import httpx2
from django.utils.translation import gettext as _

from core import http
from core.errors import PermanentFailure, ProviderFailure, TemporaryFailure, UnknownOutcome

LONGEST_CAUSE = 300
_TEMPORARY = (408, 423, 429)


def usable(secret: str) -> str:
    if not secret:  # an unreadable one reads as empty
        detail = _("The key is missing or cannot be read. Enter it again in the admin.")
        raise PermanentFailure("bad_configuration", detail)
    return secret


def failure_of(
    response: httpx2.Response, message: str, *secrets: str, wait: float = 0
) -> ProviderFailure:
    status = response.status_code
    for secret in filter(None, secrets):
        message = message.replace(secret, "…")
    quoted = f"(HTTP {status}) {message[:LONGEST_CAUSE]}".strip()
    if status in _TEMPORARY or status >= 500:
        detail = _("The system is busy or down. %(answer)s") % {"answer": quoted}
        return http.with_retry_after(TemporaryFailure("busy", detail, wait=wait), response)
    if status in (401, 403):
        detail = _("The key was refused, or lacks a permission. %(answer)s") % {"answer": quoted}
        return PermanentFailure("unauthorised", detail)
    return PermanentFailure("refused", _("The data was refused. %(answer)s") % {"answer": quoted})


def unreadable() -> UnknownOutcome:
    return UnknownOutcome("unreadable", _("The system's answer could not be understood."))


def required_id(found: str) -> str:
    """Ids go into addresses, so nothing but a plain one is kept."""
    if not (found.isascii() and found.isalnum() and len(found) <= 64):
        raise unreadable()
    return found
