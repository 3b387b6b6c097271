"""Waking workers. The database is the record: a lost wake-up only waits for the next sweep."""

import logging
import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from celery import current_app
from django.conf import settings
from django.db import transaction

from core.work import lanes
from core.work.batching import Batcher
from core.work.lanes import Lane

logger = logging.getLogger(__name__)

LONGEST_COUNTDOWN = 60  # later work is left to the sweeps
PAUSE_AFTER_FAILURE = 2
GATHER_SECONDS = 0.25
_paused_until = 0.0


@dataclass(frozen=True)
class _WakeUp:
    task: str
    lane: Lane
    delay: float
    kwargs: dict[str, object]


def wake(
    task: str,
    lane: Lane,
    *,
    delay: float = 0,
    gather: bool = False,
    spread: bool = False,
    **kwargs: object,
) -> None:
    """Publish once the current transaction commits. Never raises, and never waits for Redis.

    A worker does what follows from its own work, while it has a thread to spare. With `spread`
    it always goes to the broker, for any worker. With `gather`, it may also wait a moment, and the
    equal wake-ups of that moment leave as one.
    """
    if delay <= LONGEST_COUNTDOWN:
        wake_up, may_stay = _WakeUp(task, lane, delay, kwargs), not (delay or gather or spread)
        transaction.on_commit(partial(_hand_over, wake_up, may_stay=may_stay, gather=gather))


def _hand_over(wake_up: _WakeUp, *, may_stay: bool, gather: bool) -> None:
    if may_stay and lanes.submit_if_free(wake_up.lane, wake_up.task, wake_up.kwargs):
        return
    if settings.REDIS_URL:
        (_gathered if gather else _to_redis).add(wake_up)
    else:
        _publish([wake_up])


def _publish_distinct(wake_ups: Sequence[_WakeUp]) -> None:
    _publish(list({repr(each): each for each in wake_ups}.values()))


def _publish(wake_ups: Sequence[_WakeUp]) -> None:
    global _paused_until
    if time.monotonic() < _paused_until:
        return
    try:
        with current_app.producer_or_acquire() as producer, producer.batch():
            for each in wake_ups:
                current_app.send_task(
                    each.task,
                    kwargs=each.kwargs,
                    queue=each.lane.value,
                    countdown=each.delay or None,
                    producer=producer,
                    ignore_result=True,
                    argsrepr="",  # only for logs, and slow to make
                    kwargsrepr="",
                )
    except Exception as error:
        _paused_until = time.monotonic() + PAUSE_AFTER_FAILURE
        logger.warning("Could not reach the broker: %s", type(error).__name__)


_to_redis = Batcher(_publish, name="wake-ups")
_gathered = Batcher(_publish_distinct, name="gathered-wake-ups", pause=GATHER_SECONDS)
