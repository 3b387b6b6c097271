"""Webhook items: stored before the provider is answered, read afterwards by a worker."""

import hashlib
import json
import logging
from collections.abc import Callable, Iterable
from datetime import datetime
from functools import partial

from django.db import InterfaceError, OperationalError, transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from conversations import addresses, changes, delivery, echoes, health, identity, inbound, parking
from conversations.models import Message, Number, WebhookItem
from conversations.selectors import stored_message
from conversations.whatsapp import ADAPTERS
from conversations.whatsapp.adapter import Item
from conversations.whatsapp.events import (
    Deletion,
    Echo,
    Edit,
    Health,
    IdChange,
    Ignored,
    Incoming,
    StatusReport,
    Unreadable,
)
from core import compiled
from core.errors import Conflict

logger = logging.getLogger(__name__)

Status = WebhookItem.Status
MAX_ATTEMPTS = 3
SWEEP_LIMIT = 1000


def store(number: Number, items: Iterable[Item]) -> None:
    items = list(items)
    for_others = any(item.phone_number_id not in ("", number.phone_number_id) for item in items)
    others = _others_of_its_app(number) if for_others else {}
    rows = [_row(others.get(item.phone_number_id, number), item) for item in items]
    if len(rows) == 1:  # nearly always
        compiled.insert_unless_stored(rows[0])
    else:
        WebhookItem.objects.bulk_create(rows, ignore_conflicts=True, batch_size=500)
    for sender in dict.fromkeys(row.sender for row in rows):
        parking.wake_reader(sender)
    for addressee in {row.number for row in rows}:
        health.heard_from(addressee, timezone.now())


def read_items(sender: str) -> None:
    """In the order in which they came: a second worker waits on the first one's row lock."""
    while _read_next(sender) and _has_more(sender):
        pass


def retry_item(item_id: int) -> None:
    failed = WebhookItem.objects.filter(pk=item_id, status=Status.FAILED)
    if not failed.update(status=Status.PENDING, attempts=0):
        raise Conflict("not_failed", _("Only a failed item can be read again."))
    parking.wake_reader(WebhookItem.objects.get(pk=item_id).sender)


def requeue_missed_items(now: datetime) -> None:
    pending = WebhookItem.objects.filter(status=Status.PENDING)
    for sender in pending.values_list("sender", flat=True).distinct()[:SWEEP_LIMIT]:
        parking.wake_reader(sender)


def _others_of_its_app(number: Number) -> dict[str, Number]:
    """A Meta app sends all its numbers' events to one address, and its signature covers them."""
    numbers = Number.objects.filter(active=True, provider=number.provider)
    others = numbers.exclude(phone_number_id__in=["", number.phone_number_id])
    return {n.phone_number_id: n for n in others if n.app_secret == number.app_secret}


def _row(number: Number, item: Item) -> WebhookItem:
    body = json.dumps(item.body, separators=(",", ":")).encode()
    key = item.key if 0 < len(item.key) <= 255 else hashlib.sha256(body).hexdigest()
    return WebhookItem(
        number=number, key=key, sender=addresses.matching_key(item.sender), body=body
    )


def _pending(sender: str) -> QuerySet[WebhookItem]:
    pending = WebhookItem.objects.filter(status=Status.PENDING, sender=sender)
    return pending.select_related("number").order_by("id")


_has_more = compiled.exists(_pending)


@compiled.first
def _lock_next(sender: str) -> QuerySet[WebhookItem]:
    return _pending(sender).select_for_update(of=["self"])


@compiled.first
def _lock_any_without_sender() -> QuerySet[WebhookItem]:
    """They have no order to keep, so workers share them out."""
    return _pending("").select_for_update(of=["self"], skip_locked=True)


@transaction.atomic
def _read_next(sender: str) -> bool:
    if not (item := _lock_next(sender) if sender else _lock_any_without_sender()):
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
    compiled.save(item, "status", "note", "attempts", "contact", "awaits")
    return True


def _apply(item: WebhookItem, now: datetime) -> None:
    number = item.number
    event = ADAPTERS[number.provider].parse(number, json.loads(bytes(item.body)))
    item.status, item.note = Status.DONE, ""
    match event:
        case Incoming():
            if len(event.ids) > 1:
                identity.recognise(event.ids, now)
            _note_stored(item, inbound.receive(number, event, now))
        case Echo():
            _note_stored(item, echoes.receive(number, event, now))
        case IdChange():
            _note_stored(item, identity.change_ids(number, event, now))
        case StatusReport():
            _apply_or_park(item, event.provider_id, partial(delivery.apply_report, number, event))
        case Edit():
            _apply_or_park(item, event.target, partial(changes.apply_edit, number, event, now))
        case Deletion():
            _apply_or_park(item, event.target, partial(changes.apply_deletion, number, event, now))
        case Health():
            health.record(number, event, now)
        case Ignored(rule):
            item.status, item.note = Status.IGNORED, rule[:255]


def _note_stored(item: WebhookItem, message: Message) -> None:
    item.contact_id = message.contact_id
    parking.release_after_commit(message.provider_id)


def _apply_or_park(item: WebhookItem, target: str, apply: Callable[[], Message | None]) -> None:
    # Asked first: a message that is stored while `apply` runs must still get this item.
    was_stored = stored_message(item.number_id, target) is not None
    if message := apply():
        item.contact_id = message.contact_id
    elif was_stored:
        item.status, item.note = Status.IGNORED, "not_our_message"
    else:
        parking.park(item, target)
