"""What a message holds, by its WhatsApp type. Pure."""

import json
import re
from dataclasses import replace
from typing import Any

from conversations.models import Message
from conversations.whatsapp.events import Details, Incoming, Media
from conversations.whatsapp.evolution import layouts
from conversations.whatsapp.evolution.protobuf import base64_at, integer_at
from core.payloads import dict_at, dig, list_at, text_at
from core.text import storable

Kind = Message.Kind
_FILES = {
    "audioMessage": Kind.AUDIO,
    "imageMessage": Kind.IMAGE,
    "videoMessage": Kind.VIDEO,
    "ptvMessage": Kind.VIDEO,
    "documentMessage": Kind.DOCUMENT,
    "stickerMessage": Kind.STICKER,
}
_KINDS = {
    **_FILES,
    **dict.fromkeys(layouts.READERS, Kind.TEXT),
    "conversation": Kind.TEXT,
    "extendedTextMessage": Kind.TEXT,
    "productMessage": Kind.TEXT,
    "locationMessage": Kind.LOCATION,
    "liveLocationMessage": Kind.LOCATION,
    "contactMessage": Kind.CONTACTS,
    "contactsArrayMessage": Kind.CONTACTS,
    "reactionMessage": Kind.REACTION,
    "orderMessage": Kind.ORDER,
    "buttonsResponseMessage": Kind.BUTTON,
    "templateButtonReplyMessage": Kind.BUTTON,
    "listResponseMessage": Kind.BUTTON,
    "interactiveResponseMessage": Kind.BUTTON,
}
_TEXTS: dict[str, list[tuple[str, ...]]] = {
    "conversation": [()],
    "productMessage": [("body",), ("product", "title")],
    "orderMessage": [("message",)],
    "buttonsResponseMessage": [("selectedDisplayText",), ("selectedButtonId",)],
    "templateButtonReplyMessage": [("selectedDisplayText",), ("selectedId",)],
    "listResponseMessage": [("title",), ("singleSelectReply", "selectedRowId")],
    "interactiveResponseMessage": [("body", "text")],
}
_COMPANIONS = {"messageContextInfo", "senderKeyDistributionMessage", "contextInfo", "speechToText"}
_VCARD_PHONE = re.compile(r"^(?:\w+\.)?TEL[^:\n]*:(.+)$", re.MULTILINE | re.IGNORECASE)


def unwrap(message: dict[str, Any]) -> tuple[str, Any]:
    """The type and content inside any wrappers: disappearing, view-once, captioned, edited."""
    while True:
        names = [name for name, value in message.items() if value and name not in _COMPANIONS]
        name = min(names, key=lambda name: name not in _KINDS, default="")
        if not (inner := dict_at(message, name, "message")):
            return storable(name), message.get(name)
        message = inner


def text_of(name: str, content: Any) -> str:
    if name in layouts.READERS:
        return layouts.text_of(name, content)
    paths = _TEXTS.get(name, [("text",), ("caption",)])
    return next(filter(str.strip, (text_at(content, *path) for path in paths)), "")


def fill(blank: Incoming, data: Any, name: str, content: Any) -> Incoming:
    """The blank message with its kind, text, file and context."""
    text = text_of(name, content)
    context = dict_at(data, "contextInfo") | dict_at(content, "contextInfo")
    header = layouts.header_of(content) if name in layouts.READERS else {}
    if file := next((file for file in _FILES if dict_at(header, file)), None):
        name, content = file, header[file]
    kind = _KINDS.get(name, Kind.UNSUPPORTED)
    details = _details(name, content)
    details.update(_context_details(context))
    if kind in (Kind.TEXT, Kind.BUTTON) and not text and "form" not in details:
        kind = Kind.UNSUPPORTED
    if kind == Kind.UNSUPPORTED:
        details["original_type"] = (name or text_at(data, "messageType") or "unknown")[:64]
    is_reaction = kind == Kind.REACTION
    target = text_at(content, "key", "id") if is_reaction else text_at(context, "stanzaId")
    media = _media(blank.provider_id, name, content) if name in _FILES else None
    return replace(
        blank, kind=kind, text=text, details=details, refers_to=target[:255], media=media
    )


def _details(name: str, content: Any) -> Details:
    match name:
        case "audioMessage" if dig(content, "ptt") is True:
            return {"voice": True}
        case "locationMessage" | "liveLocationMessage":
            point = _texts(content, latitude="degreesLatitude", longitude="degreesLongitude")
            return {"location": point | _texts(content, name="name", address="address")}
        case "contactMessage":
            return {"contacts": [_card(content)]}
        case "contactsArrayMessage":
            return {"contacts": [_card(card) for card in list_at(content, "contacts")]}
        case "orderMessage":
            line = _texts(content, product="orderTitle", quantity="itemCount", price="price")
            return {"order": [line]}
        case "productMessage":
            return {"product": text_at(content, "product", "title")}
        case "interactiveResponseMessage" if answers := _answers(content):
            return {"form": answers}
    return {}


def _context_details(context: dict[str, Any]) -> Details:
    details: Details = {}
    if context.get("isForwarded") is True:
        details["forwarded"] = True
    if ad := dict_at(context, "externalAdReply"):
        details["referral"] = _texts(ad, title="title", body="body", url="sourceUrl")
    return details


def _texts(content: Any, **fields: str) -> dict[str, str]:
    return {ours: text_at(content, theirs) for ours, theirs in fields.items()}


def _card(card: Any) -> dict[str, str]:
    phone = _VCARD_PHONE.search(text_at(card, "vcard"))
    return {"name": text_at(card, "displayName"), "phone": phone[1].strip() if phone else ""}


def _answers(content: Any) -> dict[str, str]:
    try:
        form = dict_at(json.loads(text_at(content, "nativeFlowResponseMessage", "paramsJson")))
    except (ValueError, RecursionError):
        return {}
    return {storable(name): text_at(form, name) for name in form if name != "flow_token"}


def _media(provider_id: str, name: str, content: Any) -> Media:
    size = integer_at(content, "fileLength")
    # What a server that keeps no messages needs in order to download and decrypt the file.
    file = {field: text_at(content, field) for field in ("url", "directPath", "mimetype")}
    file["mediaKey"] = base64_at(content, "mediaKey")
    source = {"key": {"id": provider_id}, "message": {name: file}, "size": size}
    return Media(source, file["mimetype"], text_at(content, "fileName"), size)
