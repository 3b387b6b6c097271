"""The one rule for a text on its way to a buyer, whether a person or the bot approved it.

Mercado Livre takes no idempotency key, and a request that timed out may land minutes later. So a
send is marked before it leaves, and only a refusal clears the mark. While the mark stands the text
is looked for and never repeated. Not finding it proves nothing: it ends unknown, never failed.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from core.errors import PermanentFailure, ProviderFailure, TemporaryFailure, UnknownOutcome

LOOK_FOR = timedelta(minutes=3)
SHORTEST_PAUSE, LONGEST_PAUSE = 3, 15  # seconds between two looks


@dataclass(frozen=True)
class Send:
    """`prepare`'s step and `arrived` record what they learn; the others record the rule's word."""

    row: QuerySet[Any]  # has `send_began_at`, and matches only while this send is under way
    prepare: Callable[[], Callable[[], None] | None]  # the step that writes, if one is needed
    arrived: Callable[[], bool]
    look_again: Callable[[float], None]  # in so many seconds
    refused: Callable[[str], None]
    unknown: Callable[[str], None]


def attempt(send: Send) -> None:
    """Raises TemporaryFailure only if nothing left, so that the job may be run again."""
    if _began_at(send) is None:
        try:
            _write(send)
        except PermanentFailure as refusal:
            give_up(send, refusal)
        except UnknownOutcome:
            _look(send)
    else:
        _look(send)


def give_up(send: Send, failure: ProviderFailure) -> None:
    if _began_at(send):
        _leave_unknown(send)
    else:
        send.refused(failure.detail or failure.code)


def _began_at(send: Send) -> datetime | None:
    began_at: datetime | None = send.row.values_list("send_began_at", flat=True).first()
    return began_at


def _write(send: Send) -> None:
    post = send.prepare()
    if post and send.row.filter(send_began_at=None).update(send_began_at=timezone.now()):
        try:
            post()
        except (TemporaryFailure, PermanentFailure):
            send.row.update(send_began_at=None)
            raise


def _look(send: Send) -> None:
    with suppress(ProviderFailure):  # a reading that fails says as little as an empty one
        if send.arrived():
            return
    if began_at := _began_at(send):
        waited = timezone.now() - began_at
        if waited > LOOK_FOR:
            _leave_unknown(send)
        else:
            send.look_again(min(max(waited.total_seconds() / 4, SHORTEST_PAUSE), LONGEST_PAUSE))


def _leave_unknown(send: Send) -> None:
    send.unknown(
        _("We could not tell whether it arrived. Look on Mercado Livre before sending again.")
    )
