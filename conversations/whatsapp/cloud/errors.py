"""Meta's errors as ours. The code decides, not the HTTP status. Meta's own text is never kept,
since it can quote the access token."""

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from core.errors import PermanentFailure, ProviderFailure, TemporaryFailure, UnknownOutcome
from core.payloads import dig

TEMPORARY = {1, 2, 4, 80007, 130429, 131000, 131016, 131056, 131057, 133004}

_EXPLANATIONS = [
    ({4, 80007, 130429, 131056}, gettext_lazy("WhatsApp is limiting how fast this number sends.")),
    (TEMPORARY, gettext_lazy("WhatsApp is temporarily unavailable.")),
    ({131047}, gettext_lazy("WhatsApp's 24-hour window has closed.")),
    ({131026, 131021, 131062, 130472}, gettext_lazy("WhatsApp cannot deliver to this customer.")),
    ({131030}, gettext_lazy("This customer is not on the test number's list of recipients.")),
    ({131049, 131050}, gettext_lazy("This customer is not receiving marketing messages.")),
    ({131052, 131053}, gettext_lazy("WhatsApp refused the file.")),
    (set(range(132000, 132017)), gettext_lazy("WhatsApp refused the template.")),
    ({0, 190}, gettext_lazy("The number's access token has expired or is wrong.")),
    ({3, 10, 131005, *range(200, 300)}, gettext_lazy("The access token lacks a permission.")),
    ({131042}, gettext_lazy("There is a payment problem on the Meta account.")),
    ({33, 368, 130497, 131031, 131045, 131048}, gettext_lazy("Meta has restricted this number.")),
]


def of_response(status: int, body: Any) -> ProviderFailure:
    error = dig(body, "error")
    if isinstance(dig(error, "code"), int):
        return of_error(error)
    detail = _("The provider answered with HTTP %(status)s.") % {"status": status}
    if status == 429:
        return TemporaryFailure("http_429", detail)
    if 300 <= status < 500 and status != 408:
        return PermanentFailure(f"http_{status}", detail)
    return UnknownOutcome(f"http_{status}", detail)  # a gateway may have passed it on


def of_error(error: Any) -> ProviderFailure:
    code = dig(error, "code")
    code = code if isinstance(code, int) and abs(code) < 10**9 else -1
    known = (text for codes, text in _EXPLANATIONS if code in codes)
    explanation = next(known, _("WhatsApp refused the message."))
    detail = f"{explanation} ({code})"
    return (TemporaryFailure if code in TEMPORARY else PermanentFailure)(str(code), detail)
