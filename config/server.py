"""The web server, with the workers and beat inside it when there is no Redis."""

import gc
import os
import signal
import socket
import threading
import time
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels

WEB_THREADS = 8


def serve(host: str, port: int, on_start: Callable[[], None] | None = None) -> None:
    """`on_start` runs in a thread of the serving process, once the port answers."""
    require_free_port(host, port)
    connection.close()  # the server forks, and a connection must not be shared
    if close_pool := getattr(connection, "close_pool", None):
        close_pool()
    server = Granian(
        "config.wsgi:application",
        address=host,
        port=port,
        interface=Interfaces.WSGI,
        http=HTTPModes.http1,
        blocking_threads=WEB_THREADS,
        backpressure=1024,
        workers_kill_timeout=int(settings.SHUTDOWN_SECONDS) + 10,
        log_level=LogLevels.error,
        log_dictconfig={"loggers": {"_granian": {"handlers": [], "propagate": True}}},
    )
    server.serve(target_loader=_Loader(host, port, on_start), wrap_loader=False)


def _stop_on_signal(stop: Callable[[], None]) -> None:
    """Granian owns the serving process's handlers, and runs `on_shutdown` only in the parent."""
    heard, told = os.pipe()
    os.set_blocking(told, False)
    signal.set_wakeup_fd(told, warn_on_full_buffer=False)

    def listen() -> None:
        while ord(os.read(heard, 1)) not in (signal.SIGINT, signal.SIGTERM):
            pass
        stop()

    # The process outlives the server for as long as a lane's thread is at work.
    threading.Thread(target=listen, name="shutdown", daemon=True).start()


def require_free_port(host: str, port: int) -> None:
    """Granian shares a busy port instead of failing, which would split requests in two."""
    try:
        family = socket.getaddrinfo(host, port)[0][0]
        socket.create_server((host, port), family=family).close()
    except (OSError, OverflowError) as error:
        raise CommandError(f"Cannot listen on {host}:{port}: {error}. Try --port.") from None


class _Loader:
    def __init__(self, host: str, port: int, on_start: Callable[[], None] | None) -> None:
        self.address, self.on_start = (host, port), on_start

    def __call__(self) -> Any:
        from config.wsgi import application  # isort: skip (it sets Django up)
        from backoffice.operations import alarms

        alarms.start()
        if not settings.REDIS_URL:
            from config import workers

            _stop_on_signal(workers.start_workers())
            workers.start_beat()
        if self.on_start:
            threading.Thread(target=self._after_start, args=[self.on_start], daemon=True).start()
        gc.freeze()
        return application

    def _after_start(self, on_start: Callable[[], None]) -> None:
        while True:
            try:
                socket.create_connection(self.address, timeout=1).close()
            except OSError:
                time.sleep(0.05)
            else:
                return on_start()
