"""Any call to the model provider: one deadline, retries, and a result, never an exception."""

import logging
import random
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from dataclasses import replace

import httpx2
import openai

from agents.briefing import Completion
from agents.llm.responses import CallFailed
from core.db import release_connection
from core.reasons import HandoffReason

logger = logging.getLogger(__name__)

LAST_TRY_SECONDS = 0.5  # before the deadline
MAX_ANSWER_BYTES = 16_000_000  # a block of the longest embeddings takes 4 MB

Request = Callable[[float], Completion]  # given the deadline, on the monotonic clock


def new_client(base_url: str, api_key: str) -> openai.OpenAI:
    return openai.OpenAI(
        base_url=base_url,
        api_key=api_key or "no-key",  # the SDK refuses an empty one, and local servers need none
        max_retries=0,
        http_client=openai.DefaultHttpxClient(event_hooks={"response": [_bound]}),
    )


def _bound(response: httpx2.Response) -> None:
    """The SDK reads an answer whole, an error's too. So it is given one that ends at the limit."""
    sent = httpx2.Response(response.status_code, headers=response.headers, stream=response.stream)
    response.stream = _Bounded(sent)
    response.headers.pop("Content-Encoding", None)


class _Bounded(httpx2.SyncByteStream):
    def __init__(self, sent: httpx2.Response) -> None:
        self._sent = sent

    def __iter__(self) -> Iterator[bytes]:
        size = 0
        for chunk in self._sent.iter_bytes():  # decompressed
            if (size := size + len(chunk)) > MAX_ANSWER_BYTES:
                raise CallFailed("The response is too large.")
            yield chunk

    def close(self) -> None:
        self._sent.close()


def seconds_left(deadline: float) -> float:
    return max(deadline - time.monotonic(), 0.001)


def within(
    timeout: float, call: Completion, request: Request, *, backoffs: Iterable[float]
) -> Completion:
    """What `request` returns, or `call` with the failure. One retry follows each backoff."""
    release_connection()
    started = time.monotonic()
    try:
        call = _with_retries(call.task, request, timeout, iter(backoffs))
    except TimeoutError:
        detail = f"No answer within {timeout:g} s."
        call = replace(call, failure=HandoffReason.MODEL_TIMEOUT.value, detail=detail)
    except Exception as error:
        call = replace(call, failure=HandoffReason.API_FAILURE.value, detail=in_words(error))
    if call.failure:
        logger.error("The model call %s failed: %s", call.task, call.detail)
    return replace(call, milliseconds=round((time.monotonic() - started) * 1000))


def _with_retries(
    task: str, request: Request, timeout: float, backoffs: Iterator[float]
) -> Completion:
    deadline = time.monotonic() + timeout
    outage: CallFailed | None = None
    while True:
        allowed = seconds_left(deadline)
        try:
            return start(request, deadline).result(timeout=deadline - time.monotonic())
        except TimeoutError:
            if outage and allowed < timeout / 2:  # the outage took the time, not a slow model
                raise outage from None
            raise
        except CallFailed as failure:
            backoff, room = next(backoffs, None), seconds_left(deadline) - LAST_TRY_SECONDS
            if not failure.temporary or backoff is None or failure.retry_after >= room:
                raise
            if not outage:
                logger.warning("The model call %s is retrying after: %s", task, str(failure))
            outage = failure
            # Spread out, so that the calls which failed together do not return together.
            time.sleep(max(min(backoff * random.uniform(0.75, 1), room), failure.retry_after))


def start(request: Request, deadline: float) -> Future[Completion]:
    """HTTP timeouts restart with every byte, so a deadline is kept from another thread."""
    result: Future[Completion] = Future()

    def run() -> None:
        try:
            result.set_result(request(deadline))
        except (openai.APITimeoutError, httpx2.TimeoutException):
            result.set_exception(TimeoutError())
        except (openai.APIConnectionError, httpx2.TransportError):
            detail = "The connection failed. Check OPENAI_BASE_URL."
            result.set_exception(CallFailed(detail, temporary=True))
        except Exception as error:
            result.set_exception(error)

    threading.Thread(target=run, name="model-call", daemon=True).start()
    return result


def in_words(error: BaseException) -> str:
    """Only our own words: another exception's message may quote the URL or the key."""
    return str(error) if isinstance(error, CallFailed) else type(error).__name__
