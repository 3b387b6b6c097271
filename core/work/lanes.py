"""A worker's threads: one pool for each kind of work, so that one kind cannot hold up another."""

import threading
from collections import Counter
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from enum import StrEnum
from typing import Any

from celery import Task, current_app
from django.conf import settings

from core.work.stopping import stopping


class Lane(StrEnum):
    """A queue with a thread pool of its own."""

    LOCAL = "local"  # calls no provider, so no provider can hold it up
    MODEL = "model"
    SEND = "send"


_pools: dict[Lane, ThreadPoolExecutor] = {}  # none in a process that is no worker
_unfinished: Counter[Lane] = Counter()
_in_line: set[str] = set()  # the calls that no thread has begun
_changed = threading.Condition()


def of(task: "Task[Any, Any]") -> Lane:
    """The lane that the running task came by."""
    return Lane(str((task.request.delivery_info or {})["routing_key"]))


def open_pools() -> None:
    for lane in Lane:
        _pools[lane] = ThreadPoolExecutor(settings.LANE_THREADS[lane], f"lane-{lane}")


def submit(lane: Lane, task: str, kwargs: Mapping[str, object]) -> None:
    """A call that is already in line is not added: in a backlog, every sweep would repeat it."""
    call = repr((lane, task, sorted(kwargs.items())))
    with _changed:
        if call in _in_line:
            return
        _in_line.add(call)
        _unfinished[lane] += 1
    _pools[lane].submit(_run, lane, task, dict(kwargs), call)


def submit_if_free(lane: Lane, task: str, kwargs: Mapping[str, object]) -> bool:
    """False unless a thread of this process can begin it now."""
    with _changed:
        is_free = lane in _pools and _unfinished[lane] < settings.LANE_THREADS[lane]
        if not is_free or stopping.is_set():
            return False
        try:
            submit(lane, task, kwargs)
        except RuntimeError:  # the system refused another thread, so it waits for a busy one
            return False
        return True


def wait_until_idle(seconds: float) -> bool:
    with _changed:
        return _changed.wait_for(lambda: not _unfinished.total(), seconds)


def _run(lane: Lane, task: str, kwargs: dict[str, object], call: str) -> None:
    with _changed:
        _in_line.remove(call)
    try:
        current_app.tasks[task].apply(kwargs=kwargs, routing_key=lane.value)  # logs its errors
    finally:
        with _changed:
            _unfinished[lane] -= 1
            _changed.notify_all()
