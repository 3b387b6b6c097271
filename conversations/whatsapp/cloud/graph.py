"""Calls to Meta's Graph API with a number's token."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import quote

from conversations.models import Number
from conversations.whatsapp.cloud import errors
from core import http
from core.errors import TemporaryFailure, UnknownOutcome

API_URL = "https://graph.facebook.com/v25.0"


def base_url(number: Number) -> str:
    return (number.api_url or API_URL).rstrip("/")


def authorization(number: Number) -> dict[str, str]:
    return {"Authorization": f"Bearer {number.access_token}"}


def call(number: Number, method: str, *path: str, **options: Any) -> dict[str, Any]:
    url = "/".join([base_url(number), *(quote(part, safe="") for part in path)])
    response = http.request(method, url, headers=authorization(number), **options)
    body = http.json_body(response)
    if response.is_success and isinstance(body, dict) and "error" not in body:
        return body
    raise http.with_retry_after(errors.of_response(response.status_code, body), response)


@contextmanager
def repeatable() -> Iterator[None]:
    """Around calls that send the customer nothing: with no clear answer, just try again."""
    try:
        yield
    except UnknownOutcome as failure:
        raise TemporaryFailure(failure.code, failure.detail) from None
