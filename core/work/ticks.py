"""Periodic work. Beat runs each sweep as a task of its own, so one failure stops no other."""

import logging
from collections.abc import Callable, Iterable
from datetime import datetime
from typing import TypeVar

logger = logging.getLogger(__name__)

T = TypeVar("T")
Sweep = Callable[[datetime], None]
SWEEPS: dict[str, Sweep] = {}


def every_tick(name: str) -> Callable[[Sweep], Sweep]:
    """Runs may overlap, so a sweep must claim or lock what it changes.

    The name travels through the broker, so it stays as it is when the code moves.
    """

    def register(sweep: Sweep) -> Sweep:
        SWEEPS[name] = sweep
        return sweep

    return register


def for_each(rows: Iterable[T], action: Callable[[T], object]) -> None:
    """A row that fails is logged, and does not hold up the rows behind it."""
    for row in list(rows):
        try:
            action(row)
        except Exception:
            logger.exception("A sweep failed on one row")
