"""Reads a stored item as an event. Pure."""

from datetime import datetime, timedelta
from typing import Any

from django.utils.translation import gettext as _

from conversations.models import Message, Number
from conversations.whatsapp.events import (
    Deletion,
    Echo,
    Edit,
    Event,
    Health,
    Ignored,
    Incoming,
    StatusReport,
    Unreadable,
)
from conversations.whatsapp.evolution import content, errors, items, jids
from conversations.whatsapp.evolution.protobuf import time_at
from core.errors import PermanentFailure
from core.payloads import dict_at, dig, text_at

# Pairing a phone replays old chats as if they were new messages.
HISTORY_AGE = timedelta(days=7)

_STATUSES = {
    "SERVER_ACK": Message.Status.SENT,
    "DELIVERY_ACK": Message.Status.DELIVERED,
    "READ": Message.Status.READ,
    "PLAYED": Message.Status.READ,
}
# Nobody wrote these. An album's pictures come one by one after it.
_HOUSEKEEPING = {"albumMessage", "keepInChatMessage", "pinInChatMessage", "encReactionMessage"}


def parse(body: Any, now: datetime) -> Event:
    event, data = text_at(body, "event"), dict_at(body, "data")
    if crowd := jids.crowd_of(items.key_of(data)):
        return Ignored(crowd)
    match event:
        case items.UPSERT | items.SEND:
            return _message(data, text_at(body, "sender"), now, via_api=event == items.SEND)
        case items.UPDATE:
            return _status(data)
        case items.EDITED:
            return _edit(data)
        case items.DELETE:
            return Deletion(_id(items.key_of(data), "id"))
        case items.CONNECTION:
            return _health(text_at(data, "state"))
        case "":
            raise Unreadable("no event name")
    return Ignored(f"event:{event}")


def _id(value: Any, *path: str) -> str:
    if not 0 < len(provider_id := text_at(value, *path)) <= 255:
        raise Unreadable("an event without a message id")
    return provider_id


def _message(data: dict[str, Any], own_jid: str, now: datetime, *, via_api: bool) -> Event:
    key, sent_at = dict_at(data, "key"), time_at(data, "messageTimestamp")
    provider_id, ids = _id(key, "id"), jids.customer_ids(key, own_jid)
    if not ids and jids.full_jid(text_at(key, "remoteJid")):
        return Ignored("note_to_self")
    if not ids:
        raise Unreadable("a message without a sender")
    if sent_at and now - sent_at > HISTORY_AGE:
        return Ignored("history")
    name, inner = content.unwrap(dict_at(data, "message"))
    if name == "protocolMessage":
        is_deletion = text_at(inner, "type") in ("REVOKE", "0")
        return Deletion(_id(inner, "key", "id")) if is_deletion else _edit(inner, sent_at)
    if name == "secretEncryptedMessage":
        return Edit(_id(inner, "targetMessageKey", "id"), None, sent_at)
    if name in _HOUSEKEEPING or (not name and dig(data, "message", "senderKeyDistributionMessage")):
        return Ignored(f"type:{name or 'senderKeyDistributionMessage'}")
    is_ours = via_api or key.get("fromMe") is True
    author = "" if is_ours else _profile_name(data)
    blank = Incoming(provider_id, ids, Message.Kind.UNSUPPORTED, name=author, sent_at=sent_at)
    message = content.fill(blank, data, name, inner)
    return Echo(message, via_api) if is_ours else message


def _profile_name(data: dict[str, Any]) -> str:
    """For want of one, Evolution gives an id's digits, or the word that it has for the company."""
    name = text_at(data, "pushName")
    return "" if name.isdecimal() or name == "Você" else name


def _edit(protocol: Any, sent_at: datetime | None = None) -> Event:
    if not (edited := dict_at(protocol, "editedMessage")):
        return Ignored("not_an_edit")  # every protocol message is announced as one
    text = content.text_of(*content.unwrap(edited))
    edited_at = time_at(protocol, "timestampMs", per_second=1000) or sent_at
    return Edit(_id(protocol, "key", "id"), text or None, edited_at)


def _status(data: dict[str, Any]) -> Event:
    provider_id, name = _id(data, "keyId"), text_at(data, "status")
    if data.get("fromMe") is not True:
        return Ignored("status_of_inbound")
    if name == "ERROR":
        failure = PermanentFailure("not_delivered", _("WhatsApp refused the message."))
        return StatusReport(provider_id, Message.Status.FAILED, failure=failure)
    if name not in _STATUSES:
        return Ignored(f"status:{name}")  # "DELETED" too: some versions say it after an edit
    return StatusReport(provider_id, _STATUSES[name])


def _health(state: str) -> Health:
    if state == "open":
        return Health("")
    if state in ("close", "refused"):
        return Health(Number.Problem.DISCONNECTED, errors.disconnected().detail)
    return Health(None)  # "connecting" is routine
