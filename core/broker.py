"""Waking workers. The database is the record: a lost wake-up only waits for the next sweep."""

import logging
import time
from enum import StrEnum
from functools import partial

from celery import current_app
from django.db import transaction

logger = logging.getLogger(__name__)

LONGEST_COUNTDOWN = 60  # later work is left to the sweeps
PAUSE_AFTER_FAILURE = 2
_paused_until = 0.0


class Lane(StrEnum):
    """A queue with a thread pool of its own."""

    MODEL = "model"
    SEND = "send"


def wake(task: str, lane: Lane, *, delay: float = 0, **kwargs: object) -> None:
    """Publish once the current transaction commits. Never raises."""
    if delay <= LONGEST_COUNTDOWN:
        transaction.on_commit(partial(_publish, task, lane, delay, kwargs))


def _publish(task: str, lane: Lane, delay: float, kwargs: dict[str, object]) -> None:
    global _paused_until
    if time.monotonic() < _paused_until:  # or every request would wait for a dead broker
        return
    try:
        current_app.send_task(
            task, kwargs=kwargs, queue=lane.value, countdown=delay or None, ignore_result=True
        )
    except Exception as error:
        _paused_until = time.monotonic() + PAUSE_AFTER_FAILURE
        logger.warning("Could not reach the broker: %s", type(error).__name__)
