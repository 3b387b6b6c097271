"""Evolution API v2: a self-hosted gateway that acts as a phone's linked device."""

import base64
from collections.abc import Iterator
from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from conversations.models import Message, Number
from conversations.whatsapp.adapter import File, Item, Outgoing
from conversations.whatsapp.events import Event
from conversations.whatsapp.evolution import api, errors, items, jids, media, webhooks
from core.encryption import same_secret
from core.errors import PermanentFailure, UnknownOutcome
from core.payloads import text_at

TYPING_MS = 10_000
RECEIPT_TIMEOUT = 2
PRESENCE_TIMEOUT = 0.5


class EvolutionAdapter:
    window: timedelta | None = None

    def handshake(self, number: Number, request: HttpRequest) -> str | None:
        return None

    def is_authentic(self, number: Number, request: HttpRequest) -> bool:
        given = request.headers.get("X-Webhook-Secret", "")
        return bool(number.webhook_secret) and same_secret(given, number.webhook_secret)

    def split(self, payload: Any) -> Iterator[Item]:
        return items.split(payload)

    def parse(self, number: Number, body: Any) -> Event:
        return webhooks.parse(body, timezone.now())

    def send(self, number: Number, outgoing: Outgoing) -> str:
        to = {"number": jids.full_jid(outgoing.to) or outgoing.to}
        if outgoing.kind == Message.Kind.TEXT:
            body = api.call(number, "POST", "message/sendText", json=to | {"text": outgoing.text})
        elif outgoing.file:
            fields = to | _file_fields(outgoing, outgoing.file)
            body = api.call(number, "POST", "message/sendMedia", json=fields, timeout=media.TIMEOUT)
        else:
            raise PermanentFailure(
                "unsupported", _("This number cannot send this kind of message.")
            )
        if provider_id := text_at(body, "key", "id"):
            return provider_id[:255]
        raise UnknownOutcome("no_id", _("Evolution API's answer could not be read."))

    def fetch_media(self, number: Number, source: dict[str, Any], max_bytes: int) -> File:
        return media.fetch(number, source, max_bytes)

    def show_typing(self, number: Number, to: str, provider_id: str) -> None:
        jid = jids.full_jid(to) or to
        receipt = {"readMessages": [{"remoteJid": jid, "fromMe": False, "id": provider_id}]}
        api.call(number, "POST", "chat/markMessageAsRead", json=receipt, timeout=RECEIPT_TIMEOUT)
        presence = {"number": jid, "presence": "composing", "delay": TYPING_MS}
        # The answer comes only when the typing ends, so we hang up and let it run.
        with suppress(UnknownOutcome):
            api.call(number, "POST", "chat/sendPresence", json=presence, timeout=PRESENCE_TIMEOUT)

    def check(self, number: Number) -> str:
        body = api.call(number, "GET", "instance/connectionState")
        state = text_at(body, "instance", "state")
        if state == "open":
            return _("Evolution API is connected to the phone.")
        if text_at(body, "instance", "instanceName") or state:
            raise errors.disconnected()
        raise PermanentFailure("no_state", _("Evolution API's answer could not be read."))


def _file_fields(outgoing: Outgoing, file: File) -> dict[str, str]:
    return {
        "mediatype": outgoing.kind,
        "mimetype": file.mime_type,
        "media": base64.b64encode(file.content).decode(),
        "fileName": file.name or "arquivo",
        "caption": outgoing.text,
    }
