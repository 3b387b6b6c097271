"""A customer on the Cloud API number, who reaches the product through its webhook."""

import hmac
import json
import time
from itertools import count

from django.test import Client

from conversations.models import Message
from conversations.sessions.selectors import sessions_of
from handoff.actions import ownership
from tests.support.company import REGISTRATION
from tests.support.providers import SEND, says

_serial = count(1)


def cloud_body(*values, field="messages"):
    metadata = {"phone_number_id": "1000"}
    changes = [{"field": field, "value": {"metadata": metadata, **value}} for value in values]
    return {"object": "whatsapp_business_account", "entry": [{"changes": changes}]}


def post_webhook(body, secret="test-app-secret", instance="principal"):
    raw = body if isinstance(body, bytes) else json.dumps(body).encode()
    signature = "sha256=" + hmac.digest(secret.encode(), raw, "sha256").hex()
    headers = {"X-Hub-Signature-256": signature}
    return Client().post(
        f"/webhooks/whatsapp/{instance}/", raw, "application/json", headers=headers
    )


def words_of(send):
    """The text of a Cloud API send, without its buttons."""
    return send["interactive"]["body"]["text"] if "interactive" in send else send["text"]["body"]


class Customer:
    def __init__(self, providers, worker, phone=None, name="Cliente Exemplo"):
        self.providers, self.worker, self.name = providers, worker, name
        self.phone = phone or f"55119600{next(_serial):05}"

    def value(self, text="Oi", age=0, **content):
        message = {"from": self.phone, "id": f"wamid.I{next(_serial)}"}
        message["timestamp"] = str(int(time.time() - age))
        message |= content or {"type": "text", "text": {"body": text}}
        contact = {"wa_id": self.phone, "profile": {"name": self.name}}
        return {"contacts": [contact], "messages": [message]}

    def post(self, text="Oi", **content):
        """Only the webhook: no worker runs."""
        assert post_webhook(cloud_body(self.value(text, **content))).status_code == 200

    def write(self, text="Oi", **content):
        self.post(text, **content)
        self.worker.work()

    def ask(self, text="Oi", **script):
        """Script the model, write, and return the one reply."""
        self.providers.script(**script)
        before = len(self.received)
        self.write(text)
        (reply,) = self.received[before:]
        return reply

    def report(self, message, status, **extra):
        """The provider's report on one of our messages."""
        report = {"id": message.provider_id or f"wamid.L{message.pk}", "status": status, **extra}
        report["biz_opaque_callback_data"] = str(message.pk)
        assert post_webhook(cloud_body({"statuses": [report]})).status_code == 200

    def reach(self, state, operator=None, **registration):
        if state in ("HANDOFF_PENDING", "HUMAN"):
            self.ask("Quero uma pessoa", triagem=says(3))
            if state == "HUMAN":
                ownership.take_over(self.session.pk, user=operator)
            return self
        steps = {
            "TRIAGE": {"triagem": says(1)},
            "QUALIFYING": {
                "triagem": says(2, segment="VAREJO", intent="servico"),
                "qualificacao": says(1),
            },
            "DATA_COLLECT": {
                "qualificacao": says(2, servico="Banner", tamanho="2x1"),
                "coleta": says(1),
            },
            "CONFIRM": {"coleta": says(2, **REGISTRATION | registration)},
        }
        for reached, script in steps.items():
            self.ask(f"Mensagem {len(self.received)}", **script)
            if reached == state:
                assert self.session.state == state
                return self
        raise ValueError(state)

    @property
    def sends(self):
        """Every attempt, accepted or not."""
        address = {f"+{self.phone}", self.phone}
        calls = self.providers.seen(SEND)
        return [c for c in calls if c.json.get("to", c.json.get("recipient")) in address]

    @property
    def received(self):
        return [words_of(call.json) for call in self.sends if call.status == 200]

    @property
    def sessions(self):
        return list(sessions_of(self.phone).order_by("created_at"))

    @property
    def session(self):
        return self.sessions[-1]

    @property
    def messages(self):
        return list(Message.objects.filter(session__in=sessions_of(self.phone)))

    @property
    def edges(self):
        return list(self.session.transitions.values_list("source", "target"))
