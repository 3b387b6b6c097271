"""Calls on a seller's behalf. What they raise says whether the call may be repeated."""

from collections.abc import Mapping
from typing import Any

import httpx2
from django.utils.translation import gettext as _

from core import http
from core.errors import PermanentFailure, TemporaryFailure, UnknownOutcome
from core.payloads import text_at
from sac.meli import refusals, tokens
from sac.models import Account, Application

PROVIDER = "mercadolivre"
LONGEST_WAIT = 900

Params = Mapping[str, str | int] | None
Headers = Mapping[str, str] | None


class Refused(PermanentFailure):
    """`code` and `message` are Mercado Livre's own; `detail` is for people."""

    def __init__(self, status: int, code: str, message: str) -> None:
        super().__init__(code, refusals.explain(status, code, message))
        self.status, self.message = status, message


def get(account: Account, path: str, *, params: Params = None, headers: Headers = None) -> Any:
    try:
        body = _call(account, "GET", path, params=params, headers=headers)
    except UnknownOutcome as failure:  # reading twice does no harm
        raise TemporaryFailure(failure.code, failure.detail) from None
    if body is None:
        raise TemporaryFailure("unreadable", _("Mercado Livre's answer could not be read."))
    return body


def get_optional(
    account: Account, path: str, *, params: Params = None, headers: Headers = None
) -> Any:
    """None for what does not exist or may not be read."""
    try:
        return get(account, path, params=params, headers=headers)
    except Refused as refusal:
        if refusal.status in (403, 404):
            return None
        raise


def get_extra(account: Account, path: str, *, headers: Headers = None) -> Any:
    """None on any refusal: for a detail whose lack must not cost what it belongs to."""
    try:
        return get(account, path, headers=headers)
    except Refused:
        return None


def post(account: Account, path: str, *, json: object = None, params: Params = None) -> Any:
    """None if it was accepted with no JSON in the answer."""
    return _call(account, "POST", path, json=json, params=params)


def _call(account: Account, method: str, path: str, headers: Headers = None, **options: Any) -> Any:
    url = Application.current().api_base + path

    def call_with(token: str) -> httpx2.Response:
        signed = {**(headers or {}), "Authorization": f"Bearer {token}"}
        return http.request(method, url, headers=signed, **options)

    response = call_with(token := tokens.access_token(account.pk))
    if response.status_code == 401:  # a 403 is about the resource, never the token
        response = call_with(token := tokens.access_token(account.pk, rejected=token))
    return _outcome(response, token)


def _outcome(response: httpx2.Response, token: str) -> Any:
    status, body = response.status_code, http.json_body(response)
    if response.is_success:
        return body
    if status == 429:
        wait = min(http.retry_after(response), LONGEST_WAIT)
        detail = _("Mercado Livre is receiving too many requests. Try again shortly.")
        raise TemporaryFailure("rate_limited", detail, wait=wait)
    if status == 408 or not response.is_client_error:
        detail = _("Mercado Livre failed to answer (%(status)s).") % {"status": status}
        raise UnknownOutcome("provider_error", detail)
    code = text_at(body, "error") or text_at(body, "code") or f"http_{status}"
    message = text_at(body, "message").replace(token, "…")
    raise Refused(status, code.replace(token, "…")[:100], message[:500])
