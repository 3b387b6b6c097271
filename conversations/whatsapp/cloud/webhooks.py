"""Reads the Cloud API's webhooks. Pure."""

from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

from conversations.models import Message
from conversations.whatsapp.adapter import Item
from conversations.whatsapp.cloud import errors
from conversations.whatsapp.events import Event, Ignored, Incoming, StatusReport, Unreadable
from core.payloads import dict_at, dig, list_at, text_at

Kind = Message.Kind
_STATUSES = {
    "sent": Message.Status.SENT,
    "delivered": Message.Status.DELIVERED,
    "read": Message.Status.READ,
    "played": Message.Status.READ,
    "failed": Message.Status.FAILED,
}


def split(payload: Any) -> Iterator[Item]:
    for entry in list_at(payload, "entry") or [payload]:
        for change in list_at(entry, "changes") or [entry]:
            yield from list(_split_change(change)) or [Item(change)]


def _split_change(change: Any) -> Iterator[Item]:
    if dig(change, "field") != "messages":
        return
    value = dict_at(change, "value")
    common = {"phone_number_id": text_at(value, "metadata", "phone_number_id")}
    contacts = {
        text_at(contact, key): contact
        for contact in list_at(value, "contacts")
        for key in ("wa_id", "user_id")
    }
    for message in list_at(value, "messages"):
        sender = next(iter(_sender_ids(message)), "")
        body = {**common, "message": message, "contact": contacts.get(sender) if sender else None}
        yield Item(body, text_at(message, "id"), sender)
    for status in list_at(value, "statuses"):
        provider_id = text_at(status, "id")
        key = provider_id and f"{provider_id}:{text_at(status, 'status')}"
        yield Item({**common, "status": status}, key)


def parse(body: Any, phone_number_id: str) -> Event:
    if text_at(body, "phone_number_id") not in ("", phone_number_id):
        return Ignored("another_number")
    if message := dict_at(body, "message"):
        return _message(message, dict_at(body, "contact"))
    if status := dict_at(body, "status"):
        return _status(status)
    if field := text_at(body, "field"):
        return Ignored(f"field:{field}")
    raise Unreadable("neither a message nor a status")


def _sender_ids(message: Any) -> list[str]:
    ids = (text_at(message, key).strip() for key in ("from", "from_user_id"))
    return [address for address in ids if 0 < len(address) <= 160]


def _message(message: dict[str, Any], contact: dict[str, Any]) -> Event:
    provider_id, ids = text_at(message, "id"), _sender_ids(message)
    if not ids or not 0 < len(provider_id) <= 255:
        raise Unreadable("a message without an id or a sender")
    if message.get("group_id"):
        return Ignored("group")
    kind, text = _content(message)
    name = text_at(contact, "profile", "name")
    return Incoming(provider_id, tuple(ids), kind, text, name, _time(message))


def _content(message: dict[str, Any]) -> tuple[str, str]:
    kind = text_at(message, "type")
    content = dict_at(message, kind)
    if kind == "interactive":
        title = text_at(content, text_at(content, "type"), "title")
        return (Kind.BUTTON if title else Kind.UNSUPPORTED), title
    texts = (text_at(content, key) for key in ("body", "caption", "text", "emoji"))
    text = next(filter(str.strip, texts), "")
    if kind not in Kind.values or (kind in (Kind.TEXT, Kind.BUTTON) and not text):
        return Kind.UNSUPPORTED, text
    return kind, text


def _status(status: dict[str, Any]) -> Event:
    provider_id, name = text_at(status, "id"), text_at(status, "status")
    if not 0 < len(provider_id) <= 255:
        raise Unreadable("a status without an id")
    if name not in _STATUSES:
        return Ignored(f"status:{name}")
    failure = errors.of_error(dig(status, "errors", 0)) if name == "failed" else None
    reference = text_at(status, "biz_opaque_callback_data")
    return StatusReport(provider_id, _STATUSES[name], reference, failure)


def _time(message: dict[str, Any]) -> datetime | None:
    try:
        return datetime.fromtimestamp(int(text_at(message, "timestamp")), UTC)
    except (ValueError, OverflowError, OSError):
        return None
