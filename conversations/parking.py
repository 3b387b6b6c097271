"""Webhook items that overtook the message that they are about: a status, an edit, a deletion.

The item's transaction and the message's cannot see each other. So each looks again after its own
commit, and the later of the two finds both. The sweep covers a crash in between.
"""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from conversations import statements
from conversations.models import Message, WebhookItem
from core.work import broker
from core.work.lanes import Lane

Status = WebhookItem.Status
PATIENCE = timedelta(hours=1)
SWEEP_LIMIT = 1000


def park(item: WebhookItem, provider_id: str) -> None:
    """The caller saves the item, in the same transaction."""
    item.status, item.awaits = Status.WAITING, provider_id[:255]
    release_after_commit(provider_id)


def release_after_commit(provider_id: str) -> None:
    """Call it wherever a message gets its provider's id."""
    if provider_id:
        transaction.on_commit(lambda: _release_if_awaited(provider_id), robust=True)


def sweep_waiting_items(now: datetime) -> None:
    waiting = WebhookItem.objects.filter(status=Status.WAITING)
    _release(waiting)
    expired = waiting.filter(~_message_is_stored(), received_at__lte=now - PATIENCE)
    # Its body names someone of whom we hold no message, such as a person who was erased.
    expired.update(status=Status.IGNORED, note="not_our_message", body=b"{}", sender="", awaits="")


def wake_reader(sender: str) -> None:
    """Items of no sender are mostly statuses, which cost less when read together."""
    broker.wake("conversations.read_items", Lane.LOCAL, gather=not sender, sender=sender)


def _release_if_awaited(provider_id: str) -> None:
    if statements.is_awaited(provider_id):  # hardly ever, and far cheaper to ask
        _release(WebhookItem.objects.filter(status=Status.WAITING, awaits=provider_id))


def _release(waiting: QuerySet[WebhookItem]) -> None:
    ready = dict(waiting.filter(_message_is_stored()).values_list("pk", "sender")[:SWEEP_LIMIT])
    if ready:
        waiting.filter(pk__in=ready).update(status=Status.PENDING, attempts=0)
    for sender in set(ready.values()):
        wake_reader(sender)


def _message_is_stored() -> Exists:
    stored = Message.objects.filter(provider_id__gt="", provider_id=OuterRef("awaits"))
    return Exists(stored.filter(number=OuterRef("number")))
