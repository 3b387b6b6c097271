"""Calls to the number's own server. An address that came in a webhook is never called."""

from typing import Any

from conversations.models import Number
from conversations.whatsapp.evolution import errors
from core import http


def call(number: Number, method: str, path: str, **options: Any) -> Any:
    url = f"{number.api_url.rstrip('/')}/{path}/{number.instance}"
    response = http.request(method, url, headers={"apikey": number.api_key}, **options)
    body = http.json_body(response)
    if not response.is_success:
        raise http.with_retry_after(errors.of_response(response.status_code, body), response)
    return body
