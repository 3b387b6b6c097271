"""Meta's news about the number itself."""

from typing import Any

from django.utils.translation import gettext as _

from conversations.models import Number
from conversations.whatsapp.adapter import NumberFailure
from conversations.whatsapp.cloud import errors
from conversations.whatsapp.events import Health, Ignored
from core.payloads import dig, list_at, text_at

# By the event, or by a ban's state. None is a warning: the number still works.
_PROBLEMS: dict[str, str | None] = {
    "DISABLE": Number.Problem.RESTRICTED,
    "ACCOUNT_RESTRICTION": Number.Problem.RESTRICTED,
    "ACCOUNT_DELETED": Number.Problem.DISCONNECTED,
    "ACCOUNT_OFFBOARDED": Number.Problem.DISCONNECTED,
    "ACCOUNT_VIOLATION": None,
    "DISABLED_UPDATE": None,
    "PARTNER_REMOVED": None,
    "SCHEDULE_FOR_DISABLE": None,
}
_MENDED = {"REINSTATE", "ACCOUNT_RECONNECTED"}


def read_error(error: dict[str, Any]) -> Health:
    failure = errors.of_error(error)
    return Health(failure.problem if isinstance(failure, NumberFailure) else None, failure.detail)


def read_update(update: dict[str, Any]) -> Health | Ignored:
    ban = dig(update, "ban_info", "waba_ban_state")
    event = text_at(ban) or text_at(ban, 0) or text_at(update, "event")
    if event in _MENDED:
        return Health("")
    if event not in _PROBLEMS:
        return Ignored("field:account_update")
    error = _("Meta reported a problem with the account (%(event)s). See WhatsApp Manager.")
    kinds = [text_at(each, "restriction_type") for each in list_at(update, "restriction_info")]
    spares_messages = kinds and not any(kind.endswith("_MESSAGING") for kind in kinds)
    is_warning = event == "ACCOUNT_RESTRICTION" and spares_messages  # calls, or adding numbers
    return Health(None if is_warning else _PROBLEMS[event], error % {"event": event})
