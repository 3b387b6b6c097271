"""Reads one Cloud API message: whose it is, and whether it is new or changes another. Pure."""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any

from conversations.whatsapp.cloud import content
from conversations.whatsapp.events import (
    Deletion,
    Echo,
    Edit,
    Event,
    IdChange,
    Ignored,
    Incoming,
    Unreadable,
)
from core.payloads import dict_at, text_at

_ID_CHANGES = {"user_changed_number", "customer_changed_number", "user_changed_user_id"}


def customer_ids(message: Any, side: str) -> tuple[str, ...]:
    """`side` is "from", or "to" in an echo."""
    return _addresses([text_at(message, side), text_at(message, f"{side}_user_id")])


def read_message(message: dict[str, Any], contact: dict[str, Any]) -> Event:
    if text_at(message, "system", "type") in _ID_CHANGES:
        system = message["system"]
        return _id_change(
            _message_id(message, "id"),
            old=[*customer_ids(message, "from"), text_at(system, "previous_user_id")],
            new=[text_at(system, key) for key in ("wa_id", "new_wa_id", "user_id")],
        )
    return _read(message, "from", contact, text_at(contact, "profile", "name")[:255])


def read_echo(message: dict[str, Any], contact: dict[str, Any]) -> Event:
    """Meta echoes only what a person typed in the Business app, never a send of ours."""
    event = _read(message, "to", contact, name="")
    return Echo(event) if isinstance(event, Incoming) else event


def read_id_update(update: dict[str, Any]) -> Event:
    previous, current = (text_at(update, "user_id", key) for key in ("previous", "current"))
    provider_id = f"user_id_update:{text_at(update, 'timestamp')}:{current}"[:255]
    return _id_change(provider_id, old=[previous], new=[text_at(update, "wa_id"), current])


def _read(message: dict[str, Any], side: str, contact: dict[str, Any], name: str) -> Event:
    if message.get("group_id"):
        return Ignored("group")
    if message.get("type") == "request_welcome":
        return Ignored("chat_opened")  # nothing was written yet
    provider_id, ids = _message_id(message, "id"), customer_ids(message, side)
    if not ids:
        raise Unreadable("a message without a sender")
    if message.get("type") == "revoke":
        return Deletion(_message_id(message, "revoke", "original_message_id"))
    if message.get("type") == "edit":
        text = content.edited_text(dict_at(message, "edit", "message"))
        return Edit(_message_id(message, "edit", "original_message_id"), text, _time(message))
    kind, text, details = content.read(message)
    return Incoming(
        provider_id,
        _addresses([*ids, text_at(contact, "wa_id"), text_at(contact, "user_id")]),
        kind,
        text,
        name,
        _time(message),
        details,
        content.target(message),
        content.media(message),
    )


def _id_change(provider_id: str, *, old: list[str], new: list[str]) -> Event:
    new_ids = _addresses(new)
    old_ids = tuple(address for address in _addresses(old) if address not in new_ids)
    if not old_ids or not new_ids:
        return Ignored("no_id_changed")
    return IdChange(provider_id, old_ids, new_ids)


def _addresses(found: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(a for a in map(str.strip, found) if 0 < len(a) <= 160))


def _message_id(message: dict[str, Any], *path: str) -> str:
    if not 0 < len(found := text_at(message, *path)) <= 255:
        raise Unreadable(f"a message without {'.'.join(path)}")
    return found


def _time(message: dict[str, Any]) -> datetime | None:
    try:
        return datetime.fromtimestamp(int(text_at(message, "timestamp")), UTC)
    except (ValueError, OverflowError, OSError):
        return None
