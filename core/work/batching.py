"""Takes slow delivery off the caller's thread. What piles up meanwhile leaves as one batch."""

import atexit
import threading
import time
from collections.abc import Callable
from queue import SimpleQueue
from typing import Generic, TypeVar

T = TypeVar("T")
EXIT_SECONDS = 2


class Batcher(Generic[T]):
    """`deliver` must not raise. A process that is killed loses what was still waiting."""

    def __init__(self, deliver: Callable[[list[T]], None], *, name: str, pause: float = 0) -> None:
        """It rests for `pause` seconds after each batch, so that the next one is larger."""
        self._deliver, self._name, self._pause = deliver, name, pause
        self._waiting: SimpleQueue[T | None] = SimpleQueue()  # None ends the thread
        self._thread: threading.Thread | None = None
        self._starting = threading.Lock()
        atexit.register(self.finish)

    def add(self, item: T) -> None:
        self._waiting.put(item)
        with self._starting:
            if not (self._thread and self._thread.is_alive()):  # also after a fork
                self._thread = threading.Thread(target=self._run, name=self._name, daemon=True)
                self._thread.start()

    def finish(self) -> None:
        """Deliver what is waiting, so that a short-lived command loses nothing."""
        if self._thread and self._thread.is_alive():
            self._waiting.put(None)
            self._thread.join(EXIT_SECONDS)

    def _run(self) -> None:
        while True:
            taken = [self._waiting.get()]
            taken += [self._waiting.get() for _ in range(self._waiting.qsize())]
            if batch := [item for item in taken if item is not None]:
                self._deliver(batch)
            if len(batch) < len(taken):
                return
            if self._pause:
                time.sleep(self._pause)
