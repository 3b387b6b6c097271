"""Calls to the outside: bounded in time and size, and clear about whether they may have landed."""

import time
from contextlib import suppress
from email.utils import parsedate_to_datetime
from functools import cache
from http.cookiejar import CookieJar, DefaultCookiePolicy
from typing import Any

import httpx2
from django.utils.translation import gettext as _

from core.db import release_connection
from core.errors import PermanentFailure, ProviderFailure, TemporaryFailure, UnknownOutcome

TIMEOUT = 15
CONNECT_TIMEOUT = 5
LONGEST_WAIT = 3600
MAX_BYTES = 8 * 1024 * 1024
_NEVER_SENT = (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.PoolTimeout, httpx2.ProxyError)


@cache
def _client() -> httpx2.Client:
    return httpx2.Client(
        headers={"User-Agent": "Balcao"},
        cookies=CookieJar(DefaultCookiePolicy(allowed_domains=[])),
        # A connection that the server has just closed makes a send's outcome unknown,
        # so let idle ones go before most servers do.
        limits=httpx2.Limits(max_connections=200, max_keepalive_connections=32, keepalive_expiry=4),
    )


def request(
    method: str, url: str, *, timeout: float = TIMEOUT, max_bytes: int = MAX_BYTES, **options: Any
) -> httpx2.Response:
    """Any answer is returned, whatever its status. Redirects are not followed.

    The library's own errors are dropped: they can quote a URL or header that holds a secret.
    """
    release_connection()
    deadline = time.monotonic() + timeout
    limits = httpx2.Timeout(timeout, connect=CONNECT_TIMEOUT, pool=CONNECT_TIMEOUT)
    try:
        with _client().stream(method, url, timeout=limits, **options) as response:
            return _read(response, deadline, max_bytes)
    except _NEVER_SENT:
        raise TemporaryFailure("unreachable", _("The provider could not be reached.")) from None
    except (httpx2.InvalidURL, httpx2.UnsupportedProtocol, httpx2.LocalProtocolError, UnicodeError):
        detail = _("The provider's address or credentials hold characters that cannot be sent.")
        raise PermanentFailure("bad_configuration", detail) from None
    except httpx2.HTTPError:
        raise UnknownOutcome("no_answer", _("The provider did not answer.")) from None


def _read(response: httpx2.Response, deadline: float, max_bytes: int) -> httpx2.Response:
    body = bytearray()
    for chunk in response.iter_bytes():
        body += chunk
        if len(body) > max_bytes:
            raise UnknownOutcome("too_large", _("The provider's answer is too large."))
        if time.monotonic() > deadline:  # the library's timeout restarts with every chunk
            raise httpx2.ReadTimeout("deadline")
    headers = response.headers.copy()
    headers.pop("Content-Encoding", None)
    return httpx2.Response(response.status_code, headers=headers, content=bytes(body))


def retry_after(response: httpx2.Response) -> float:
    """The seconds that the answer asks us to wait, as a number or a date; 0 if it does not say."""
    asked = response.headers.get("Retry-After", "").strip()
    with suppress(ValueError, OverflowError):
        seconds = (
            float(asked)
            if asked.replace(".", "", 1).isdecimal()
            else parsedate_to_datetime(asked).timestamp() - time.time()
        )
        return min(max(seconds, 0), LONGEST_WAIT)
    return 0


def with_retry_after(failure: ProviderFailure, response: httpx2.Response) -> ProviderFailure:
    """A temporary failure waits at least as long as the answer asks."""
    if isinstance(failure, TemporaryFailure):
        failure.wait = max(failure.wait, retry_after(response))
    return failure


def json_body(response: httpx2.Response) -> Any:
    """None unless the answer is JSON."""
    try:
        return response.json()
    except (ValueError, RecursionError):
        return None
