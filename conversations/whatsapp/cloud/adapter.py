"""Meta's WhatsApp Cloud API."""

import hmac
from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from django.http import HttpRequest

from conversations.addresses import phone_of
from conversations.models import Number
from conversations.whatsapp.adapter import Item, Outgoing
from conversations.whatsapp.cloud import errors, webhooks
from conversations.whatsapp.events import Event
from core import http
from core.encryption import same_secret
from core.payloads import text_at

API_URL = "https://graph.facebook.com/v25.0"


class CloudAdapter:
    window: timedelta | None = timedelta(hours=24)

    def handshake(self, number: Number, request: HttpRequest) -> str | None:
        subscribes = request.GET.get("hub.mode") == "subscribe"
        if subscribes and same_secret(request.GET.get("hub.verify_token", ""), number.verify_token):
            return request.GET.get("hub.challenge", "")
        return None

    def is_authentic(self, number: Number, request: HttpRequest) -> bool:
        digest = hmac.digest(number.app_secret.encode(), request.body, "sha256").hex()
        given = request.headers.get("X-Hub-Signature-256", "")
        return bool(number.app_secret) and same_secret(given, f"sha256={digest}")

    def split(self, payload: Any) -> Iterator[Item]:
        return webhooks.split(payload)

    def parse(self, number: Number, body: Any) -> Event:
        return webhooks.parse(body, number.phone_number_id)

    def send(self, number: Number, outgoing: Outgoing) -> str:
        phone = phone_of(outgoing.to)
        response = http.request(
            "POST",
            f"{(number.api_url or API_URL).rstrip('/')}/{number.phone_number_id}/messages",
            headers={"Authorization": f"Bearer {number.access_token}"},
            json={
                "messaging_product": "whatsapp",
                "recipient_type": "individual",
                # Without the plus sign, Meta may put the business's country code in front.
                **({"to": f"+{phone}"} if phone else {"recipient": outgoing.to}),
                "type": "text",
                "text": {"body": outgoing.text},
                "biz_opaque_callback_data": outgoing.reference,
            },
        )
        body = http.json_body(response)
        if response.is_success and (provider_id := text_at(body, "messages", 0, "id")):
            return provider_id[:255]
        raise errors.of_response(response.status_code, body)
