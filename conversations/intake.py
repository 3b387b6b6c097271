"""Webhook items: stored before the provider is answered, read afterwards by a worker."""

import hashlib
import json
import logging
from collections.abc import Iterable
from datetime import datetime

from django.db import InterfaceError, OperationalError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from conversations import addresses, delivery, inbound
from conversations.models import Number, WebhookItem
from conversations.whatsapp import ADAPTERS
from conversations.whatsapp.adapter import Item
from conversations.whatsapp.events import Ignored, Incoming, StatusReport, Unreadable
from core import broker
from core.errors import Conflict

logger = logging.getLogger(__name__)

Status = WebhookItem.Status
MAX_ATTEMPTS = 3
SWEEP_LIMIT = 1000


def store(number: Number, items: Iterable[Item]) -> None:
    rows = [_row(number, item) for item in items]
    WebhookItem.objects.bulk_create(rows, ignore_conflicts=True, batch_size=500)
    for sender in dict.fromkeys(row.sender for row in rows):
        _wake(sender)


def read_items(sender: str) -> None:
    """In the order in which they came: a second worker waits on the first one's row lock."""
    while _read_next(sender):
        pass


def retry_item(item_id: int) -> None:
    failed = WebhookItem.objects.filter(pk=item_id, status=Status.FAILED)
    if not failed.update(status=Status.PENDING, attempts=0):
        raise Conflict("not_failed", _("Only a failed item can be read again."))
    _wake(WebhookItem.objects.get(pk=item_id).sender)


def requeue_missed_items(now: datetime) -> None:
    pending = WebhookItem.objects.filter(status=Status.PENDING)
    for sender in pending.values_list("sender", flat=True).distinct()[:SWEEP_LIMIT]:
        _wake(sender)


def _row(number: Number, item: Item) -> WebhookItem:
    body = json.dumps(item.body, separators=(",", ":")).encode()
    key = item.key if 0 < len(item.key) <= 255 else hashlib.sha256(body).hexdigest()
    return WebhookItem(
        number=number, key=key, sender=addresses.matching_key(item.sender), body=body
    )


def _wake(sender: str) -> None:
    broker.wake("conversations.read_items", broker.Lane.SEND, sender=sender)


@transaction.atomic
def _read_next(sender: str) -> bool:
    pending = WebhookItem.objects.filter(status=Status.PENDING, sender=sender).order_by("id")
    # Items without a sender have no order to keep, so workers share them out.
    locked = pending.select_related("number").select_for_update(of=["self"], skip_locked=not sender)
    if not (item := locked.first()):
        return False
    item.attempts += 1
    try:
        with transaction.atomic():
            _apply(item, timezone.now())
    except Unreadable as error:
        item.status, item.note = Status.FAILED, str(error)
    except (OperationalError, InterfaceError):
        raise  # not the item's fault, so the attempt does not count
    except Exception as error:
        logger.exception("Could not read webhook item %s", item.pk)
        item.status = Status.FAILED if item.attempts >= MAX_ATTEMPTS else Status.PENDING
        item.note = type(error).__name__
    item.save(update_fields=["status", "note", "attempts", "contact"])
    return True


def _apply(item: WebhookItem, now: datetime) -> None:
    event = ADAPTERS[item.number.provider].parse(item.number, json.loads(bytes(item.body)))
    item.status, item.note = Status.DONE, ""
    match event:
        case Incoming():
            item.contact_id = inbound.receive(item.number, event, now).contact_id
        case StatusReport():
            if message := delivery.apply_report(item.number, event):
                item.contact_id = message.contact_id
            else:
                item.status, item.note = Status.IGNORED, "not_our_message"
        case Ignored(rule):
            item.status, item.note = Status.IGNORED, rule[:255]
