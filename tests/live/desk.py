"""A running product with a company and an operator, and the customers who write to it."""

import hmac
import itertools
import json
import time
import uuid
from pathlib import Path

from tests.support.product import Product

_phones = itertools.count(5511990000001)


class Desk(Product):
    def install(self, graph_url):
        self.run("migrate")
        self.run("import_company", Path(__file__).with_name("company.yaml"), GRAPH_URL=graph_url)
        self.run("add_operator", "ana", BALCAO_PASSWORD="a-long-test-password")
        self.token = self.run("api_token", "ana").split()[-1]

    def api(self, method, path, **body):
        headers = {"Authorization": f"Token {self.token}"}
        response = self.http.request(method, f"/api/v1/{path}", headers=headers, json=body or None)
        assert response.is_success, response.text
        return response.json()


class Customer:
    """`delivered_to(phone)` lists the texts that the provider was asked to send."""

    def __init__(self, desk, delivered_to):
        self.desk = desk
        self.phone = str(next(_phones))
        self.received = lambda: delivered_to(self.phone)

    def writes(self, text):
        assert self.posts(text).status_code == 200, self.desk.logs()

    def posts(self, text):
        message = {
            "id": f"wamid.{uuid.uuid4().hex}",
            "from": self.phone,
            "timestamp": str(int(time.time())),
            "type": "text",
            "text": {"body": text},
        }
        value = {"metadata": {"phone_number_id": "42"}, "messages": [message]}
        entry = {"id": "1", "changes": [{"field": "messages", "value": value}]}
        body = json.dumps({"object": "whatsapp_business_account", "entry": [entry]}).encode()
        headers = {
            "Content-Type": "application/json",
            "X-Hub-Signature-256": "sha256=" + hmac.digest(b"live-secret", body, "sha256").hex(),
        }
        return self.desk.http.post("/webhooks/whatsapp/loja/", content=body, headers=headers)

    def asks(self, text):
        """Writes, and returns the reply."""
        count = len(self.received()) + 1
        self.writes(text)
        return self.waits_for(count)[-1]

    def waits_for(self, count):
        """Everything received, once that is `count` texts and the product knows they were sent."""
        self.desk.wait_until(lambda: len(self.received()) >= count, f"reply {count}")
        self.desk.wait_until(lambda: not self._is_being_written_to(), "the send to be recorded")
        return self.received()

    def session(self):
        return self.desk.api("GET", f"sessions/?contact={self.phone}")["results"][0]

    def _is_being_written_to(self):
        messages = self.desk.api("GET", f"sessions/{self.session()['id']}/messages/")["results"]
        return any(message["status"] in ("queued", "sending") for message in messages)
