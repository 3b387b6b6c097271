"""Reads post-sale messages from Mercado Livre, never marking them as read."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any
from urllib.parse import quote

from django.utils.translation import gettext as _

from core.errors import PermanentFailure, TemporaryFailure
from core.payloads import dig, list_at, text_at
from sac.meli import api, values
from sac.models import Account
from sac.snapshots import ThreadMessage

AGENT_ID = "3037675074"  # stands in for the buyer on a migrated thread
TAG = {"tag": "post_sale"}
PAGE_SIZE = 10
MAX_PAGES = 100


@dataclass(frozen=True)
class Message:
    id: str
    sender: str
    from_seller: bool
    text: str
    at: datetime | None
    attachments: tuple[str, ...]
    rejection: str  # the moderation's reason
    in_review: bool

    def snapshot(self) -> ThreadMessage:
        return {
            "id": self.id,
            "author": "seller" if self.from_seller else "buyer",
            "text": self.text,
            "at": self.at.isoformat() if self.at else "",
            "attachments": list(self.attachments),
            "moderation": self.rejection,
        }


@dataclass(frozen=True)
class Conversation:
    messages: list[Message]  # oldest first
    blocked: str
    migrated: bool

    @property
    def recipient(self) -> str:
        senders = [m.sender for m in self.messages if m.sender and not m.from_seller]
        return AGENT_ID if self.migrated else senders[-1] if senders else ""

    @property
    def buyer_id(self) -> str:
        senders = (m.sender for m in self.messages if not m.from_seller)
        return next((sender for sender in senders if sender not in ("", AGENT_ID)), "")


def thread_path(account: Account, pack_id: str) -> str:
    return f"/messages/packs/{quote(pack_id, safe='')}/sellers/{account.seller_id}"


def read_thread(account: Account, pack_id: str) -> Conversation:
    found: dict[str, Message] = {}
    offset, state = 0, None
    for _page in range(MAX_PAGES):
        query = {**TAG, "mark_as_read": "false", "limit": str(PAGE_SIZE), "offset": str(offset)}
        page = api.get(account, thread_path(account, pack_id), params=query)
        if not isinstance(dig(page, "messages"), list):
            raise TemporaryFailure("unreadable", _("Mercado Livre did not list the messages."))
        state, known = state or dig(page, "conversation_status"), len(found)
        messages = [parse_message(account, raw) for raw in list_at(page, "messages")]
        found |= {message.id: message for message in messages if message.id}
        offset += len(messages)
        total = text_at(page, "paging", "total")
        is_last = offset >= int(total) if total.isdecimal() else len(messages) < PAGE_SIZE
        if is_last or len(found) == known:
            break
    is_blocked = text_at(state, "status").lower() == "blocked"
    return Conversation(
        sorted(found.values(), key=lambda m: m.at.timestamp() if m.at else 0),
        blocked=(text_at(state, "substatus").lower() or "blocked") if is_blocked else "",
        migrated="/conversations/" in text_at(state, "path"),
    )


def parse_message(account: Account, raw: Any) -> Message:
    moderation = dig(raw, "message_moderation") or dig(raw, "moderation")
    statuses = {text_at(raw, "status").lower(), text_at(moderation, "status").lower()}
    rejected = bool(statuses & {"rejected", "moderated"})
    sender = values.numeric_id(dig(raw, "from", "user_id"))
    files = list_at(raw, "message_attachments")
    return Message(
        id=(text_at(raw, "id") or text_at(raw, "message_id"))[:64],
        sender=sender,
        from_seller=sender == account.seller_id,
        text=text_at(raw, "text") or text_at(raw, "text", "plain"),
        at=values.moment(dig(raw, "message_date", "created"))
        or values.moment(dig(raw, "message_date", "received")),
        attachments=tuple(text_at(f, "original_filename") or text_at(f, "filename") for f in files),
        rejection=(text_at(moderation, "reason").lower() or "rejected") if rejected else "",
        in_review=not rejected and bool(statuses & {"pending", "pending_review", "in_moderation"}),
    )


def find_pack(account: Account, message_id: str) -> str:
    """The id under which the message's thread is read; "" if it is another seller's."""
    body = api.get(account, f"/messages/{quote(message_id, safe='')}", params=TAG)
    raw = dig(body, "messages", 0) or body
    named = [(text_at(r, "name"), dig(r, "id")) for r in list_at(raw, "message_resources")]
    named.append((text_at(raw, "resource"), dig(raw, "resource_id")))
    ids = {name.lower().removesuffix("s"): values.numeric_id(value) for name, value in named}
    if ids.get("seller") not in (None, "", account.seller_id):
        return ""
    if pack_id := ids.get("pack"):
        return pack_id
    if order_id := ids.get("order"):
        order = api.get_optional(account, f"/orders/{order_id}")
        return values.numeric_id(dig(order, "pack_id")) or order_id
    raise PermanentFailure("no_sale", _("The message names no sale."))
