"""When each background part last showed life: kept in Redis, or in memory if there is none."""

import logging
import time
from functools import cache

from django.conf import settings
from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

from core.work.lanes import Lane

logger = logging.getLogger(__name__)

BEAT = "beat"
WORKERS = {lane: f"worker_{lane}" for lane in Lane}
PARTS = (*WORKERS.values(), BEAT)
EVERY_SECONDS = 10
SILENT_AFTER_SECONDS = 60
TIMEOUT_SECONDS = 1

_KEYS = {part: f"balcao:heartbeat:{part}" for part in PARTS}
_embedded: dict[str, float] = {}


def record(part: str) -> None:
    if not settings.REDIS_URL:
        _embedded[part] = time.time()
        return
    try:
        _client(settings.REDIS_URL).set(_KEYS[part], time.time())
    except RedisError as error:
        logger.warning("Could not record a heartbeat: %s", type(error).__name__)


def ages() -> dict[str, float] | None:
    """Seconds since each part that has been heard, or None if the broker does not answer."""
    moments = _embedded.copy()
    if settings.REDIS_URL:
        try:
            _client(settings.REDIS_URL).ping()  # one that cannot save refuses this, but not a read
            stored = _client(settings.REDIS_URL).mget(_KEYS.values())
        except RedisError:
            return None
        moments = {part: float(at) for part, at in zip(_KEYS, stored, strict=True) if at}
    return {part: max(0, time.time() - at) for part, at in moments.items()}


@cache
def _client(url: str) -> Redis:
    return Redis.from_url(
        url,
        socket_connect_timeout=TIMEOUT_SECONDS,
        socket_timeout=TIMEOUT_SECONDS,
        retry=Retry(NoBackoff(), 1),  # for a connection that a restart of Redis left dead
    )
