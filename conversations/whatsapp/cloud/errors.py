"""Meta's errors as ours. The code decides, not the HTTP status. Meta's own text is never kept,
since it can quote the access token."""

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from conversations.models import Number
from conversations.whatsapp.adapter import NumberFailure
from core.errors import PermanentFailure, ProviderFailure, TemporaryFailure, UnknownOutcome
from core.payloads import dig

_RATE = {4, 80007, 80008, 130429, 131056}
TEMPORARY = {*_RATE, 1, 2, 131000, 131016, 131057, 133004, 2494100}
BAD_PARAMETER = {"100", "131008", "131009", "135000"}
_TOKEN = {0, 190}
_PERMISSION = {3, 10, 131005, *range(200, 300)}
_PAYMENT = {131042}
UNREGISTERED, LOCKED = 133010, 131031
_REGISTRATION = {UNREGISTERED, 131045}
_DISPLAY_NAME = {131037}
_RESTRICTED = {33, 368, 130497, LOCKED, 131048}
_PAIR_RATE, _PAIR_SECONDS = 131056, 6  # Meta allows one message to a customer in that time

_EXPLANATIONS = [
    (_RATE, gettext_lazy("WhatsApp is limiting how fast this number sends.")),
    (TEMPORARY, gettext_lazy("WhatsApp is temporarily unavailable.")),
    ({131047}, gettext_lazy("WhatsApp's 24-hour window has closed.")),
    ({131026, 131021, 131062, 130472}, gettext_lazy("WhatsApp cannot deliver to this customer.")),
    ({130403}, gettext_lazy("This number has blocked the customer on WhatsApp.")),
    ({131030}, gettext_lazy("This customer is not on the test number's list of recipients.")),
    ({131049, 131050}, gettext_lazy("This customer is not receiving marketing messages.")),
    ({131063}, gettext_lazy("Marketing templates are turned off on the Meta account.")),
    ({131064}, gettext_lazy("Meta is limiting this account for templates in the wrong category.")),
    ({131052, 131053}, gettext_lazy("WhatsApp refused the file.")),
    (set(range(132000, 132019)), gettext_lazy("WhatsApp refused the template.")),
    (_TOKEN, gettext_lazy("The number's access token has expired or is wrong.")),
    (_PERMISSION, gettext_lazy("The access token lacks a permission.")),
    (_PAYMENT, gettext_lazy("There is a payment problem on the Meta account.")),
    (_REGISTRATION, gettext_lazy("The number is not registered with the Cloud API.")),
    (_DISPLAY_NAME, gettext_lazy("Meta has not approved the number's display name.")),
    (_RESTRICTED, gettext_lazy("Meta has restricted this number.")),
]


def of_response(status: int, body: Any) -> ProviderFailure:
    error = dig(body, "error")
    code, is_fault = dig(error, "code"), status in (408, 429) or status >= 500
    # A code that we do not know, such as a gateway's, does not prove that the refusal is final.
    if type(code) is int and (_explanation(code) or not is_fault):
        return of_error(error)
    detail = _("The provider answered with HTTP %(status)s.") % {"status": status}
    if status == 429:
        return TemporaryFailure("http_429", detail)
    if status == 401:
        return NumberFailure("http_401", detail, Number.Problem.CREDENTIALS)
    if 300 <= status < 500 and status != 408:
        return PermanentFailure(f"http_{status}", detail)
    return UnknownOutcome(f"http_{status}", detail)  # a gateway may have passed it on


def of_error(error: Any) -> ProviderFailure:
    code = dig(error, "code")
    code = code if type(code) is int and abs(code) < 10**9 else -1
    explanation = _explanation(code) or _("WhatsApp refused the request.")
    detail = f"{explanation} ({code})"
    if code in TEMPORARY:
        return TemporaryFailure(str(code), detail, wait=_PAIR_SECONDS if code == _PAIR_RATE else 0)
    if code in _TOKEN | _PERMISSION:
        return NumberFailure(str(code), detail, Number.Problem.CREDENTIALS)
    if code in _REGISTRATION:
        return NumberFailure(str(code), detail, Number.Problem.DISCONNECTED)
    if code in _PAYMENT | _DISPLAY_NAME | _RESTRICTED:
        return NumberFailure(str(code), detail, Number.Problem.RESTRICTED)
    return PermanentFailure(str(code), detail)


def _explanation(code: int) -> str:
    return next((str(text) for codes, text in _EXPLANATIONS if code in codes), "")


def unexpected_answer() -> UnknownOutcome:
    return UnknownOutcome("unexpected_answer", _("Meta's answer was not in the expected form."))
