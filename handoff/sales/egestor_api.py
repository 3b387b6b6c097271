"""The few eGestor calls that a customer needs."""

import re
import time
from collections.abc import Iterator
from typing import Any

import httpx2

from core import http
from core.errors import ProviderFailure, TemporaryFailure, UnknownOutcome
from core.payloads import dig, text_at
from handoff.models import EGestor
from handoff.sales.answers import failure_of, required_id, unreadable, usable

API_URL = "https://api.egestor.com.br/api"
RETRY_SECONDS = 20  # its limit is by the minute, and a write that timed out may still be running
EXPIRY_MARGIN = 30
MAX_PAGES = 10

# By address and personal token: the access token, and when to stop using it.
_access: dict[tuple[str, str], tuple[str, float]] = {}


class EGestorApi:
    def __init__(self, settings: EGestor) -> None:
        self._url = (settings.api_url or API_URL).rstrip("/")
        self._personal_token = usable(settings.personal_token)
        self._account = self._url, self._personal_token
        self._secrets = {self._personal_token}

    def search(self, name: str, value: str) -> Iterator[Any]:
        for page in range(1, MAX_PAGES + 1):
            body = self._page(page, **{name: value})
            yield from body["data"]
            if not dig(body, "next_page_url"):
                return

    def around_document(self, document: str) -> Iterator[Any]:
        """No filter covers documents, but the list sorts by them: bisect its pages."""
        low = high = page = 1
        while low <= high:
            body = self._page(page, orderBy="cpfcnpj,asc")
            yield from body["data"]
            if page == 1 and (last := text_at(body, "last_page")).isdecimal():
                high = int(last)
            listed = [re.sub(r"\W", "", text_at(row, "cpfcnpj")).upper() for row in body["data"]]
            if listed and listed[-1] < document:
                low = page + 1
            elif not listed or document < listed[0]:
                high = page - 1
            else:
                return
            page = (low + high) // 2

    def read(self, code: str) -> dict[str, Any] | None:
        response = self._call("GET", f"/{code}")
        return None if response.status_code in (404, 410) else self._body(response)

    def create(self, customer: dict[str, Any]) -> str:
        try:
            return required_id(text_at(self._body(self._call("POST", "", json=customer)), "codigo"))
        except UnknownOutcome as failure:  # the next attempt searches before it creates
            raise TemporaryFailure(failure.code, failure.detail, wait=RETRY_SECONDS) from None

    def write(self, code: str, customer: dict[str, Any]) -> None:
        self._body(self._call("PUT", f"/{code}", json=customer))

    def _page(self, page: int, **query: str) -> dict[str, Any]:
        params = {**query, "fields": "codigo,nome,cpfcnpj,emails,fones", "page": page}
        body = self._body(self._call("GET", "", params=params))
        if not isinstance(dig(body, "data"), list):
            raise unreadable()  # taking it for "nobody" would create a duplicate
        return body

    def _call(self, method: str, path: str, **options: Any) -> httpx2.Response:
        url = f"{self._url}/v1/contatos{path}"
        response = http.request(method, url, headers=self._authorisation(), **options)
        if response.status_code == 401:  # revoked before its time
            _access.pop(self._account, None)
            response = http.request(method, url, headers=self._authorisation(), **options)
        return response

    def _authorisation(self) -> dict[str, str]:
        token, good_until = _access.get(self._account, ("", 0.0))
        if time.time() >= good_until:
            grant = {"grant_type": "personal", "personal_token": self._personal_token}
            body = self._body(http.request("POST", f"{self._url}/oauth/access_token", json=grant))
            if not (token := text_at(body, "access_token")):
                raise unreadable()
            lifetime = text_at(body, "expires_in")
            seconds = int(lifetime) if lifetime.isdecimal() else 900
            _access[self._account] = token, time.time() + seconds - EXPIRY_MARGIN
        self._secrets.add(token)
        return {"Authorization": f"Bearer {token}"}

    def _body(self, response: httpx2.Response) -> dict[str, Any]:
        if not response.is_success:
            raise self._failure(response)
        if not isinstance(body := http.json_body(response), dict):
            raise unreadable()
        return body

    def _failure(self, response: httpx2.Response) -> ProviderFailure:
        body = http.json_body(response)
        message = f"{text_at(body, 'errMsg')} {dig(body, 'errFields') or ''}".strip()
        secrets = sorted(self._secrets, key=len, reverse=True)
        return failure_of(response, message, *secrets, wait=RETRY_SECONDS)
