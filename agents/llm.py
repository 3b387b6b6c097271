"""Chat completions, within the daily budget."""

import json
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from functools import lru_cache
from typing import Any

import httpx2
import openai
from django.conf import settings
from django.utils import timezone

from agents import budget, calling
from agents.briefing import Completion
from agents.llm_responses import CallFailed, read_completion, status_failure
from core.models import Company
from core.reasons import HandoffReason

BACKOFF_SECONDS = (0.25, 0.5, 1, 2)  # before each attempt after the first
MAX_BODY_BYTES = 4_000_000

_client = lru_cache(maxsize=2)(calling.new_client)
_client_lock = threading.Lock()


def is_configured() -> bool:
    return bool(settings.MODEL)


def complete(
    task: str,
    messages: Sequence[Mapping[str, str]],
    *,
    timeout: float,
    prompt_version: str = "",
    company: Company | None = None,
) -> Completion:
    """Returns within `timeout` seconds, retries included, whatever the provider does.

    `company` gives the daily budget and the token prices.
    """
    call = Completion(task, settings.MODEL, prompt_version=prompt_version)
    if company and budget.is_spent(company, timezone.now()):
        return replace(call, failure=HandoffReason.API_FAILURE.value, over_budget=True)

    def request(deadline: float) -> Completion:
        return read_completion(call, _post(deadline, task, messages))

    answered = calling.within(timeout, call, request, backoffs=BACKOFF_SECONDS)
    return replace(answered, cost=budget.cost_of(answered, company)) if company else answered


def _post(deadline: float, task: str, messages: Sequence[Mapping[str, str]]) -> Any:
    with _client_lock:
        client = _client(settings.OPENAI_BASE_URL, settings.OPENAI_API_KEY)
    options = {k: v for k, v in settings.MODEL_OPTIONS.items() if k not in ("model", "stream")}
    body = bytearray()
    try:
        # The SDK's typed method would walk over every message and parameter first.
        response = client.post(
            "/chat/completions",
            body={"model": settings.MODEL, **options, "messages": list(messages)},
            options={
                "headers": {"X-Balcao-Task": task},
                "timeout": calling.seconds_left(deadline),
                "security": {"bearer_auth": True},
            },
            cast_to=httpx2.Response,
            stream=True,  # only how the body is read; the completion itself is unstreamed
        )
        with closing(response):
            for chunk in response.iter_bytes():
                body += chunk
                if time.monotonic() > deadline:
                    raise TimeoutError
                if len(body) > MAX_BODY_BYTES:
                    raise CallFailed("The response is too large.")
    except openai.APIStatusError as error:
        raise status_failure(error) from None
    with suppress(ValueError, RecursionError):
        return json.loads(body)
    raise CallFailed("The response is not JSON. Check OPENAI_BASE_URL.")
