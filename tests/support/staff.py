"""Conversations that are already in a given state, and where notifications to staff arrive."""

import json
import socketserver
import threading
from contextlib import contextmanager
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler
from itertools import count
from types import SimpleNamespace

import pytest
from django.utils import timezone

from conversations.addresses import matching_key
from conversations.models import Contact, ContactId, Message, Number, Session
from core.models import User
from handoff.models import WebhookEndpoint

SECRET = "whsec_YS10ZXN0LXNpZ25pbmcta2V5"
_phones = count(5511970000001)


def conversation(state="HANDOFF_PENDING", name="Maria Exemplo", **fields):
    phone, now = str(next(_phones)), timezone.now()
    contact = Contact.objects.create(name=name, phone=phone)
    ContactId.objects.create(contact=contact, key=matching_key(phone))
    waiting = {"waiting_since": now} if state == "HANDOFF_PENDING" else {}
    return Session.objects.create(
        contact=contact,
        number=Number.objects.get(instance="principal"),
        whatsapp_instance="principal",
        phone_number=phone,
        reply_to=phone,
        state=state,
        **{"customer_wrote_at": now} | waiting | fields,
    )


def message(session, text="Olá", author="customer", status="received", **fields):
    owners = {"session": session, "contact": session.contact, "number": session.number}
    return Message.objects.create(text=text, author=author, status=status, **owners, **fields)


class Hook(BaseHTTPRequestHandler):
    """Keeps each request, and answers with the next of `server.answers`, then 200."""

    def do_POST(self):
        raw = self.rfile.read(int(self.headers["Content-Length"]))
        call = SimpleNamespace(path=self.path, headers=self.headers, raw=raw, body=json.loads(raw))
        self.server.received.append(call)
        self.send_response(self.server.answers.pop(0) if self.server.answers else 200)
        self.send_header("Content-Length", "0")
        self.end_headers()

    def log_message(self, *args):
        pass


class Smtp(socketserver.StreamRequestHandler):
    """Keeps each e-mail, and answers a recipient with the next of `server.answers`, then 250."""

    def handle(self):
        self.wfile.write(b"220 ready\r\n")
        for line in self.rfile:
            verb, code = line[:4].upper(), 250
            if verb == b"RCPT" and self.server.answers:
                code = self.server.answers.pop(0)
            elif verb == b"DATA":
                self.wfile.write(b"354 go on\r\n")
                raw = b"".join(iter(self.rfile.readline, b".\r\n"))
                self.server.received.append(message_from_bytes(raw, policy=policy.default))
            self.wfile.write(b"%d noted\r\n" % (221 if verb == b"QUIT" else code))


@contextmanager
def listening(handler):
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), handler) as server:
        server.daemon_threads = True
        server.received, server.answers, server.port = [], [], server.server_address[1]
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


@pytest.fixture
def hook(company):
    with listening(Hook) as server:
        WebhookEndpoint.objects.all().delete()
        server.url = f"http://127.0.0.1:{server.port}"
        WebhookEndpoint.objects.create(url=f"{server.url}/first", secret=SECRET, personal_data=True)
        yield server


@pytest.fixture
def smtp(settings, ana):
    User.objects.filter(pk=ana.pk).update(email="ana@example.com")
    with listening(Smtp) as server:
        settings.EMAIL_ENABLED = True
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
        yield server
