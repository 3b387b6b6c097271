"""Short leases, renewed while their holder lives, so that a dead worker's work soon resumes."""

import logging
import threading
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Any

from django.db import connection
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from core import compiled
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


def claim(row: QuerySet[Any], now: datetime, *, counter: str) -> uuid.UUID | None:
    """Take the lease if it is free. The attempt counts from here, so that crashes count too."""
    token = uuid.uuid4()
    return token if row.filter(is_free(now)).update(**_taken(token, now + LEASE, counter)) else None


def claimer(
    due: Callable[[datetime], QuerySet[Any]], *, counter: str
) -> Callable[[int, datetime], uuid.UUID | None]:
    """A compiled `claim` of one of the rows that are `due`, by its id."""

    @compiled.update
    def take(pk: int, now: datetime, token: uuid.UUID, until: datetime) -> compiled.Update:
        return due(now).filter(is_free(now), pk=pk), _taken(token, until, counter)

    def claim_by_id(pk: int, now: datetime) -> uuid.UUID | None:
        token = uuid.uuid4()
        return token if take(pk, now, token, now + LEASE) else None

    return claim_by_id


def _taken(token: uuid.UUID, until: datetime, counter: str) -> dict[str, object]:
    return {"lease_token": token, "lease_until": until, counter: F(counter) + 1}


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
