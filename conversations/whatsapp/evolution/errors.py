"""Evolution's errors as ours. Its own text is never kept, since it can quote a credential."""

import re
from typing import Any

from django.utils.translation import gettext as _

from conversations.models import Number
from conversations.whatsapp.adapter import ConnectionDropped, NumberFailure
from core.errors import PermanentFailure, ProviderFailure, TemporaryFailure, UnknownOutcome
from core.payloads import dig

Problem = Number.Problem
# There are no error codes. These are the words of the checks made before anything is sent.
_INVALID_REQUEST = re.compile(
    r"requires property|is not of a type|is not one of enum|does not match pattern"
    r"|does not meet m|cannot be empty|is required|must be (a url|informed)",
    re.IGNORECASE,
)
_CONNECTION_CLOSED = re.compile(r"\bConnection Closed\b")


def of_response(status: int, body: Any) -> ProviderFailure:
    code = f"http_{status}"
    if status in (401, 403):
        return NumberFailure(code, _("Evolution API refused the API key."), Problem.CREDENTIALS)
    if status == 404:
        detail = _("Evolution API has no instance with this name at this address.")
        return NumberFailure(code, detail, Problem.DISCONNECTED)
    if status == 503 and dig(body, "code") == "LICENSE_REQUIRED":
        detail = _("The Evolution API server's licence is not activated.")
        return NumberFailure("license_required", detail, Problem.RESTRICTED)
    message = dig(body, "response", "message")
    # Its WhatsApp library says so instead of writing to a socket that is not open.
    if status in (400, 500) and _CONNECTION_CLOSED.search(str(message)):
        detail = _("Evolution API has lost its connection to WhatsApp.")
        return ConnectionDropped(ConnectionDropped.CODE, detail)
    if status == 400 and (refusal := _refusal(message)):
        return refusal
    detail = _("The provider answered with HTTP %(status)s.") % {"status": status}
    if status == 429:
        return TemporaryFailure(code, detail)
    if 300 <= status < 500 and status not in (400, 408):
        return PermanentFailure(code, detail)
    return UnknownOutcome(code, detail)  # any other 400 is an exception, perhaps after the send


def disconnected() -> NumberFailure:
    detail = _("The phone is not connected. Scan the QR code in Evolution API again.")
    return NumberFailure("disconnected", detail, Problem.DISCONNECTED)


def too_large() -> PermanentFailure:
    return PermanentFailure("too_large", _("The file is over the size limit."))


def _refusal(message: Any) -> PermanentFailure | None:
    if dig(message, 0, "exists") is False:
        return PermanentFailure("not_on_whatsapp", _("This customer's number is not on WhatsApp."))
    if _INVALID_REQUEST.search(str(message)):
        return PermanentFailure("invalid_request", _("Evolution API refused the request."))
    return None
