"""An Evolution API server: its webhooks, its routes on the stand-in, and a number that uses it."""

import base64
import json
import time
from datetime import UTC, datetime, timedelta
from itertools import count

from django.test import Client

from conversations.models import Number

INSTANCE, API_KEY, SECRET = "loja", "test-evolution-key", "test-evolution-secret"
OWN_JID, JID, LID = "5511955550000@s.whatsapp.net", "5511955550001@s.whatsapp.net", "2000001@lid"
SEND = r"/evolution/message/send\w+/.+"
MEDIA = r"/evolution/chat/getBase64FromMediaMessage/.+"
STATE = r"/evolution/instance/connectionState/.+"

_serial = count(1)


def create_number(providers, instance=INSTANCE, **fields):
    """A saved number, whose server answers on the stand-in."""
    serve(providers)
    defaults = {"api_url": f"{providers.url}/evolution", "api_key": API_KEY}
    fields = {**defaults, "webhook_secret": SECRET, **fields}
    return Number.objects.create(instance=instance, provider="evolution", **fields)


def serve(providers):
    providers.on("POST", SEND, _accept)
    providers.on("POST", r"/evolution/chat/(sendPresence|markMessageAsRead)/.+", (201, {}))
    providers.on("GET", STATE, (200, {"instance": {"instanceName": INSTANCE, "state": "open"}}))
    providers.on("POST", MEDIA, file_answer(b"OggS voice", "audio/ogg; codecs=opus"))


def _accept(request):
    key = {"remoteJid": request.json["number"], "fromMe": True, "id": f"EVOOUT{next(_serial)}"}
    return 201, {"key": key, "status": "PENDING"}


def file_answer(content, mime_type, **fields):
    return 201, {"mimetype": mime_type, "base64": base64.b64encode(content).decode(), **fields}


def error_answer(status, message):
    return status, {"status": status, "error": "Error", "response": {"message": message}}


def received(providers, jid=JID):
    """The texts that the server accepted for that customer."""
    calls = [call for call in providers.seen(SEND) if call.status == 201]
    return [call.json.get("text") for call in calls if call.json["number"] == jid]


def post(body, secret=SECRET, instance=INSTANCE):
    raw = body if isinstance(body, bytes) else json.dumps(body).encode()
    headers = {"X-Webhook-Secret": secret}
    return Client().post(
        f"/webhooks/whatsapp/{instance}/", raw, "application/json", headers=headers
    )


def envelope(event, data):
    moment = datetime(2026, 1, 1, tzinfo=UTC) + timedelta(seconds=next(_serial))
    return {
        "event": event,
        "instance": INSTANCE,
        "data": data,
        "date_time": moment.isoformat(),
        "sender": OWN_JID,
        "server_url": "http://127.0.0.1/announced-server",
        "apikey": API_KEY,
    }


def upsert(message="Oi", jid=JID, *, id=None, from_me=False, age=0, key=None, **data):
    """`message` is a text or WhatsApp's own object. `key` adds to the message's key."""
    message = {"conversation": message} if isinstance(message, str) else message
    message_id = id or f"EVOIN{next(_serial)}"
    usual = {
        "key": {"remoteJid": jid, "fromMe": from_me, "id": message_id, **(key or {})},
        "pushName": "Você" if from_me else "Cliente Exemplo",
        "message": {"messageContextInfo": {"deviceListMetadataVersion": 2}, **message},
        "messageType": next(iter(message), "unknown"),
        "messageTimestamp": int(time.time() - age),
    }
    return envelope("messages.upsert", usual | data)


def api_echo(message="Oi", jid=JID, *, id=None):
    return upsert(message, jid, id=id, from_me=True, status="PENDING") | {"event": "send.message"}


def file_message(name="audioMessage", mimetype="audio/ogg; codecs=opus", **fields):
    """For `upsert`."""
    link = {"url": "http://127.0.0.1/encrypted", "directPath": "/encrypted", "mediaKey": "AQID"}
    return {name: {"mimetype": mimetype, "fileLength": "10", **link, **fields}}


def status(message_id, name, jid=JID, from_me=True):
    data = {"keyId": message_id, "remoteJid": jid, "fromMe": from_me, "status": name}
    return envelope("messages.update", data | {"messageId": "database-row"})


def edit(message_id, text, jid=JID):
    key = {"remoteJid": jid, "fromMe": True, "id": message_id}  # as the editor sees it
    data = {"key": key, "type": "MESSAGE_EDIT", "editedMessage": {"conversation": text}}
    return envelope("messages.edited", data)


def deletion(message_id, jid=JID):
    data = {"remoteJid": jid, "fromMe": False, "id": message_id, "status": "DELETED"}
    return envelope("messages.delete", data)


def connection(state):
    return envelope("connection.update", {"instance": INSTANCE, "state": state})
