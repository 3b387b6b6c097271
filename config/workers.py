"""Celery's workers and beat as threads, the same in a `worker` process and in the embedded one."""

import signal
import threading
import time
from collections.abc import Callable

from celery.beat import Scheduler, Service
from celery.worker import state as worker_state
from django.conf import settings

from config.celery import build_app
from core.broker import Lane
from core.ticks import SWEEPS

Stop = Callable[[], None]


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
    beat = Service(app, max_interval=1, scheduler_cls=Scheduler)
    threading.Thread(target=beat.start, name="beat", daemon=True).start()
    return lambda: beat.stop()


def start_workers() -> Stop:
    threads = [
        threading.Thread(target=_work, args=[lane], name=f"worker-{lane}", daemon=True)
        for lane in Lane
    ]
    for thread in threads:
        thread.start()

    def stop() -> None:
        # An exit code, on which each controller stops in its own thread.
        worker_state.should_stop = 0  # type: ignore[assignment]
        for thread in threads:
            thread.join()

    return stop


def run_until_signalled(stop: Stop) -> None:
    signalled = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *args: signalled.set())
    signalled.wait()
    stop()
