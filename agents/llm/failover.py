"""One attempt at a call with two models: the second joins when the leader fails or is late.

A late leader is not cut off, so having a fallback never loses an answer. Each process learns for
itself that the first model is down.
"""

import logging
import re
import time
from collections.abc import Callable
from concurrent.futures import Future, as_completed, wait
from functools import partial

from django.core.cache import cache

from agents.briefing import Completion
from agents.llm import calling
from agents.llm.endpoints import Endpoint
from agents.llm.responses import CallFailed

logger = logging.getLogger(__name__)

PATIENCE = 1 / 3  # of the time left
RECHECK_SECONDS = 30
DOWN, RECHECKED = "first-model:down", "first-model:rechecked"

Ask = Callable[[Endpoint, float], Completion]  # given the deadline
Attempt = Future[Completion]


def ask_either(ask: Ask, first: Endpoint, fallback: Endpoint, deadline: float) -> Completion:
    """Whichever answers first. Raises as `ask` does when neither answers."""
    patience = calling.seconds_left(deadline) * PATIENCE
    attempts: dict[Endpoint, Attempt] = {}

    def start(endpoint: Endpoint) -> None:
        if endpoint not in attempts:
            asking = partial(_watched, ask, patience) if endpoint is first else ask
            attempts[endpoint] = calling.start(partial(asking, endpoint), deadline)

    was_down = bool(cache.get(DOWN))
    leader, other = (fallback, first) if was_down else (first, fallback)
    start(leader)
    if was_down and cache.add(RECHECKED, True, RECHECK_SECONDS):
        start(first)  # beside the fallback, so that finding out keeps nobody waiting
    wait([attempts[leader]], timeout=patience)
    if not _answered(attempts[leader]):
        start(other)
    for attempt in as_completed(attempts.values()):
        if _answered(attempt):
            if not was_down and attempt is not attempts[first]:
                _stood_in(attempt.result(), first, attempts[first])
            return attempt.result()
    raise _both_failed(attempts[first], attempts[fallback])


def _watched(ask: Ask, patience: float, first: Endpoint, deadline: float) -> Completion:
    started = time.monotonic()
    completion = ask(first, deadline)
    if time.monotonic() - started < patience and cache.delete(DOWN):
        logger.warning("The model %s is answering again.", first.name)
    return completion


def _answered(attempt: Attempt) -> bool:
    return attempt.done() and not attempt.exception()


def _stood_in(answer: Completion, first: Endpoint, attempt: Attempt) -> None:
    error = attempt.exception() if attempt.done() else None
    logger.warning(
        "The fallback model %s answered the call %s in place of %s: %s",
        answer.model,
        answer.task,
        first.name,
        _in_words(error),
    )
    # A plain refusal may be about one conversation, and costs the next ones no wait.
    if not isinstance(error, CallFailed) or error.temporary:
        cache.set(DOWN, True, timeout=None)
        cache.set(RECHECKED, True, RECHECK_SECONDS)


def _both_failed(first: Attempt, fallback: Attempt) -> Exception:
    errors = first.exception(), fallback.exception()
    if any(isinstance(error, TimeoutError) for error in errors):
        return TimeoutError()
    own = re.sub("BALCAO_|OPENAI_", "BALCAO_FALLBACK_", _in_words(errors[1]))
    waits = [e.retry_after for e in errors if isinstance(e, CallFailed) and e.temporary]
    return CallFailed(
        f"{_in_words(errors[0])} The fallback model: {own}",
        temporary=bool(waits),
        retry_after=min(waits, default=0),
    )


def _in_words(error: BaseException | None) -> str:
    return calling.in_words(error) if error else "No answer yet."
