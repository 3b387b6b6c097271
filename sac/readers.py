"""Jobs that read what a buyer wrote. They outlast any outage or dead grant."""

from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from typing import Any

from django.utils import timezone

from core import outbox
from core.errors import ProviderFailure, TemporaryFailure
from core.models import Job
from sac.intake import queue
from sac.meli import api
from sac.models import Account

Read = Callable[..., None]

RETRY_EVERY = timedelta(minutes=1)
# A buyer does not wait long: after this, a person gets what is the only thing that cannot be read.
PATIENCE = timedelta(minutes=15)


def reader(
    kind: str,
    *,
    show_unread: Callable[..., None] | None = None,
    lane: outbox.Lane = outbox.Lane.SEND,
) -> Callable[[Read], Read]:
    """Register the function as a job that is tried until Mercado Livre answers.

    `show_unread(failure, **payload)` tells a person of what it will not give while it gives the
    rest. That settles nothing: the reading goes on, by this job or by the next poll.
    """

    def give_up(failure: ProviderFailure, account_id: int, **ids: Any) -> None:
        if isinstance(failure, TemporaryFailure):  # the failed job stays, for monitoring to see
            queue(kind, account_id, RETRY_EVERY.total_seconds(), **ids)
        elif show_unread:
            show_unread(failure, account_id=account_id, **ids)

    def register(read: Read) -> Read:
        @outbox.handler(
            kind, lane=lane, longest_retry=RETRY_EVERY, on_failure=give_up, safe_after_restore=True
        )
        @wraps(read)
        def run(**payload: Any) -> None:
            try:
                read(**payload)
            except api.Refused as refusal:
                if show_unread is None:
                    raise
                show_unread(refusal, **payload)
            except TemporaryFailure as failure:
                if show_unread and failure.code != "busy" and _is_stuck_alone(kind, payload):
                    show_unread(failure, **payload)
                raise

        return run

    return register


def _is_stuck_alone(kind: str, payload: dict[str, Any]) -> bool:
    overdue = Job.objects.filter(
        kind=kind, status=Job.Status.PENDING, created_at__lt=timezone.now() - PATIENCE
    )
    if payload not in overdue.values_list("payload", flat=True):
        return False
    try:
        api.get(Account.objects.get(pk=payload["account_id"]), "/users/me")
    except ProviderFailure:
        return False
    return True
