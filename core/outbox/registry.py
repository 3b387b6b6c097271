from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import timedelta
from typing import TypeVar

from core.work.lanes import Lane

F = TypeVar("F", bound=Callable[..., None])


@dataclass(frozen=True)
class Handler:
    run: Callable[..., None]
    events: tuple[str, ...]
    lane: Lane | None
    give_up_after: timedelta
    longest_retry: timedelta
    on_failure: Callable[..., None] | None
    retriable: bool
    safe_after_restore: bool


HANDLERS: dict[str, Handler] = {}
ROUTERS: dict[str, list[Callable[..., None]]] = {}


def handler(
    kind: str,
    *,
    on: Iterable[str] = (),
    lane: Lane | None = None,
    give_up_after: timedelta = timedelta(hours=24),
    longest_retry: timedelta = timedelta(minutes=15),
    on_failure: Callable[..., None] | None = None,
    retriable: bool = True,
    safe_after_restore: bool = False,
) -> Callable[[F], F]:
    """Register the function that runs jobs of this kind, with the payload as keywords.

    It may run more than once. `on` subscribes it to events. `on_failure(failure, **payload)`
    runs in the transaction that fails the job for good. A job is not `retriable` by hand if that
    failure passes its work to a person. It is `safe_after_restore` if it sends nothing, or looks
    at the provider before it does; a restore holds any other kind for a person to decide.
    """

    def register(run: F) -> F:
        HANDLERS[kind] = Handler(
            run,
            tuple(on),
            lane,
            give_up_after,
            longest_retry,
            on_failure,
            retriable,
            safe_after_restore,
        )
        return run

    return register


def router(event: str) -> Callable[[F], F]:
    """Register a function that chooses an event's jobs, for an event that often needs none.

    It runs in the transaction that emits, so it only reads, notes and enqueues.
    """

    def register(route: F) -> F:
        ROUTERS.setdefault(event, []).append(route)
        return route

    return register
