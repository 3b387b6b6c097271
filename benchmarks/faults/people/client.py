"""The REST API, as used by someone who repeats a request that got no answer."""

import time
from contextlib import suppress
from typing import Any

import httpx2

PATIENCE_SECONDS = 60


class Client:
    def __init__(self, url: str, username: str, token: str) -> None:
        self.username, self.actions = username, 0
        headers = {"Authorization": f"Token {token}"}
        self._http = httpx2.Client(
            base_url=f"{url}/api/v1/", headers=headers, timeout=20, trust_env=False
        )

    def rows(self, path: str) -> list[Any]:
        return list(self._request("GET", path)[1].get("results", []))

    def act(self, path: str, body: Any = None, *, key: str = "", method: str = "POST") -> bool:
        return self.ask(path, body, key=key, method=method)[0]

    def ask(self, path: str, body: Any, *, key: str, method: str = "POST") -> tuple[bool, Any]:
        """Whether it was accepted, and the answer."""
        self.actions += 1
        headers = {"Idempotency-Key": key} if key else {}
        return self._request(method, path, json=body or {}, headers=headers)

    def _request(self, method: str, path: str, **options: Any) -> tuple[bool, Any]:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            with suppress(httpx2.TransportError):
                response = self._http.request(method, path, **options)
                if response.status_code < 500:
                    return response.is_success, response.json()
            time.sleep(1)
        return False, {}
