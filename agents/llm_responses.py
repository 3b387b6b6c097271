"""What a chat-completions server answered. Its own words are never kept: they may echo a key."""

import time
from contextlib import suppress
from dataclasses import replace
from email.utils import parsedate_to_datetime
from typing import Any

import openai

from agents.briefing import Completion
from core.text import storable

_HINTS = {
    400: "Check BALCAO_MODEL and BALCAO_MODEL_OPTIONS.",
    401: "Check OPENAI_API_KEY.",
    403: "Check that OPENAI_API_KEY may use BALCAO_MODEL.",
    404: "Check BALCAO_MODEL and OPENAI_BASE_URL.",
}
_KNOWN_CODES = (
    "context_length_exceeded", "insufficient_quota", "invalid_api_key", "model_not_found",
    "rate_limit_exceeded", "unsupported_parameter", "unsupported_value",
)  # fmt: skip


class CallFailed(Exception):
    def __init__(self, detail: str, *, temporary: bool = False, retry_after: float = 0) -> None:
        super().__init__(detail)
        self.temporary = temporary
        self.retry_after = retry_after


def status_failure(error: openai.APIStatusError) -> CallFailed:
    status = error.status_code
    code = f" ({error.code})" if error.code in _KNOWN_CODES else ""
    return CallFailed(
        f"HTTP {status}{code}. {_HINTS.get(status, '')}".strip(),
        temporary=(status == 429 or status >= 500) and error.code != "insufficient_quota",
        retry_after=_seconds_until(error.response.headers.get("Retry-After", "")),
    )


def read_completion(call: Completion, body: Any) -> Completion:
    """`call` with the output and usage of a 200 response. Raises CallFailed."""
    choice = _at(body, "choices", 0)
    message = _at(choice, "message")
    if _at(body, "error") or _at(choice, "error") or not isinstance(message, dict):
        raise CallFailed("HTTP 200 without a completion.")
    if message.get("refusal") or choice.get("finish_reason") == "content_filter":
        raise CallFailed("The model refused to answer.")
    return replace(
        call,
        output=storable(_text(message.get("content"))),
        detail="Cut at the token limit." if choice.get("finish_reason") == "length" else "",
        input_tokens=_tokens(body, "prompt_tokens"),
        cached_tokens=_tokens(body, "prompt_tokens_details", "cached_tokens"),
        output_tokens=_tokens(body, "completion_tokens"),
    )


def _text(content: object) -> str:
    if isinstance(content, list):  # some compatible servers answer in typed parts
        return "".join(_text(_at(part, "text")) for part in content if _at(part, "type") == "text")
    return content if isinstance(content, str) else ""


def _tokens(body: Any, *path: str) -> int:
    count = _at(body, "usage", *path)
    return count if type(count) is int and 0 <= count < 2**31 else 0


def _at(value: Any, *path: str | int) -> Any:
    try:
        for step in path:
            value = value[step]
    except (LookupError, TypeError):
        return None
    return value


def _seconds_until(retry_after: str) -> float:
    with suppress(ValueError):
        return float(retry_after)
    with suppress(ValueError):
        return parsedate_to_datetime(retry_after).timestamp() - time.time()
    return 0
