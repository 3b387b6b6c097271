"""What the providers' webhook views share."""

import json
from typing import Any

from django.http import HttpRequest, HttpResponse

from core.auth.throttling import count_failed_authentication
from core.payloads import MAX_DEPTH, is_too_deep


def read_json(request: HttpRequest) -> Any:
    """Raises ValueError, in words that are fit to answer with."""
    too_deep = ValueError(f"The JSON is nested more than {MAX_DEPTH} levels deep.")
    try:
        payload = json.loads(request.body)
    except RecursionError:
        raise too_deep from None
    except ValueError:
        raise ValueError("The body is not JSON.") from None
    if is_too_deep(payload):
        raise too_deep
    return payload


def turn_away(request: HttpRequest, text: str, status: int) -> HttpResponse:
    """The answer to a caller whose credentials are wrong."""
    if wait := count_failed_authentication(request):
        response = plain("Too many requests with wrong credentials.", 429)
        response["Retry-After"] = wait
        return response
    return plain(text, status)


def plain(text: str = "", status: int = 200) -> HttpResponse:
    return HttpResponse(text, status=status, content_type="text/plain; charset=utf-8")
