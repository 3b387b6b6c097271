"""Evolution API v2: a self-hosted gateway that acts as a phone's linked device."""

import base64
import mimetypes
from collections.abc import Iterator
from contextlib import suppress
from datetime import timedelta
from pathlib import PurePosixPath
from typing import Any

from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from conversations.models import Message, Number
from conversations.whatsapp import formatting, timeouts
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

    def check_document(self, mime_type: str) -> None:
        """Like the phone, it sends any."""

    def send(self, number: Number, outgoing: Outgoing) -> str:
        jid = jids.full_jid(outgoing.to) or outgoing.to
        to: dict[str, Any] = {"number": jid}
        if quoted := outgoing.quoted:
            # Given only the key, a server that keeps no messages drops the quote.
            key = {"id": quoted.provider_id, "remoteJid": jid, "fromMe": False}
            to["quoted"] = {"key": key, "message": {"conversation": quoted.text}}
        if outgoing.kind == Message.Kind.TEXT:
            path, timeout = "message/sendText", timeouts.MESSAGE
            # Its buttons do not show on phones, and its lists are refused.
            fields = {"text": formatting.numbered(outgoing.text, outgoing.options)}
        elif outgoing.kind == Message.Kind.AUDIO and outgoing.file:
            path, timeout = "message/sendWhatsAppAudio", timeouts.EVOLUTION_FILE
            fields = {"audio": base64.b64encode(outgoing.file.content).decode()}
        elif outgoing.file:
            path, timeout = "message/sendMedia", timeouts.EVOLUTION_FILE
            fields = _file_fields(outgoing, outgoing.file)
        else:
            raise PermanentFailure(
                "unsupported", _("This number cannot send this kind of message.")
            )
        body = api.call(number, "POST", path, json=to | fields, timeout=timeout)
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
        "fileName": _file_name(outgoing.kind, file),
        "caption": outgoing.text,
    }


def _file_name(kind: str, file: File) -> str:
    """Evolution takes the type from the name, whatever `mimetype` says."""
    path = PurePosixPath(file.name or "arquivo")
    if kind == Message.Kind.IMAGE:
        return f"{path.stem}.jpg"  # it turns every picture into a JPEG
    ending = mimetypes.guess_extension(file.mime_type) or ""
    is_unknown = file.mime_type == "application/octet-stream"
    is_told = path.suffix if is_unknown else mimetypes.guess_type(path.name)[0] == file.mime_type
    return path.name if is_told else path.name + ending
