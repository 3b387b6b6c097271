"""Meta's WhatsApp Cloud API."""

import hmac
from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext as _

from conversations.addresses import phone_of
from conversations.models import Number
from conversations.whatsapp.adapter import File, Item, Outgoing
from conversations.whatsapp.cloud import errors, files, graph, webhooks
from conversations.whatsapp.events import Event
from core.encryption import same_secret
from core.errors import PermanentFailure
from core.payloads import text_at

TYPING_TIMEOUT = 3  # the customer's reply waits behind it


class CloudAdapter:
    window: timedelta | None = timedelta(hours=24)

    def handshake(self, number: Number, request: HttpRequest) -> str | None:
        subscribes = request.GET.get("hub.mode") == "subscribe"
        if subscribes and same_secret(request.GET.get("hub.verify_token", ""), number.verify_token):
            return request.GET.get("hub.challenge", "")
        return None

    def is_authentic(self, number: Number, request: HttpRequest) -> bool:
        digest = hmac.digest(number.app_secret.encode(), request.body, "sha256").hex()
        given = request.META.get("HTTP_X_HUB_SIGNATURE_256", "")
        return bool(number.app_secret) and same_secret(given, f"sha256={digest}")

    def split(self, payload: Any) -> Iterator[Item]:
        return webhooks.split(payload)

    def parse(self, number: Number, body: Any) -> Event:
        return webhooks.parse(body, number.phone_number_id, number.business_account_id)

    def send(self, number: Number, outgoing: Outgoing) -> str:
        phone = phone_of(outgoing.to)
        message = {
            "messaging_product": "whatsapp",
            "recipient_type": "individual",
            # Without the plus sign, Meta may put the business's country code in front.
            **({"to": f"+{phone}"} if phone else {"recipient": outgoing.to}),
            "type": outgoing.kind,
            outgoing.kind: _content(number, outgoing),
            "biz_opaque_callback_data": outgoing.reference,
        }
        body = graph.call(number, "POST", number.phone_number_id, "messages", json=message)
        if provider_id := text_at(body, "messages", 0, "id"):
            return provider_id[:255]
        raise errors.unexpected_answer()

    def fetch_media(self, number: Number, source: dict[str, Any], max_bytes: int) -> File:
        return files.fetch(number, text_at(source, "id"), max_bytes)

    def show_typing(self, number: Number, to: str, provider_id: str) -> None:
        receipt = {
            "messaging_product": "whatsapp",
            "status": "read",
            "message_id": provider_id,
            "typing_indicator": {"type": "text"},
        }
        path = (number.phone_number_id, "messages")
        graph.call(number, "POST", *path, json=receipt, timeout=TYPING_TIMEOUT)

    def check(self, number: Number) -> str:
        query = {"fields": "display_phone_number,verified_name"}
        try:
            with graph.repeatable():
                body = graph.call(number, "GET", number.phone_number_id, params=query)
        except PermanentFailure as failure:
            if failure.code != "100":  # Meta's answer to an id that is not a number's
                raise
            body = {}
        if not (phone := text_at(body, "display_phone_number")[:40]):
            detail = _("Meta has no number with this phone number id, or the token cannot see it.")
            raise PermanentFailure("unknown_number", detail)
        name = text_at(body, "verified_name")[:200]
        return _("Connected to %(number)s.") % {"number": f"{name} ({phone})" if name else phone}


def _content(number: Number, outgoing: Outgoing) -> dict[str, Any]:
    if outgoing.kind == "text":
        return {"body": outgoing.text}
    if outgoing.kind == "template" and outgoing.template:
        return outgoing.template
    if outgoing.kind not in ("image", "document") or not outgoing.file:
        raise PermanentFailure("unsupported_kind", _("This kind of message cannot be sent."))
    content = {"id": files.upload(number, outgoing.file), "caption": outgoing.text}
    if outgoing.kind == "document":
        content["filename"] = outgoing.file.name
    return {key: value for key, value in content.items() if value}
