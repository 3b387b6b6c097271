"""Delivers webhooks as providers do: late, out of order, sometimes twice, and until a 200."""

import hmac
import json
import time
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Any

import httpx2

from benchmarks.faults.providers.weather import Weather

GIVE_UP_SECONDS = 120


class Courier:
    def __init__(self, url: str, weather: Weather) -> None:
        self._http = httpx2.Client(base_url=url, timeout=20, trust_env=False)
        self._weather, self._pool = weather, ThreadPoolExecutor(64)
        self._under_way: set[Future[None]] = set()
        self.acknowledged: dict[str, float] = {}  # an event's name: when the product first said 200
        self.duplicates = 0

    def whatsapp(self, name: str, value: dict[str, Any], field: str = "messages") -> None:
        change = {"field": field, "value": {"metadata": {"phone_number_id": "42"}, **value}}
        body = json.dumps({"entry": [{"changes": [change]}]}).encode()
        signature = "sha256=" + hmac.digest(b"bench-secret", body, "sha256").hex()
        self._send(name, "/webhooks/whatsapp/loja/", body, {"X-Hub-Signature-256": signature})

    def mercadolivre(self, name: str, topic: str, resource: str) -> None:
        body = {"topic": topic, "resource": resource, "user_id": 7, "application_id": 1}
        self._send(name, "/webhooks/mercadolivre/bench-hook/", json.dumps(body).encode(), {})

    def is_idle(self) -> bool:
        return not self._under_way

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)

    def _send(self, name: str, path: str, body: bytes, headers: dict[str, str]) -> None:
        twice = self._weather.roll() < 0.05
        self.duplicates += twice
        for _ in range(1 + twice):
            delivery = self._pool.submit(self._deliver, name, path, body, headers)
            self._under_way.add(delivery)
            delivery.add_done_callback(self._under_way.discard)

    def _deliver(self, name: str, path: str, body: bytes, headers: dict[str, str]) -> None:
        time.sleep(self._weather.roll() ** 4)
        deadline = time.monotonic() + GIVE_UP_SECONDS
        while time.monotonic() < deadline:
            with suppress(httpx2.TransportError):
                if self._http.post(path, content=body, headers=headers).status_code == 200:
                    self.acknowledged.setdefault(name, time.time())
                    return
            time.sleep(0.5 + self._weather.roll())
