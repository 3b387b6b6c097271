"""Keeps slow providers from taking every thread of a pool."""

import threading
from collections import Counter, defaultdict
from collections.abc import Callable


class Bulkhead:
    """A provider takes a thread only while it holds fewer than are free.

    So one gets half of the pool at most, and several together still leave some. Its other jobs
    wait in line, holding no thread.
    """

    def __init__(self, threads: int, run: Callable[[int], None]) -> None:
        self._threads, self._run = threads, run
        self._lock = threading.Lock()
        self._busy: Counter[str] = Counter()
        self._waiting: defaultdict[str, dict[int, None]] = defaultdict(dict)  # ordered sets

    def submit(self, provider: str, job_id: int) -> None:
        with self._lock:
            self._waiting[provider][job_id] = None
            if self._busy[provider] >= max(1, self._threads - self._busy.total()):
                return
            self._busy[provider] += 1
        try:
            while (following := self._next_or_leave(provider)) is not None:
                self._run(following)
        except BaseException:
            with self._lock:
                self._busy[provider] -= 1
            raise

    def _next_or_leave(self, provider: str) -> int | None:
        with self._lock:
            line = self._waiting[provider]
            if not line:
                self._busy[provider] -= 1
                return None
            job_id = next(iter(line))
            del line[job_id]
            return job_id
