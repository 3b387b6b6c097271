"""Outside effects as database rows: written with their cause, run at least once by a worker."""

from core.outbox.queueing import absorb, emit, enqueue, retry
from core.outbox.registry import handler, router
from core.work.lanes import Lane

__all__ = ["Lane", "absorb", "emit", "enqueue", "handler", "retry", "router"]
