"""The read receipt and "typing…" while an agent works.

They are a courtesy, so unlike other outside effects they have no outbox row: one that is lost,
late or refused is dropped.
"""

import logging
import time

from celery import shared_task
from django.conf import settings
from django.db.models import QuerySet

from conversations.models import Message, Session
from conversations.whatsapp import ADAPTERS
from core import broker, compiled
from core.errors import Conflict, ProviderFailure
from core.seats import Seats

logger = logging.getLogger(__name__)

TASK = "conversations.show_typing"
STALE_AFTER = 10  # seconds
# They share the replies' pool, and however slow a provider is they take a quarter of it at most.
_seats = Seats(max(1, settings.LANE_THREADS["send"] // 4))


def announce_typing(session: Session, message: Message) -> None:
    """`message` is the newest that the agent is reading. Never raises, and calls no provider."""
    if message.provider_id and session.is_active:
        broker.wake(TASK, broker.Lane.SEND, message_id=message.pk, asked_at=time.time())


@shared_task(name=TASK)
def show_typing(*, message_id: int, asked_at: float, **unknown: object) -> None:
    if time.time() - asked_at > STALE_AFTER:
        return
    try:
        with _seats.take("Too many are being shown."):
            _show_if_unanswered(message_id)
    except (Conflict, ProviderFailure) as failure:
        logger.debug("The typing indicator was not shown: %s", failure.code)


@compiled.first
def _unanswered(message_id: int) -> QuerySet[Message]:
    unanswered = Message.objects.filter(
        pk=message_id, handled_by=Message.Handler.PENDING, number__active=True
    )
    return unanswered.select_related("number", "session")


def _show_if_unanswered(message_id: int) -> None:
    """After the reply, "typing…" would promise another one."""
    message = _unanswered(message_id)
    if message and message.session and (adapter := ADAPTERS.get(message.number.provider)):
        adapter.show_typing(message.number, message.session.reply_to, message.provider_id)
