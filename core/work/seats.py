"""A limit on slow work that shares a pool of threads, so that urgent work still finds one."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from core.errors import Conflict


class Seats:
    """Counted in each process. Nobody waits for one."""

    def __init__(self, count: int) -> None:
        self._free = threading.BoundedSemaphore(count)

    @contextmanager
    def take(self, when_busy: str) -> Iterator[None]:
        if not self._free.acquire(blocking=False):
            raise Conflict("busy", when_busy)
        try:
            yield
        finally:
            self._free.release()
