"""Short leases, renewed while their holder lives, so that a dead worker's work soon resumes."""

import logging
import threading
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.db import connection
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from core import sql
from core.models import Leased

logger = logging.getLogger(__name__)

LEASE = timedelta(seconds=20)
RENEW_SECONDS = 5
RELEASED = {"lease_token": None, "lease_until": None}

_held: dict[uuid.UUID, tuple[type[Leased], int]] = {}
_renewer: threading.Thread | None = None
_renewer_lock = threading.Lock()


def is_free(now: datetime) -> Q:
    return Q(lease_until__isnull=True) | Q(lease_until__lte=now)


def is_free_by_next_tick(now: datetime) -> Q:
    """For sweeps, which wake a dead worker's work for the moment when its lease runs out."""
    return is_free(now + timedelta(seconds=settings.TICK_SECONDS))


def seconds_left(lease_until: datetime | None, now: datetime) -> float:
    return max(((lease_until or now) - now).total_seconds(), 0)


def claim(row: QuerySet[Any], now: datetime, *, counter: str) -> uuid.UUID | None:
    """Take the lease if it is free. The attempt counts from here, so that crashes count too."""
    token = uuid.uuid4()
    taken = {"lease_token": token, "lease_until": now + LEASE, counter: F(counter) + 1}
    return token if row.filter(is_free(now)).update(**taken) else None


def claim_due(
    model: type[Leased], pk: int, now: datetime, *, due: str, counter: str
) -> uuid.UUID | None:
    """As `claim`, for every message's work. `due` is an SQL condition with a hole for `now`."""
    token = uuid.uuid4()
    statement = f"""UPDATE {model._meta.db_table}
        SET lease_token = %s, lease_until = %s, {counter} = {counter} + 1
        WHERE id = %s AND {due} AND (lease_until IS NULL OR lease_until <= %s)"""
    return token if sql.write(statement, token, now + LEASE, pk, now, now) else None


@contextmanager
def holding(model: type[Leased], pk: int, token: uuid.UUID) -> Iterator[None]:
    global _renewer
    with _renewer_lock:
        if _renewer is None or not _renewer.is_alive():
            _renewer = threading.Thread(target=_renew_forever, name="leases", daemon=True)
            _renewer.start()
    _held[token] = (model, pk)
    try:
        yield
    finally:
        del _held[token]


@contextmanager
def alone(rows: QuerySet[Any], pk: int, *, counter: str) -> Iterator[uuid.UUID | None]:
    """Claim that one of these rows, hold it and release it. Gives None if it cannot be claimed."""
    if not (token := claim(rows.filter(pk=pk), timezone.now(), counter=counter)):
        yield None
        return
    try:
        with holding(rows.model, pk, token):
            yield token
    finally:
        rows.model._default_manager.filter(pk=pk, lease_token=token).update(**RELEASED)


def hand_back_all() -> int:
    """Free this process's leases, for a process that must stop in mid-work. Returns how many."""
    held = _held.copy()
    for token, (model, pk) in held.items():
        model._default_manager.filter(pk=pk, lease_token=token).update(**RELEASED)
    return len(held)


def _renew_forever() -> None:
    while True:
        earlier = set(_held.copy())  # most work ends too soon to need renewing
        time.sleep(RENEW_SECONDS)
        try:
            for token, (model, pk) in _held.copy().items():
                if token in earlier:
                    row = model._default_manager.filter(pk=pk, lease_token=token)
                    row.update(lease_until=timezone.now() + LEASE)
        except Exception:
            logger.exception("Could not renew the leases")
        finally:
            connection.close()
