"""Cuts a webhook down to what is worth storing."""

from collections.abc import Iterator
from typing import Any
from uuid import uuid4

from conversations.whatsapp.adapter import Item
from conversations.whatsapp.evolution import jids
from core.payloads import dict_at, dig, list_at, text_at

UPSERT, SEND, UPDATE = "messages.upsert", "send.message", "messages.update"
EDITED, DELETE, CONNECTION = "messages.edited", "messages.delete", "connection.update"

# Credentials, signed links and inline files.
_NEVER_STORED = {"apikey", "server_url", "base64", "mediaUrl", "jpegThumbnail", "thumbnail"}
_MAX_DEPTH = 20


def split(payload: Any) -> Iterator[Item]:
    event = text_at(payload, "event")
    # `date_time` is no clock to trust, but it tells a new event from a redelivery.
    envelope = {name: text_at(payload, name) for name in ("event", "date_time", "sender")}
    if not event:
        yield Item(_scrubbed(payload))
    elif event not in (UPSERT, SEND, UPDATE, EDITED, DELETE, CONNECTION):
        yield Item(envelope)  # its data may be a whole history, or the code that pairs a phone
    else:
        for data in list_at(payload, "data") or [dig(payload, "data")]:
            yield _item(envelope, _scrubbed(data))


def key_of(data: Any) -> Any:
    """Some events nest the message's key, and others spread it over their data."""
    return dict_at(data, "key") or data


def _item(envelope: dict[str, str], data: Any) -> Item:
    event, key = envelope["event"], key_of(data)
    if jids.crowd_of(key):
        return Item({**envelope, "data": {"remoteJid": text_at(key, "remoteJid")}})
    body = {**envelope, "data": data}
    if event == CONNECTION:
        occurrence = envelope["date_time"] or uuid4().hex
        # One sender for them all, so that "close" is never read after the "open" that followed it.
        return Item(body, f"{event}:{text_at(data, 'state')}:{occurrence}", sender=CONNECTION)
    if event == UPDATE:
        target, status = text_at(data, "keyId"), text_at(data, "status")
        is_ours = dig(data, "fromMe") is True
        return Item(body, f"{target}:{status}" if target and is_ours else "")
    sender = next(iter(jids.customer_ids(key, envelope["sender"])), "")
    message_id = text_at(key, "id")
    if event == EDITED or not message_id:
        return Item(body, sender=sender)  # a message can be edited many times
    return Item(body, message_id if event == UPSERT else f"{event}:{message_id}", sender)


def _scrubbed(value: Any, depth: int = 0) -> Any:
    if depth > _MAX_DEPTH:
        return None
    if isinstance(value, dict):
        return {k: _scrubbed(v, depth + 1) for k, v in value.items() if k not in _NEVER_STORED}
    if isinstance(value, list):
        return [_scrubbed(entry, depth + 1) for entry in value]
    return value
