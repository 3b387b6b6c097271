"""Waking workers. The database is the record: a lost wake-up only waits for the next sweep."""

import logging
import time
import uuid
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from enum import StrEnum
from functools import partial

from celery import current_app
from django.conf import settings
from django.db import transaction
from django.utils import timezone

from core.batching import Batcher

logger = logging.getLogger(__name__)

LONGEST_COUNTDOWN = 60  # later work is left to the sweeps
PAUSE_AFTER_FAILURE = 2
_paused_until = 0.0


class Lane(StrEnum):
    """A queue with a thread pool of its own."""

    MODEL = "model"
    SEND = "send"


@dataclass(frozen=True)
class _WakeUp:
    task: str
    lane: Lane
    delay: float
    kwargs: dict[str, object]


def wake(task: str, lane: Lane, *, delay: float = 0, **kwargs: object) -> None:
    """Publish once the current transaction commits. Never raises, and never waits for Redis."""
    if delay <= LONGEST_COUNTDOWN:
        transaction.on_commit(partial(_hand_over, _WakeUp(task, lane, delay, kwargs)))


def _hand_over(wake_up: _WakeUp) -> None:
    if settings.REDIS_URL:
        _to_redis.add(wake_up)
    else:
        _publish([wake_up])


def _publish(wake_ups: Sequence[_WakeUp]) -> None:
    global _paused_until
    if time.monotonic() < _paused_until:
        return
    try:
        with current_app.producer_or_acquire() as producer, producer.batch():
            for each in wake_ups:
                # Celery's task protocol, without the options that `send_task` is slow to weigh.
                eta = timezone.now() + timedelta(seconds=each.delay) if each.delay else None
                headers = {
                    "task": each.task,
                    "id": str(uuid.uuid4()),
                    "eta": eta and eta.isoformat(),
                }
                producer.publish(
                    ((), each.kwargs, {}), each.lane.value, serializer="json", headers=headers
                )
    except Exception as error:
        _paused_until = time.monotonic() + PAUSE_AFTER_FAILURE
        logger.warning("Could not reach the broker: %s", type(error).__name__)


_to_redis = Batcher(_publish, name="wake-ups")
