"""The read receipt and "typing…" while an agent works.

They are a courtesy, so unlike other outside effects they have no outbox row: one that is lost,
late or refused is dropped.
"""

import logging
import time

from django.conf import settings

from conversations import statements
from conversations.models import Message, Session
from conversations.whatsapp import ADAPTERS
from core.errors import Conflict, ProviderFailure
from core.work import broker
from core.work.lanes import Lane
from core.work.seats import Seats

logger = logging.getLogger(__name__)

TASK = "conversations.show_typing"
STALE_AFTER = 10  # seconds
# They share the replies' pool, and however slow a provider is they take a quarter of it at most.
_seats = Seats(max(1, settings.LANE_THREADS["send"] // 4))


def announce_typing(session: Session, message: Message) -> None:
    """`message` is the newest that the agent is reading. Never raises, and calls no provider."""
    if message.provider_id and session.is_active:
        broker.wake(TASK, Lane.SEND, message_id=message.pk, asked_at=time.time())


def show_typing(*, message_id: int, asked_at: float) -> None:
    if time.time() - asked_at > STALE_AFTER:
        return
    try:
        with _seats.take("Too many are being shown."):
            _show_if_unanswered(message_id)
    except (Conflict, ProviderFailure) as failure:
        logger.debug("The typing indicator was not shown: %s", failure.code)


def _show_if_unanswered(message_id: int) -> None:
    """After the reply, "typing…" would promise another one."""
    if not (found := statements.unanswered_address(message_id)):
        return
    number, to, provider_id = found
    if adapter := ADAPTERS.get(number.provider):
        adapter.show_typing(number, to, provider_id)
