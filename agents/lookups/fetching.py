"""The request to a company's system: bounded in time, in size and in the threads that wait."""

import threading
from collections import Counter
from collections.abc import Mapping
from concurrent.futures import Future

import httpx2
from django.conf import settings

from agents.lookups.address import origin
from core import http
from core.db import release_connection
from core.errors import TemporaryFailure, UnknownOutcome

SECONDS = 8
SEAT_SECONDS = 1  # enough for a healthy system to work through a burst
MAX_BYTES = 1024 * 1024

_freed = threading.Condition()
_busy: Counter[str] = Counter()  # by system, in this process


def fetch(url: str, headers: Mapping[str, str]) -> httpx2.Response:
    """Raises ProviderFailure."""
    release_connection()
    system = origin(url)
    answer: Future[httpx2.Response] = Future()
    sent = httpx2.Headers({"Accept": "application/json", "Accept-Encoding": "identity"})
    sent.update(headers)

    def ask() -> None:
        try:
            answer.set_result(
                http.request("GET", url, headers=sent, timeout=SECONDS, max_bytes=MAX_BYTES)
            )
        except Exception as error:  # the caller raises it
            answer.set_exception(error)
        finally:
            with _freed:
                _busy[system] -= 1
                _freed.notify_all()

    _take_seat(system)
    # In a thread of its own, since no timeout covers a name's resolution or headers that trickle.
    threading.Thread(target=ask, name="lookup", daemon=True).start()
    try:
        return answer.result(SECONDS)
    except TimeoutError:
        raise UnknownOutcome("no_answer") from None


def _take_seat(system: str) -> None:
    """Lookups share half of the turns' threads, and a system holds fewer of those than are free."""
    seats = settings.LANE_THREADS["model"] // 2
    with _freed:
        if not _freed.wait_for(lambda: _busy[system] < max(1, seats - _busy.total()), SEAT_SECONDS):
            raise TemporaryFailure("busy")
        _busy[system] += 1
