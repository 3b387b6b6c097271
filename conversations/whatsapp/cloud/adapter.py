"""Meta's WhatsApp Cloud API."""

import hmac
from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta
from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext as _

from conversations.addresses import phone_of
from conversations.models import Number
from conversations.whatsapp import formatting, timeouts
from conversations.whatsapp.adapter import File, Item, Outgoing
from conversations.whatsapp.cloud import connection, errors, files, graph, interactive, webhooks
from conversations.whatsapp.events import Event
from core.encryption import same_secret
from core.errors import PermanentFailure
from core.payloads import text_at

TYPING_TIMEOUT = 3  # the customer's reply waits behind it
VOICE_TYPE = "audio/ogg; codecs=opus"  # Meta lists plain audio/ogg as unsupported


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

    def check_document(self, mime_type: str) -> None:
        files.check_document(mime_type)

    def send(self, number: Number, outgoing: Outgoing) -> str:
        if layout := interactive.layout(outgoing):
            try:
                return _post(number, outgoing, "interactive", layout)
            except PermanentFailure as failure:
                # Nothing left, and the same words may still go as text.
                if failure.code not in errors.BAD_PARAMETER:
                    raise
        return _post(number, outgoing, outgoing.kind, _content(number, outgoing))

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
        return connection.check(number)


def _post(number: Number, outgoing: Outgoing, kind: str, content: dict[str, Any]) -> str:
    phone = phone_of(outgoing.to)
    message = {
        "messaging_product": "whatsapp",
        "recipient_type": "individual",
        # Without the plus sign, Meta may put the business's country code in front.
        **({"to": f"+{phone}"} if phone else {"recipient": outgoing.to}),
        "type": kind,
        kind: content,
        "biz_opaque_callback_data": outgoing.reference,
    }
    if outgoing.quoted:
        message["context"] = {"message_id": outgoing.quoted.provider_id}
    path = (number.phone_number_id, "messages")
    body = graph.call(number, "POST", *path, json=message, timeout=timeouts.MESSAGE)
    if provider_id := text_at(body, "messages", 0, "id"):
        return provider_id[:255]
    raise errors.unexpected_answer()


def _content(number: Number, outgoing: Outgoing) -> dict[str, Any]:
    if outgoing.kind == "text":
        return {"body": formatting.numbered(outgoing.text, outgoing.options)}
    if outgoing.kind == "template" and outgoing.template:
        return outgoing.template
    if outgoing.kind == "audio" and outgoing.file:
        voice = replace(outgoing.file, mime_type=VOICE_TYPE)
        return {"id": files.upload(number, voice), "voice": True}
    if outgoing.kind not in ("image", "document") or not outgoing.file:
        raise PermanentFailure("unsupported_kind", _("This kind of message cannot be sent."))
    content = {"id": files.upload(number, outgoing.file), "caption": outgoing.text}
    if outgoing.kind == "document":
        content["filename"] = outgoing.file.name
    return {key: value for key, value in content.items() if value}
