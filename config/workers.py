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
from celery.exceptions import WorkerShutdown
from celery.signals import task_postrun, task_prerun
from django.conf import settings

from config.celery import build_app
from core.work import heartbeats, leases
from core.work.broker import Lane
from core.work.stopping import stopping
from core.work.ticks import SWEEPS

logger = logging.getLogger(__name__)

Stop = Callable[[], None]

DISCONNECT_SECONDS = 3  # a consumer looks up from its queue every two

_consumers: dict[Lane, Any] = {}
_running: set[str] = set()
_task_ended = threading.Condition()


@task_prerun.connect
def _note_start(task_id: str, **details: Any) -> None:
    with _task_ended:
        _running.add(task_id)


@task_postrun.connect
def _note_end(task_id: str, **details: Any) -> None:
    with _task_ended:
        _running.discard(task_id)
        _task_ended.notify_all()


class _HeardScheduler(Scheduler):
    _next_heartbeat = 0.0

    def tick(self, *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() >= self._next_heartbeat:
            self._next_heartbeat = time.monotonic() + heartbeats.EVERY_SECONDS
            heartbeats.record(heartbeats.BEAT)
        return super().tick(*args, **kwargs)


def _work(lane: Lane) -> None:
    # A controller returns after an error that it cannot mend, and the lane must not stay dead.
    while not stopping.is_set():
        # Celery keeps the queues to consume on the app, so each lane has an app of its own.
        controller: Any = build_app().WorkController(
            hostname=f"{lane}@%h",
            queues=[lane.value],
            pool_cls="threads",
            concurrency=settings.LANE_THREADS[lane],
            use_eventloop=False,  # there is one event loop per process, and each lane has a worker
            without_heartbeat=True,
            without_mingle=True,
            without_gossip=True,
        )
        _consumers[lane] = controller.consumer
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


def _shut_down() -> None:
    raise WorkerShutdown(0)


def _finish_or_hand_back(threads: list[threading.Thread]) -> None:
    stopping.set()
    for consumer in list(_consumers.values()):
        consumer.call_soon(_shut_down)  # in its own thread, where its connection lives
    deadline = time.monotonic() + settings.SHUTDOWN_SECONDS
    with _task_ended:
        finished = _task_ended.wait_for(lambda: not _running, settings.SHUTDOWN_SECONDS)
    if finished:
        # A consumer that is still trying to reach Redis has no work, and is left behind.
        deadline = min(deadline, time.monotonic() + DISCONNECT_SECONDS)
        for thread in threads:
            thread.join(max(0, deadline - time.monotonic()))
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
