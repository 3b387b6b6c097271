"""Cuts the Cloud API's webhooks into items, and reads each as an event."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from django.utils import timezone

from conversations.addresses import matching_key
from conversations.models import Message
from conversations.whatsapp.adapter import Item
from conversations.whatsapp.cloud import account, errors, messages, preferences
from conversations.whatsapp.events import Event, Ignored, StatusReport, Unreadable
from core.payloads import dict_at, dig, list_at, text_at

_CATEGORY = re.compile(r"[A-Za-z][A-Za-z0-9_-]{0,39}")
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
            addressee = text_at(change, "value", "metadata", "phone_number_id")
            for item in list(_split_change(entry, change, addressee)) or [Item(change)]:
                yield replace(item, phone_number_id=addressee)


def parse(body: Any, phone_number_id: str, account_id: str = "") -> Event:
    if text_at(body, "phone_number_id") not in ("", phone_number_id):
        return Ignored("another_number")
    if account_id and text_at(body, "account_id") not in ("", account_id):
        return Ignored("another_account")
    if message := dict_at(body, "message"):
        return messages.read_message(message, dict_at(body, "contact"))
    if echo := dict_at(body, "echo"):
        return messages.read_echo(echo, dict_at(body, "contact"))
    if status := dict_at(body, "status"):
        return _status(status)
    if update := dict_at(body, "user_id_update"):
        return messages.read_id_update(update)
    if preference := dict_at(body, "preference"):
        return preferences.read(preference)
    if error := dict_at(body, "error"):
        return account.read_error(error)
    if update := dict_at(body, "account_update"):
        return account.read_update(update)
    if field := text_at(body, "field"):
        return Ignored(f"field:{field[:64]}")
    raise Unreadable("neither a message nor a status")


def _split_change(entry: Any, change: Any, phone_number_id: str) -> Iterator[Item]:
    field, value = text_at(change, "field"), dict_at(change, "value")
    common = {"phone_number_id": phone_number_id}
    if field == "messages":
        yield from _messages(value, "messages", "message", "from", common)
        yield from _statuses(value, common)
        if not list_at(value, "messages"):  # beside a message, they only say why it is unreadable
            for error in list_at(value, "errors"):
                yield Item({**common, "error": error, "time": _time_of(entry)})
    elif field == "smb_message_echoes":
        yield from _messages(value, "message_echoes", "echo", "to", common)
    elif field == "user_id_update":
        for update in list_at(value, field):
            sender = text_at(update, "wa_id") or text_at(update, "user_id", "previous")
            yield Item({**common, field: update}, sender=sender[:160])
    elif field == "user_preferences":
        for preference in list_at(value, field):
            sender = next(iter(preferences.ids_in(preference)), "")
            yield Item({**common, "preference": preference}, sender=sender)
    elif field == "account_update" and value:
        yield Item({"account_id": text_at(entry, "id"), field: value, "time": _time_of(entry)})
    elif field == "history":
        yield Item({"field": field})  # months of old chats, which are not ours to keep


def _messages(value: Any, array: str, name: str, side: str, common: Any) -> Iterator[Item]:
    contacts = {
        matching_key(text_at(contact, key)): contact  # `wa_id` may differ by the ninth digit
        for contact in list_at(value, "contacts")
        for key in ("wa_id", "user_id")
    }
    for message in list_at(value, array):
        ids = messages.customer_ids(message, side)
        contact = next((contacts[key] for key in map(matching_key, ids) if key in contacts), None)
        body = {**common, name: message, "contact": contact}
        yield Item(body, _message_key(message), ids[0] if ids else "")


def _message_key(message: Any) -> str:
    provider_id, kind = text_at(message, "id"), text_at(message, "type")
    if provider_id and kind in ("edit", "revoke"):  # distinct even under its target's id
        return f"{provider_id}:{kind}:{text_at(message, 'timestamp')}"
    return provider_id


def _statuses(value: Any, common: Any) -> Iterator[Item]:
    for status in list_at(value, "statuses"):
        provider_id = text_at(status, "id")
        key = provider_id and f"{provider_id}:{text_at(status, 'status')}"
        yield Item({**common, "status": status}, key)


def _time_of(entry: Any) -> str:
    """News without an id is told apart by its time. If it has none, the same news within the
    hour counts as a redelivery, and later as news again."""
    return text_at(entry, "time") or f"{timezone.now():%Y-%m-%dT%H}"


def _status(status: dict[str, Any]) -> Event:
    provider_id, name = text_at(status, "id"), text_at(status, "status")
    if not 0 < len(provider_id) <= 255:
        raise Unreadable("a status without an id")
    if status.get("recipient_type") == "group":
        return Ignored("group")
    if name not in _STATUSES:
        return Ignored(f"status:{name[:64]}")
    failure = errors.of_error(dig(status, "errors", 0)) if name == "failed" else None
    reference = text_at(status, "biz_opaque_callback_data")[:512]
    report = StatusReport(provider_id, _STATUSES[name], reference, failure)
    return _priced(report, dict_at(status, "pricing"))


def _priced(report: StatusReport, pricing: dict[str, Any]) -> StatusReport:
    """Meta's `type` replaces `billable`, which is all that its older statuses have."""
    kind, category = text_at(pricing, "type"), text_at(pricing, "category")
    if not _CATEGORY.fullmatch(category):
        return report
    charged = kind == "regular" if kind else pricing.get("billable") is True
    return replace(report, price_category=category.lower(), charged=charged)
