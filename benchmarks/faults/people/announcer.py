"""A program that sends notices and offers through the API, and repeats itself."""

import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from typing import Any

from benchmarks.faults.people.client import Client


class Announcer:
    def __init__(self, client: Client) -> None:
        self._client, self._ids = client, count(1)
        self.accepted: set[str] = set()  # the texts, as their customers will read them
        self.counts: Counter[str] = Counter()

    def send_text(self, phone: str) -> None:
        """Twice at once, and once more later, under one key."""
        text = f"Aviso A{next(self._ids)}"
        with ThreadPoolExecutor() as twins:
            list(twins.map(lambda _: self._post(phone, text, {"text": text}), range(2)))
        time.sleep(1)
        self._post(phone, text, {"text": text})

    def send_template(self, phone: str, word: str) -> None:
        value = f"A{next(self._ids)}"
        template = {"name": word.lower(), "language": "pt_BR", "values": {"body.1": value}}
        self._post(phone, f"{word} {value}", {"template": template})

    def pester(self, phone: str) -> None:
        """While the customer's opt-out is on its way, and once it has surely arrived."""
        for pause, word in ((0, "Oferta"), (0, "Aviso"), (3, "Oferta")):
            time.sleep(pause)
            self.send_template(phone, word)

    def _post(self, phone: str, text: str, content: dict[str, Any]) -> None:
        body = {"instance": "loja", "phone": phone, **content}
        accepted, answer = self._client.ask("messages/", body, key=text)
        if accepted:
            self.counts["repeat"] += text in self.accepted
            self.accepted.add(text)
        else:
            self.counts[answer.get("code", "no answer")] += 1
