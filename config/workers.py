"""Celery's workers and beat as threads, the same in a `worker` process and in the embedded one."""

import logging
import os
import signal
import threading
import time
from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial
from typing import Any

from celery.beat import Scheduler, Service
from celery.exceptions import WorkerShutdown
from django.conf import settings

from config.celery import build_app
from core.work import heartbeats, lanes, leases
from core.work.lanes import Lane
from core.work.stopping import stopping
from core.work.ticks import SWEEPS

logger = logging.getLogger(__name__)

Stop = Callable[[], None]

DISCONNECT_SECONDS = 3  # a consumer looks up from its queue every two

_consumer: Any = None


class _HeardScheduler(Scheduler):
    _next_heartbeat = 0.0

    def tick(self, *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() >= self._next_heartbeat:
            self._next_heartbeat = time.monotonic() + heartbeats.EVERY_SECONDS
            heartbeats.record(heartbeats.BEAT)
        return super().tick(*args, **kwargs)


def _consume() -> None:
    global _consumer
    # A controller returns after an error that it cannot mend, and the worker must not stay deaf.
    while not stopping.is_set():
        controller: Any = build_app().WorkController(
            queues=[lane.value for lane in Lane],
            pool_cls="solo",  # it only passes tasks on to the lanes
            use_eventloop=False,
            without_heartbeat=True,
            without_mingle=True,
            without_gossip=True,
        )
        _consumer = controller.consumer
        controller.start()
        time.sleep(0.2)


def start_beat() -> Stop:
    app = build_app()
    # Sweeps that pile up while no worker runs would all do the same thing.
    options = {"queue": Lane.LOCAL.value, "expires": max(30, 3 * settings.TICK_SECONDS)}
    app.conf.beat_schedule = {
        name: {
            "task": "core.sweep",
            "schedule": settings.TICK_SECONDS,
            "kwargs": {"name": name},
            "options": options,
            "last_run_at": datetime.fromtimestamp(0, UTC),  # so that a restart sweeps at once
        }
        for name in SWEEPS
    }
    app.conf.result_expires = None  # or beat schedules a clean-up of results that we never keep
    beat = Service(app, max_interval=1, scheduler_cls=_HeardScheduler)
    threading.Thread(target=beat.start, name="beat", daemon=True).start()
    return lambda: beat.stop()


def start_workers() -> Stop:
    lanes.open_pools()
    consuming = threading.Thread(target=_consume, name="consumer", daemon=True)
    consuming.start()
    threading.Thread(target=_send_heartbeats, name="heartbeats", daemon=True).start()
    return partial(_finish_or_hand_back, consuming)


def _send_heartbeats() -> None:
    """From the worker rather than from beat, so that a dead beat does not hide live lanes."""
    app = build_app()
    while not stopping.is_set():
        for lane, part in heartbeats.WORKERS.items():
            try:
                app.send_task("core.heartbeat", kwargs={"part": part}, queue=lane.value)
            except Exception as error:
                logger.warning("Could not send a heartbeat: %s", type(error).__name__)
        stopping.wait(heartbeats.EVERY_SECONDS)


def _shut_down() -> None:
    raise WorkerShutdown(0)


def _finish_or_hand_back(consuming: threading.Thread) -> None:
    stopping.set()
    if _consumer:
        _consumer.call_soon(_shut_down)  # in its own thread, where its connection lives
    deadline = time.monotonic() + settings.SHUTDOWN_SECONDS
    if lanes.wait_until_idle(settings.SHUTDOWN_SECONDS):
        # A consumer that is still trying to reach Redis has no work, and is left behind.
        consuming.join(min(DISCONNECT_SECONDS, deadline - time.monotonic()))
        return
    try:
        logger.warning(
            "Stopped before all work ended. Leases handed back: %d", leases.hand_back_all()
        )
    except Exception:
        logger.exception("Could not hand back the leases, which will run out instead")
    os._exit(0)  # Python would wait for the pools' threads, whose work is no longer theirs


def run_until_signalled(stop: Stop) -> None:
    signalled = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *args: signalled.set())
    signalled.wait()
    stop()
