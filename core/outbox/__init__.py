"""Outside effects as database rows: written with their cause, run at least once by a worker."""

from core.broker import Lane
from core.outbox.queueing import emit, enqueue, retry
from core.outbox.registry import handler, router

__all__ = ["Lane", "emit", "enqueue", "handler", "retry", "router"]
