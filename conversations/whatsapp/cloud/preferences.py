"""Reads the choice that a customer made about marketing in WhatsApp's own settings. Pure."""

from datetime import UTC, datetime
from typing import Any

from conversations.whatsapp.events import Event, Ignored, Preference, Unreadable
from core.payloads import text_at

_STOPPED = {"stop": True, "resume": False, "signup": False}


def ids_in(preference: Any) -> tuple[str, ...]:
    found = (text_at(preference, key).strip() for key in ("wa_id", "user_id"))
    return tuple(address for address in found if 0 < len(address) <= 160)


def read(preference: dict[str, Any]) -> Event:
    value = text_at(preference, "value")
    if text_at(preference, "category") != "marketing_messages" or value not in _STOPPED:
        return Ignored("unknown_preference")
    if not (ids := ids_in(preference)):
        raise Unreadable("a preference without a customer")
    try:
        at = datetime.fromtimestamp(int(text_at(preference, "timestamp")), UTC)
    except (ValueError, OverflowError, OSError):
        at = None
    return Preference(ids, _STOPPED[value], at)
