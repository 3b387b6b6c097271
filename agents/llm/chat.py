"""Chat completions, within the daily budget."""

import json
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial
from itertools import chain, repeat
from typing import Any, cast

import openai
from django.conf import settings
from django.utils import timezone
from openai.types.chat import ChatCompletionMessageParam

from agents.briefing import Completion
from agents.llm import budget, calling, endpoints, failover
from agents.llm.endpoints import Endpoint
from agents.llm.responses import CallFailed, read_completion, status_failure
from core.models import Company
from core.reasons import HandoffReason

BACKOFF_SECONDS = (0.25, 0.5, 1, 2, 3)  # the last one repeats until the time is up
MAX_BODY_BYTES = 4_000_000
_OUR_FIELDS = ("model", "messages", "stream")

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
    """Returns within `timeout` seconds, retries and the fallback included, come what may.

    `company` gives the daily budget and the token prices, which are the first model's alone.
    """
    call = Completion(task, settings.MODEL, prompt_version=prompt_version)
    if company and budget.is_spent(company, timezone.now()):
        return replace(call, failure=HandoffReason.API_FAILURE.value, over_budget=True)

    def ask(endpoint: Endpoint, deadline: float) -> Completion:
        body = _post(endpoint, deadline, task, messages)
        return read_completion(replace(call, model=endpoint.name), body)

    first, fallback = endpoints.first(), endpoints.fallback()
    request = (
        partial(failover.ask_either, ask, first, fallback) if fallback else partial(ask, first)
    )
    backoffs = chain(BACKOFF_SECONDS, repeat(BACKOFF_SECONDS[-1]))
    answered = calling.within(timeout, call, request, backoffs=backoffs)
    if company and answered.model == first.name:
        return replace(answered, cost=budget.cost_of(answered, company))
    return answered


def _post(
    endpoint: Endpoint, deadline: float, task: str, messages: Sequence[Mapping[str, str]]
) -> Any:
    with _client_lock:
        client = _client(endpoint.base_url, endpoint.api_key)
    options = {k: v for k, v in endpoint.options.items() if k not in _OUR_FIELDS}
    body = bytearray()
    try:
        # The completion is not streamed. Its body is, so that its time and size have a bound.
        with client.chat.completions.with_streaming_response.create(
            model=endpoint.model,
            messages=cast("list[ChatCompletionMessageParam]", messages),
            extra_body=options,
            extra_headers={"X-Balcao-Task": task},
            timeout=calling.seconds_left(deadline),
        ) as response:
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
