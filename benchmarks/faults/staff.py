"""People who work through the REST API, and repeat a request that got no answer."""

import time
from contextlib import suppress
from typing import Any

import httpx2

PATIENCE_SECONDS = 60


class Operator:
    def __init__(self, url: str, token: str) -> None:
        headers = {"Authorization": f"Token {token}"}
        self._http = httpx2.Client(
            base_url=f"{url}/api/v1/", headers=headers, timeout=20, trust_env=False
        )
        self.replies: list[str] = []  # the texts that the product accepted
        self.actions: list[str] = []

    def attend(self, phone: str, name: str) -> None:
        """Step into the customer's conversation, whatever its state, reply and close."""
        for session in self._rows(f"sessions/?contact={phone}")[:1]:
            path, text = f"sessions/{session['id']}", f"Resposta {name}"
            self._act(f"{path}/takeover/")
            if self._act(f"{path}/messages/", {"text": text}, {"Idempotency-Key": name}):
                self.replies.append(text)
            time.sleep(1)
            self._act(f"{path}/close/")

    def send_a_draft(self) -> None:
        for draft in self._rows("sac/drafts/?status=pending")[:1]:
            self._request("PATCH", f"sac/drafts/{draft['id']}/", json={"text": "Já verificamos."})
            self._act(f"sac/drafts/{draft['id']}/send/")

    def refund_a_claim(self) -> None:
        for claim in self._rows("sac/claims/?status=pending")[:1]:
            self._act(f"sac/claims/{claim['id']}/actions/", {"action": "refund"})

    def _act(self, path: str, body: Any = None, headers: dict[str, str] | None = None) -> bool:
        self.actions.append(path)
        return self._request("POST", path, json=body or {}, headers=headers) is not None

    def _rows(self, path: str) -> list[Any]:
        return list((self._request("GET", path) or {}).get("results", []))

    def _request(self, method: str, path: str, **options: Any) -> Any:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            with suppress(httpx2.TransportError):
                response = self._http.request(method, path, **options)
                if response.status_code < 500:
                    return response.json() if response.is_success else None
            time.sleep(1)
        return None
