"""Each WhatsApp provider behind the same few words, for the tests that every adapter must pass."""

import base64
import hmac
import json
import re
from email import message_from_bytes, policy
from itertools import count

from conversations.addresses import phone_of
from conversations.models import Number
from conversations.whatsapp import ADAPTERS
from tests.support import evolution
from tests.support.customer import cloud_body
from tests.support.providers import SEND

PHONE = "5511955550001"
_serial = count(1)


def numbered_lines(text):
    return re.findall(r"^\d+\. (.+)$", text, re.MULTILINE)


def options_of(send):
    """The buttons or rows of a Cloud API send."""
    action = send["interactive"]["action"]
    rows = [row for section in action.get("sections", ()) for row in section["rows"]]
    return rows or [button["reply"] for button in action["buttons"]]


class Driver:
    def __init__(self, providers):
        self.providers, self.adapter = providers, ADAPTERS[self.provider]
        self.number = self.create_number()

    def items(self, payload):
        return list(self.adapter.split(payload))

    def events(self, payload):
        """Through JSON, as a stored item goes."""
        bodies = (json.loads(json.dumps(item.body)) for item in self.items(payload))
        return [self.adapter.parse(self.number, body) for body in bodies]

    def event(self, payload):
        (event,) = self.events(payload)
        return event


class Cloud(Driver):
    provider, secret, token = "cloud", "test-app-secret", "test-access-token"
    secret_field = "app_secret"
    SEND, UPLOAD, MEDIA, FILE = SEND, "/graph/1000/media", "/graph/555", "/files/555"
    CHECK = "/graph/1000"
    BUSY = (400, {"error": {"code": 130429, "message": token}})
    UNDELIVERABLE = (400, {"error": {"code": 131026, "message": token}})
    BAD_TOKEN = (401, {"error": {"code": 190, "message": f"Malformed access token {token}"}})

    def create_number(self):
        self.providers.on("POST", self.UPLOAD, (200, {"id": "808"}))
        about = {"display_phone_number": "+55 11 95555-0000", "verified_name": "Gráfica Exemplo"}
        self.providers.on("GET", self.CHECK, (200, about))
        apps = {"data": [{"whatsapp_business_api_data": {"id": "5"}}]}
        self.providers.on("GET", "/graph/2000/subscribed_apps", (200, apps))
        return Number.objects.create(
            instance="nuvem",
            api_url=f"{self.providers.url}/graph",
            phone_number_id="1000",
            business_account_id="2000",
            access_token=self.token,
            app_secret=self.secret,
        )

    def proof(self, raw, secret):
        digest = hmac.digest(secret.encode(), raw, "sha256").hex()
        return {"X-Hub-Signature-256": f"sha256={digest}"}

    def message(self, kind, content, *, id=None, echo=False, **extra):
        message = {"id": id or f"wamid.D{next(_serial)}", "timestamp": "1767225600"}
        message |= {"from": "5511955550000", "to": PHONE} if echo else {"from": PHONE}
        message |= {"type": kind, kind: content, **extra}
        contacts = [{"wa_id": PHONE, "profile": {"name": "Cliente Exemplo"}}]
        value = {"contacts": contacts, "message_echoes" if echo else "messages": [message]}
        return cloud_body(value, field="smb_message_echoes" if echo else "messages")

    def text(self, text, id=None):
        return self.message("text", {"body": text}, id=id)

    def voice(self):
        return self.message("audio", {"id": "555", "mime_type": "audio/ogg", "voice": True})

    def document(self, name, caption):
        file = {"id": "555", "mime_type": "application/pdf", "filename": name}
        return self.message("document", file | {"caption": caption})

    def location(self, latitude, longitude):
        return self.message("location", {"latitude": latitude, "longitude": longitude})

    def quote(self, target, text):
        return self.message("text", {"body": text}, context={"id": target})

    def reaction(self, target, emoji):
        return self.message("reaction", {"message_id": target, "emoji": emoji})

    def edit(self, target, text, **options):
        edited = {"type": "text", "text": {"body": text}}
        return self.message("edit", {"original_message_id": target, "message": edited}, **options)

    def deletion(self, target, **options):
        return self.message("revoke", {"original_message_id": target}, **options)

    def echo(self, text):
        return self.message("text", {"body": text}, echo=True)

    def unknown(self):
        return self.message("hologram", {"depth": 3})

    def group(self):
        return self.message("text", {"body": "Oi"}, group_id="R3J1cG8")

    def status(self, target, name, **extra):
        return cloud_body({"statuses": [{"id": target, "status": name, **extra}]})

    def serve_file(self, content, mime_type):
        about = {"url": self.providers.url + self.FILE, "mime_type": mime_type}
        self.providers.on("GET", self.MEDIA, (200, about))
        self.providers.on("GET", self.FILE, (200, content))

    def sent_text(self):
        (call,) = self.providers.seen(self.SEND)
        return phone_of(call.json["to"]), call.json["text"]["body"]

    def sent_quote(self):
        (call,) = self.providers.seen(self.SEND)
        return call.json["context"]["message_id"]

    def sent_options(self):
        (call,) = self.providers.seen(self.SEND)
        if call.json["type"] == "text":
            return numbered_lines(call.json["text"]["body"])
        return [option["title"] for option in options_of(call.json)]

    def sent_voice(self):
        (call,) = self.providers.seen(self.SEND)
        assert call.json["audio"] == {"id": "808", "voice": True}
        return self.uploaded()

    def uploaded(self):
        (upload,) = self.providers.seen(self.UPLOAD)
        head = f"Content-Type: {upload.headers['Content-Type']}\r\n\r\n".encode()
        parts = message_from_bytes(head + upload.raw, policy=policy.HTTP).iter_parts()
        (file,) = (part for part in parts if part.get_filename())
        return file.get_payload(decode=True)

    def sent_document(self):
        (call,) = self.providers.seen(self.SEND)
        document = call.json["document"]
        assert document["id"] == "808"
        return self.uploaded(), document["filename"], document["caption"]


class Evolution(Driver):
    provider, secret, token = "evolution", evolution.SECRET, evolution.API_KEY
    secret_field = "webhook_secret"
    SEND, MEDIA, CHECK = evolution.SEND, evolution.MEDIA, evolution.STATE
    BUSY = evolution.error_answer(429, token)
    UNDELIVERABLE = evolution.error_answer(400, [{"exists": False, "jid": token}])
    BAD_TOKEN = evolution.error_answer(401, f"Unauthorized {token}")
    edit, deletion = staticmethod(evolution.edit), staticmethod(evolution.deletion)

    def create_number(self):
        return evolution.create_number(self.providers)

    def proof(self, raw, secret):
        return {"X-Webhook-Secret": secret}

    def text(self, text, id=None):
        return evolution.upsert(text, id=id)

    def voice(self):
        return evolution.upsert(evolution.file_message(mimetype="audio/ogg", ptt=True))

    def document(self, name, caption):
        fields = {"fileName": name, "caption": caption}
        file = evolution.file_message("documentMessage", "application/pdf", **fields)
        return evolution.upsert(file)

    def location(self, latitude, longitude):
        place = {"degreesLatitude": latitude, "degreesLongitude": longitude}
        return evolution.upsert({"locationMessage": place})

    def quote(self, target, text):
        return evolution.upsert(text, contextInfo={"stanzaId": target})

    def reaction(self, target, emoji):
        return evolution.upsert({"reactionMessage": {"key": {"id": target}, "text": emoji}})

    def echo(self, text):
        return evolution.upsert(text, from_me=True)

    def unknown(self):
        return evolution.upsert({"hologramMessage": {"depth": 3}})

    def group(self):
        return evolution.upsert("Oi", "120363000000000009@g.us")

    def status(self, target, name):
        names = {"sent": "SERVER_ACK", "delivered": "DELIVERY_ACK", "failed": "ERROR"}
        return evolution.status(target, names.get(name, name.upper()))

    def serve_file(self, content, mime_type):
        self.providers.on("POST", self.MEDIA, evolution.file_answer(content, mime_type))

    def sent_text(self):
        (call,) = self.providers.seen(self.SEND)
        return phone_of(call.json["number"]), call.json["text"]

    def sent_document(self):
        (call,) = self.providers.seen(self.SEND)
        return base64.b64decode(call.json["media"]), call.json["fileName"], call.json["caption"]

    def sent_quote(self):
        (call,) = self.providers.seen(self.SEND)
        quoted = call.json["quoted"]
        assert quoted["message"]["conversation"]
        assert (quoted["key"]["remoteJid"], quoted["key"]["fromMe"]) == (call.json["number"], False)
        return quoted["key"]["id"]

    def sent_options(self):
        return numbered_lines(self.sent_text()[1])

    def sent_voice(self):
        (call,) = self.providers.seen(self.SEND)
        assert "/sendWhatsAppAudio/" in call.path
        return base64.b64decode(call.json["audio"])
