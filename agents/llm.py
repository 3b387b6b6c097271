"""Calls to the model: one deadline, a few retries, and a result in place of any exception."""

import json
import threading
import time
from collections.abc import Mapping, Sequence
from concurrent.futures import Future
from contextlib import closing, suppress
from dataclasses import replace
from functools import lru_cache
from typing import Any

import httpx2
import openai
from django.conf import settings
from django.utils import timezone

from agents import budget
from agents.briefing import Completion
from agents.llm_responses import CallFailed, read_completion, status_failure
from core.db import release_connection
from core.models import Company
from core.reasons import HandoffReason

BACKOFF_SECONDS = (0.25, 0.75)  # before the second and third attempts
MAX_BODY_BYTES = 4_000_000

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
    release_connection()
    started = time.monotonic()
    try:
        call = read_completion(call, _post_with_retries(task, messages, started + timeout))
    except TimeoutError:
        detail = f"No answer within {timeout:g} s."
        call = replace(call, failure=HandoffReason.MODEL_TIMEOUT.value, detail=detail)
    except Exception as error:
        # Only our own words: another exception's message may quote the URL or the key.
        detail = str(error) if isinstance(error, CallFailed) else type(error).__name__
        call = replace(call, failure=HandoffReason.API_FAILURE.value, detail=detail)
    cost = budget.cost_of(call, company) if company else None
    return replace(call, cost=cost, milliseconds=round((time.monotonic() - started) * 1000))


def _post_with_retries(task: str, messages: Sequence[Mapping[str, str]], deadline: float) -> Any:
    for backoff in BACKOFF_SECONDS:
        try:
            return _post_before(deadline, task, messages)
        except CallFailed as failure:
            pause = max(backoff, failure.retry_after)
            if not failure.temporary or time.monotonic() + pause + backoff >= deadline:
                raise
            time.sleep(pause)
    return _post_before(deadline, task, messages)


def _post_before(deadline: float, task: str, messages: Sequence[Mapping[str, str]]) -> Any:
    """HTTP timeouts restart with every byte, so the deadline is kept from another thread."""
    result: Future[Any] = Future()

    def run() -> None:
        try:
            result.set_result(_post(deadline, task, messages))
        except Exception as error:
            result.set_exception(error)

    threading.Thread(target=run, name="model-call", daemon=True).start()
    return result.result(timeout=deadline - time.monotonic())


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
                "timeout": max(deadline - time.monotonic(), 0.001),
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
    except (openai.APITimeoutError, httpx2.TimeoutException):
        raise TimeoutError from None
    except (openai.APIConnectionError, httpx2.TransportError):
        raise CallFailed("The connection failed. Check OPENAI_BASE_URL.", temporary=True) from None
    with suppress(ValueError, RecursionError):
        return json.loads(body)
    raise CallFailed("The response is not JSON. Check OPENAI_BASE_URL.")


@lru_cache(maxsize=2)
def _client(base_url: str, api_key: str) -> openai.OpenAI:
    # The SDK refuses an empty key, and local servers need none.
    return openai.OpenAI(base_url=base_url, api_key=api_key or "no-key", max_retries=0)
