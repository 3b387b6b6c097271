"""What a chat-completions server answered. Its own words are never kept: they may echo a key."""

import re
from dataclasses import replace
from typing import Any

import openai

from agents.briefing import Completion
from core import http
from core.payloads import dig, text_at
from core.text import storable

_HINTS = {
    400: "Check BALCAO_MODEL and BALCAO_MODEL_OPTIONS.",
    401: "Check OPENAI_API_KEY.",
    403: "Check that OPENAI_API_KEY may use BALCAO_MODEL.",
    404: "Check BALCAO_MODEL and OPENAI_BASE_URL.",
}
_KNOWN_CODES = (
    "context_length_exceeded", "invalid_api_key", "model_not_found", "rate_limit_exceeded",
    "unsupported_parameter", "unsupported_value",
)  # fmt: skip
_BILLING = re.compile(
    r"insufficient_quota|credit_balance_exhausted|\w+_(?:spend|usage)_limit_exceeded|billing_\w+"
)
_CUT = ("length", "max_tokens", "model_length", "model_context_window_exceeded")
_INTERRUPTED = ("error", "abort", "network_error", "insufficient_system_resource")


class CallFailed(Exception):
    def __init__(self, detail: str, *, temporary: bool = False, retry_after: float = 0) -> None:
        super().__init__(detail)
        self.temporary = temporary
        self.retry_after = retry_after


def status_failure(error: openai.APIStatusError) -> CallFailed:
    return _failure(error.status_code, error.body, retry_after=http.retry_after(error.response))


def read_completion(call: Completion, body: Any) -> Completion:
    """`call` with the output and usage of a 200 response. Raises CallFailed."""
    choice = dig(body, "choices", 0)
    message, ending = dig(choice, "message"), text_at(choice, "finish_reason").lower()
    if error := dig(body, "error") or dig(choice, "error"):
        raise _failure(_status_in(error), error, note=" inside a 200")
    if ending in _INTERRUPTED:
        raise CallFailed("The server interrupted the answer.", temporary=True)
    if not isinstance(message, dict):
        raise CallFailed("HTTP 200 without a completion.")
    if message.get("refusal") or ending == "content_filter":
        raise CallFailed("The model refused to answer.")
    call = replace(
        call,
        input_tokens=_tokens(body, "prompt_tokens"),
        cached_tokens=_tokens(body, "prompt_tokens_details", "cached_tokens"),
        cache_write_tokens=_tokens(body, "prompt_tokens_details", "cache_write_tokens"),
        output_tokens=_tokens(body, "completion_tokens"),
    )
    output = storable(_text(message.get("content")))
    if ending in _CUT:
        return replace(call, cut_output=output, detail="Cut at the token limit.")
    return replace(call, output=output)


def _failure(status: int, error: object, *, note: str = "", retry_after: float = 0) -> CallFailed:
    code = text_at(error, "code")
    if status == 402 or any(map(_BILLING.fullmatch, (code, text_at(error, "type")))):
        advice = "The account is out of credit or over its spending limit: check its billing."
        return CallFailed(f"HTTP {status}{note}. {advice}")
    known = f" ({code})" if code in _KNOWN_CODES else ""
    return CallFailed(
        f"HTTP {status}{note}{known}. {_HINTS.get(status, '')}".strip(),
        temporary=status in (408, 429) or status >= 500,
        retry_after=retry_after,
    )


def _status_in(error: object) -> int:
    """A gateway that has already answered 200 reports in the body what happened upstream."""
    for key in ("code", "status"):
        if re.fullmatch(r"[45][0-9]{2}", status := text_at(error, key)):
            return int(status)
    return 400 if text_at(error, "type") == "invalid_request_error" else 502


def _text(content: object) -> str:
    if isinstance(content, list):  # some compatible servers answer in typed parts
        return "".join(text_at(part, "text") for part in content if dig(part, "type") == "text")
    return content if isinstance(content, str) else ""


def _tokens(body: Any, *path: str) -> int:
    count = dig(body, "usage", *path)
    return count if type(count) is int and 0 <= count < 2**31 else 0
