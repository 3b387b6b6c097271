"""Kombu's in-memory transport, woken by a publish instead of by polling."""

import threading
from queue import Empty
from typing import Any

from kombu.transport import memory

_published = threading.Condition()


class Channel(memory.Channel):
    def _put(self, queue: str, message: Any, **kwargs: Any) -> None:
        with _published:
            self._queue_for(queue).put(message)
            _published.notify_all()

    def _get_many(self, queues: list[str], timeout: float | None = None) -> None:
        def first_ready() -> str | None:
            return next((queue for queue in queues if self._queue_for(queue).qsize()), None)

        with _published:
            if not (queue := _published.wait_for(first_ready, timeout)):
                raise Empty
            message = self._queue_for(queue).get_nowait()
        self.connection._deliver(message, queue)


class Transport(memory.Transport):
    Channel = Channel
    polling_interval = 0.01
