"""Celery's workers and beat as threads, the same in a `worker` process and in the embedded one."""

import logging
import os
import signal
import threading
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from celery.beat import Scheduler, Service
from celery.worker import state as worker_state
from django.conf import settings

from config.celery import build_app
from core import heartbeats, leases
from core.broker import Lane
from core.stopping import stopping
from core.ticks import SWEEPS

logger = logging.getLogger(__name__)

Stop = Callable[[], None]


class _HeardScheduler(Scheduler):
    _next_heartbeat = 0.0

    def tick(self, *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() >= self._next_heartbeat:
            self._next_heartbeat = time.monotonic() + heartbeats.EVERY_SECONDS
            heartbeats.record(heartbeats.BEAT)
        return super().tick(*args, **kwargs)


def _work(lane: Lane) -> None:
    # A controller returns after an error that it cannot mend, and the lane must not stay dead.
    while worker_state.should_stop is None:
        # Celery keeps the queues to consume on the app, so each lane has an app of its own.
        build_app().WorkController(
            hostname=f"{lane}@%h",
            queues=[lane.value],
            pool_cls="threads",
            concurrency=settings.LANE_THREADS[lane],
            use_eventloop=False,  # there is one event loop per process, and we have two workers
            without_heartbeat=True,
            without_mingle=True,
            without_gossip=True,
        ).start()
        time.sleep(0.2)


def start_beat() -> Stop:
    app = build_app()
    # Sweeps that pile up while no worker runs would all do the same thing.
    options = {"queue": Lane.SEND.value, "expires": max(30, 3 * settings.TICK_SECONDS)}
    app.conf.beat_schedule = {
        name: {
            "task": "core.sweep",
            "schedule": settings.TICK_SECONDS,
            "kwargs": {"name": name},
            "options": options,
        }
        for name in SWEEPS
    }
    app.conf.result_expires = None  # or beat schedules a clean-up of results that we never keep
    beat = Service(app, max_interval=1, scheduler_cls=_HeardScheduler)
    threading.Thread(target=beat.start, name="beat", daemon=True).start()
    return lambda: beat.stop()


def start_workers() -> Stop:
    threads = [
        threading.Thread(target=_work, args=[lane], name=f"worker-{lane}", daemon=True)
        for lane in Lane
    ]
    for thread in threads:
        thread.start()
    threading.Thread(target=_send_heartbeats, name="heartbeats", daemon=True).start()
    return partial(_finish_or_hand_back, threads)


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


def _finish_or_hand_back(threads: list[threading.Thread]) -> None:
    stopping.set()
    # An exit code, on which each controller stops in its own thread.
    worker_state.should_stop = 0  # type: ignore[assignment]
    deadline = time.monotonic() + settings.SHUTDOWN_SECONDS
    for thread in threads:
        thread.join(max(0, deadline - time.monotonic()))
    if not any(thread.is_alive() for thread in threads):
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
