"""The read receipt and "typing…" while an agent works.

They are a courtesy, so unlike other outside effects they have no outbox row: one that is lost,
late or refused is dropped.
"""

import logging
import threading
import time

from celery import shared_task
from django.conf import settings

from conversations.models import Message, Session
from conversations.whatsapp import ADAPTERS
from core import broker
from core.errors import ProviderFailure

logger = logging.getLogger(__name__)

TASK = "conversations.show_typing"
STALE_AFTER = 10  # seconds
# They share the replies' pool, and however slow a provider is they take a quarter of it at most.
_slots = threading.BoundedSemaphore(max(1, settings.LANE_THREADS["send"] // 4))


def announce_typing(session: Session, message: Message) -> None:
    """`message` is the newest that the agent is reading. Never raises, and calls no provider."""
    if message.provider_id and session.is_active:
        broker.wake(TASK, broker.Lane.SEND, message_id=message.pk, asked_at=time.time())


@shared_task(name=TASK)
def show_typing(*, message_id: int, asked_at: float, **unknown: object) -> None:
    if time.time() - asked_at > STALE_AFTER or not _slots.acquire(blocking=False):
        return
    try:
        _show_if_unanswered(message_id)
    except ProviderFailure as failure:
        logger.debug("The typing indicator was not shown: %s", failure.code)
    finally:
        _slots.release()


def _show_if_unanswered(message_id: int) -> None:
    """After the reply, "typing…" would promise another one."""
    unanswered = Message.objects.filter(
        pk=message_id, handled_by=Message.Handler.PENDING, number__active=True
    )
    message = unanswered.select_related("number", "session").first()
    if message and message.session and (adapter := ADAPTERS.get(message.number.provider)):
        adapter.show_typing(message.number, message.session.reply_to, message.provider_id)
