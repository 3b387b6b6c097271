"""Keeps one slow provider from taking every thread of a pool."""

import threading
from collections import Counter, defaultdict
from collections.abc import Callable


class Bulkhead:
    """Runs `limit` jobs of a provider at once. The rest wait in line, holding no thread."""

    def __init__(self, limit: int, run: Callable[[int], None]) -> None:
        self._limit, self._run = limit, run
        self._lock = threading.Lock()
        self._busy: Counter[str] = Counter()
        self._waiting: defaultdict[str, dict[int, None]] = defaultdict(dict)  # ordered sets

    def submit(self, provider: str, job_id: int) -> None:
        with self._lock:
            self._waiting[provider][job_id] = None
            if self._busy[provider] >= self._limit:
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
