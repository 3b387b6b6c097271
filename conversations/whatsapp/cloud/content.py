"""What a Cloud API message says, by its type. Pure, and everything that it returns is bounded."""

import json
from typing import Any

from conversations.models import Message
from conversations.whatsapp.cloud import interactive
from conversations.whatsapp.events import Details, Media
from core.payloads import dict_at, dig, list_at, text_at

Kind = Message.Kind
MAX_TEXT = 65_536  # the most that WhatsApp's apps let someone type
MAX_VALUE = 1024
MAX_ENTRIES = 100
_FILES = (Kind.AUDIO, Kind.IMAGE, Kind.VIDEO, Kind.DOCUMENT, Kind.STICKER)


def read(message: dict[str, Any]) -> tuple[str, str, Details]:
    """The kind, the text and the details."""
    name = text_at(message, "type")
    kind, text, details = _by_type(name, message.get(name))
    if kind == Kind.UNSUPPORTED:
        details["original_type"] = (text_at(message, "unsupported", "type") or name)[:64]
    return kind, text[:MAX_TEXT], details | _circumstances(message)


def edited_text(message: dict[str, Any]) -> str | None:
    kind, text, _details = read(message)
    return text if kind == Kind.TEXT or kind in _FILES else None


def target(message: dict[str, Any]) -> str:
    """The id of the message that it reacts to or quotes."""
    if dig(message, "context", "referred_product"):  # its id is a catalog's, not a message's
        return ""
    return (text_at(message, "reaction", "message_id") or text_at(message, "context", "id"))[:255]


def media(message: dict[str, Any]) -> Media | None:
    """Only the id is kept: the address beside it expires in minutes."""
    if (name := text_at(message, "type")) not in _FILES:
        return None
    return Media(
        source={"id": text_at(message, name, "id")[:255]},
        mime_type=text_at(message, name, "mime_type")[:128],
        name=text_at(message, name, "filename")[:255],
    )


def _by_type(name: str, body: Any) -> tuple[str, str, Details]:
    match name:
        case "text" if text_at(body, "body").strip():
            return Kind.TEXT, text_at(body, "body"), {}
        case _ if name in _FILES:
            voice: Details = {"voice": True} if dig(body, "voice") is True else {}
            return name, text_at(body, "caption"), voice
        case "location" if place := _location(body):
            return Kind.LOCATION, "", {"location": place}
        case "contacts" if cards := _cards(body):
            return Kind.CONTACTS, "", {"contacts": cards}
        case "reaction":
            return Kind.REACTION, text_at(body, "emoji")[:32], {}
        case "button" if title := text_at(body, "text").strip() or _value(body, "payload"):
            return Kind.BUTTON, title, {}
        case "interactive" if answers := _form(text_at(body, "nfm_reply", "response_json")):
            return Kind.BUTTON, "", {"form": answers}
        case "interactive" if title := _value(body, text_at(body, "type"), "title"):
            reference = interactive.reference_of(body)
            return Kind.BUTTON, title, {"offered_by": reference} if reference else {}
        case "order" if lines := _order(body):
            return Kind.ORDER, text_at(body, "text"), {"order": lines}
        case "system":
            return Kind.SYSTEM, text_at(body, "body"), {}
    return Kind.UNSUPPORTED, _value(body, "body") or _value(body, "caption"), {}


def _circumstances(message: dict[str, Any]) -> Details:
    details: Details = {}
    context, ad = dict_at(message, "context"), dict_at(message, "referral")
    if context.get("forwarded") or context.get("frequently_forwarded"):
        details["forwarded"] = True
    if product := _value(context, "referred_product", "product_retailer_id"):
        details["product"] = product
    url = _value(ad, "source_url")
    url = url if url.startswith(("https://", "http://")) else ""
    referral = {"title": _value(ad, "headline"), "body": _value(ad, "body"), "url": url}
    if any(referral.values()):
        details["referral"] = referral
    return details


def _location(body: Any) -> dict[str, str]:
    place = {key: _value(body, key) for key in ("latitude", "longitude", "name", "address")}
    try:
        on_earth = abs(float(place["latitude"])) <= 90 and abs(float(place["longitude"])) <= 180
    except ValueError:
        on_earth = False
    place = place if on_earth else place | {"latitude": "", "longitude": ""}
    return place if any(place.values()) else {}


def _cards(body: Any) -> list[dict[str, str]]:
    cards = []
    for card in list_at(body)[:MAX_ENTRIES]:
        phones = (_value(p, "phone") or _value(p, "wa_id") for p in list_at(card, "phones"))
        name = _value(card, "name", "formatted_name") or _value(card, "name", "first_name")
        cards.append({"name": name, "phone": ", ".join(filter(None, phones))[:MAX_VALUE]})
    return [card for card in cards if any(card.values())]


def _order(body: Any) -> list[dict[str, str]]:
    return [
        {
            "product": _value(line, "product_retailer_id"),
            "quantity": _value(line, "quantity"),
            "price": f"{_value(line, 'currency')[:8]} {_value(line, 'item_price')[:32]}".strip(),
        }
        for line in list_at(body, "product_items")[:MAX_ENTRIES]
        if isinstance(line, dict)
    ]


def _form(response_json: str) -> dict[str, str]:
    try:
        answers = list(dict_at(json.loads(response_json)).items())[:MAX_ENTRIES]
        return {
            _value(key): _value(v if isinstance(v, str) else json.dumps(v, ensure_ascii=False))
            for key, v in answers
            if key != "flow_token"  # the business's own reference, not an answer
        }
    except (ValueError, RecursionError):
        return {}


def _value(source: Any, *path: str) -> str:
    return text_at(source, *path).strip()[:MAX_VALUE]
