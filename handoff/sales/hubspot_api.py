"""The few HubSpot calls that a lead needs."""

import re
from collections.abc import Iterable, Mapping
from typing import Any
from urllib.parse import quote

import httpx2
from django.utils.translation import gettext as _

from core import http
from core.errors import PermanentFailure, ProviderFailure
from core.payloads import dict_at, list_at, text_at
from handoff.models import HubSpot
from handoff.sales.answers import failure_of, required_id, usable

API_URL = "https://api.hubapi.com"
OBJECTS = "/crm/objects/2026-09"
PROPERTIES = "/crm/properties/2026-09"
KEY_PROPERTY = "balcao_ref"
_GROUPS = {"contacts": "contactinformation", "deals": "dealinformation"}


class HubSpotApi:
    def __init__(self, settings: HubSpot) -> None:
        self._url, self._token = (settings.api_url or API_URL).rstrip("/"), usable(settings.token)

    def contact(self, key: str, names: Iterable[str], *, by: str = "") -> dict[str, str] | None:
        """Its `id` and the named properties. A read, since searches lag behind writes."""
        query = {"properties": ",".join(names)} | ({"idProperty": by} if by else {})
        response = self._call("GET", f"{OBJECTS}/contacts/{quote(key, safe='')}", params=query)
        if response.status_code == 404:
            return None
        body = self._body(response)
        found = {name: text_at(body, "properties", name) for name in dict_at(body, "properties")}
        return found | {"id": required_id(text_at(body, "id"))}

    def create_contact(self, properties: Mapping[str, str]) -> tuple[str, bool]:
        """Its id, and whether it is new."""
        contact = {"properties": properties, "associations": []}
        response = self._call("POST", f"{OBJECTS}/contacts", json=contact)
        existing = re.search(r"Existing ID: ([0-9]+)", _message(response))
        if response.status_code == 409 and existing:
            return required_id(existing[1]), False
        return required_id(text_at(self._body(response), "id")), True

    def update(self, kind: str, object_id: str, properties: Mapping[str, str]) -> bool:
        """False if it no longer exists."""
        path = f"{OBJECTS}/{kind}/{object_id}"
        response = self._call("PATCH", path, json={"properties": properties})
        if response.status_code == 404:
            return False
        self._body(response)
        return True

    def upsert(self, kind: str, key: str, properties: Mapping[str, str]) -> str:
        """Safe to repeat: the key is a unique property, which is created on first need."""
        path = f"{OBJECTS}/{kind}/batch/upsert"
        batch = {"inputs": [{"idProperty": KEY_PROPERTY, "id": key, "properties": properties}]}
        response = self._call("POST", path, json=batch)
        is_refused = response.status_code in (400, 404) or _has_errors(response)
        if is_refused and self._create_key_property(kind, KEY_PROPERTY in _message(response)):
            response = self._call("POST", path, json=batch)
        return required_id(text_at(self._body(response), "results", 0, "id"))

    def associate(self, deal_id: str, contact_id: str) -> None:
        path = f"{OBJECTS}/deals/{deal_id}/associations/default/contacts/{contact_id}"
        self._body(self._call("PUT", path))

    def _create_key_property(self, kind: str, was_blamed: bool) -> bool:
        """False if its absence cannot be why the upsert was refused."""
        definition = {
            "groupName": _GROUPS[kind],
            "name": KEY_PROPERTY,
            "label": "Balcão",
            "type": "string",
            "fieldType": "text",
            "hasUniqueValue": True,
        }
        response = self._call("POST", f"{PROPERTIES}/{kind}", json=definition)
        if response.is_success or response.status_code == 409:  # another worker may have made it
            return True
        if not was_blamed and response.status_code in (400, 403):
            return False
        if response.status_code == 403:
            detail = _(
                "HubSpot needs the unique property “%(name)s”. Give the service key the scope "
                "%(scope)s, then try again."
            )
            names = {"name": KEY_PROPERTY, "scope": f"crm.schemas.{kind}.write"}
            raise PermanentFailure("missing_scope", detail % names)
        raise self._failure(response)

    def _call(self, method: str, path: str, **options: Any) -> httpx2.Response:
        headers = {"Authorization": f"Bearer {self._token}"}
        return http.request(method, self._url + path, headers=headers, **options)

    def _body(self, response: httpx2.Response) -> Any:
        if not response.is_success or _has_errors(response):
            raise self._failure(response)
        return http.json_body(response)

    def _failure(self, response: httpx2.Response) -> ProviderFailure:
        return failure_of(response, _message(response), self._token)


def _has_errors(response: httpx2.Response) -> bool:
    """A batch reports its failures under a 2xx status."""
    return response.is_success and bool(list_at(http.json_body(response), "errors"))


def _message(response: httpx2.Response) -> str:
    body = http.json_body(response)
    return text_at(body, "message") or text_at(body, "errors", 0, "message")
