"""Any call to the model provider: one deadline, a few retries, and a result, never an exception."""

import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import replace

import httpx2
import openai

from agents.briefing import Completion
from agents.llm_responses import CallFailed
from core.db import release_connection
from core.reasons import HandoffReason

Request = Callable[[float], Completion]  # given the deadline, on the monotonic clock


def new_client(base_url: str, api_key: str) -> openai.OpenAI:
    # The SDK refuses an empty key, and local servers need none.
    return openai.OpenAI(base_url=base_url, api_key=api_key or "no-key", max_retries=0)


def seconds_left(deadline: float) -> float:
    return max(deadline - time.monotonic(), 0.001)


def within(
    timeout: float, call: Completion, request: Request, *, backoffs: Sequence[float]
) -> Completion:
    """What `request` returns, or `call` with the failure. One retry follows each backoff."""
    release_connection()
    started = time.monotonic()
    try:
        call = _with_retries(request, started + timeout, backoffs)
    except TimeoutError:
        detail = f"No answer within {timeout:g} s."
        call = replace(call, failure=HandoffReason.MODEL_TIMEOUT.value, detail=detail)
    except Exception as error:
        # Only our own words: another exception's message may quote the URL or the key.
        detail = str(error) if isinstance(error, CallFailed) else type(error).__name__
        call = replace(call, failure=HandoffReason.API_FAILURE.value, detail=detail)
    return replace(call, milliseconds=round((time.monotonic() - started) * 1000))


def _with_retries(request: Request, deadline: float, backoffs: Sequence[float]) -> Completion:
    for backoff in backoffs:
        try:
            return _before(deadline, request)
        except CallFailed as failure:
            pause = max(backoff, failure.retry_after)
            if not failure.temporary or time.monotonic() + pause + backoff >= deadline:
                raise
            time.sleep(pause)
    return _before(deadline, request)


def _before(deadline: float, request: Request) -> Completion:
    """HTTP timeouts restart with every byte, so the deadline is kept from another thread."""
    result: Future[Completion] = Future()

    def run() -> None:
        try:
            result.set_result(request(deadline))
        except Exception as error:
            result.set_exception(error)

    threading.Thread(target=run, name="model-call", daemon=True).start()
    try:
        return result.result(timeout=deadline - time.monotonic())
    except (openai.APITimeoutError, httpx2.TimeoutException):
        raise TimeoutError from None
    except (openai.APIConnectionError, httpx2.TransportError):
        raise CallFailed("The connection failed. Check OPENAI_BASE_URL.", temporary=True) from None
