"""Webhook items: stored before the provider is answered, read afterwards by a worker."""

import hashlib
import json
import logging
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import datetime
from functools import partial

from django.db import IntegrityError, InterfaceError, OperationalError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from agents.profile import profile_at
from conversations import addresses, parking, statements
from conversations.customers import contacts, opt_out
from conversations.models import Message, Number, WebhookItem
from conversations.numbers import health
from conversations.receive import echoes, edits, identity, inbound
from conversations.send import delivery, receipts
from conversations.statements import stored_message
from conversations.whatsapp import ADAPTERS
from conversations.whatsapp.adapter import Item
from conversations.whatsapp.events import (
    Deletion,
    Echo,
    Edit,
    Event,
    Health,
    IdChange,
    Ignored,
    Incoming,
    Preference,
    StatusReport,
    Unreadable,
)
from core.errors import Conflict
from core.models import Company

logger = logging.getLogger(__name__)

Status = WebhookItem.Status
MAX_ATTEMPTS = 3
SWEEP_LIMIT = 1000
BATCH = 100


def store(number: Number, items: Iterable[Item]) -> None:
    items = list(items)
    for_others = any(item.phone_number_id not in ("", number.phone_number_id) for item in items)
    others = _others_of_its_app(number) if for_others else {}
    rows = [_row(others.get(item.phone_number_id, number), item) for item in items]
    if len(rows) == 1:  # nearly always
        [row] = rows
        statements.store_item(row.number_id, row.key, row.sender, bytes(row.body), row.received_at)
    else:
        WebhookItem.objects.bulk_create(rows, ignore_conflicts=True, batch_size=500)
    for sender in dict.fromkeys(row.sender for row in rows):
        parking.wake_reader(sender)
    for addressee in {row.number for row in rows}:
        health.heard_from(addressee, timezone.now())


def read_items(sender: str) -> None:
    """In the order in which they came: a second worker waits on the first one's row lock."""
    while _read_next(sender) if sender else _read_batch():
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


def _read_batch() -> bool:
    """Items of no sender: the receipts together, the others one by one. True if more may wait."""
    # A busy contact is waited for only once everyone else's receipts are in.
    items, others = _read_together(wait=False)
    if others:
        _items, others = _read_together(wait=True, up_to=others[-1].pk)
    while others and _read_next("", up_to=others[-1].pk):
        pass
    return len(items) == BATCH


@transaction.atomic
def _read_together(
    *, wait: bool, up_to: int | None = None
) -> tuple[list[WebhookItem], list[WebhookItem]]:
    """Returns the items that it took, and those of them that are still unread."""
    items = [item for item, _revision in statements.lock_items("", BATCH, up_to=up_to)]
    try:
        return items, _record_receipts(items, wait=wait) if items else []
    except (OperationalError, InterfaceError):
        raise
    except Exception:
        logger.exception("Could not read the items together, so each is read alone")
        transaction.set_rollback(True)
        return items, items


def _record_receipts(items: list[WebhookItem], *, wait: bool) -> list[WebhookItem]:
    """Returns the rest."""
    reports = {}
    for item in items:
        with suppress(Exception):  # it is recorded when the item is read alone
            if isinstance(event := _parse(item), StatusReport):
                reports[item] = (item.number, event)
    messages = receipts.record(list(reports.values()), timezone.now(), wait=wait)
    done = {item.pk: m.contact_id for item, m in zip(reports, messages, strict=True) if m}
    statements.finish_items(done)
    return [item for item in items if item.pk not in done]


def _read_next(sender: str, *, up_to: int | None = None) -> bool:
    """Whether there may be more to read."""
    item = None
    try:
        with transaction.atomic():
            if not (found := statements.lock_items(sender, 2, up_to=up_to)):
                return False
            item, revision = found[0]
            _apply(item, profile_at(revision).company, timezone.now())
            item.attempts += 1
            statements.save_outcome(item)
            return len(found) > 1
    except (OperationalError, InterfaceError):
        raise  # not the item's fault, so the attempt does not count
    except Exception as error:
        if item is None:
            raise
        _record_failure(item, error)
        return True


def _record_failure(item: WebhookItem, error: Exception) -> None:
    """Its transaction has been rolled back."""
    attempts = item.attempts + 1
    outcome: dict[str, object]
    if isinstance(error, Unreadable):
        outcome = {"status": Status.FAILED, "note": str(error)}
    elif isinstance(error, IntegrityError) and (repeated := _stored_before(item)):
        outcome = {"status": Status.DONE, "note": "", "contact": repeated.contact_id}
    else:
        logger.error("Could not read webhook item %s", item.pk, exc_info=error)
        status = Status.FAILED if attempts >= MAX_ATTEMPTS else Status.PENDING
        outcome = {"status": status, "note": type(error).__name__}
    unread = WebhookItem.objects.filter(pk=item.pk, status=Status.PENDING)
    unread.update(attempts=attempts, **outcome)


def _stored_before(item: WebhookItem) -> Message | None:
    """A message can come again in another envelope, or after its first item has been pruned."""
    event = _parse(item)
    return (
        stored_message(item.number_id, event.provider_id) if isinstance(event, Incoming) else None
    )


def _parse(item: WebhookItem) -> Event:
    return ADAPTERS[item.number.provider].parse(item.number, json.loads(bytes(item.body)))


def _apply(item: WebhookItem, company: Company, now: datetime) -> None:
    number, event = item.number, _parse(item)
    item.status, item.note = Status.DONE, ""
    match event:
        case Incoming():
            _note_stored(item, inbound.receive(number, event, company, now))
        case Echo():
            _note_stored(item, echoes.receive(number, event, now))
        case IdChange():
            _note_stored(item, identity.change_ids(number, event, now))
        case StatusReport():
            _apply_or_park(item, event.provider_id, partial(delivery.apply_report, number, event))
        case Edit():
            _apply_or_park(item, event.target, partial(edits.apply_edit, number, event, now))
        case Deletion():
            _apply_or_park(item, event.target, partial(edits.apply_deletion, number, event, now))
        case Preference():
            identity.recognise(event.ids, now)
            item.contact = contact = contacts.identify(event.ids)
            opt_out.follow_preference(contact, stopped=event.stopped, at=event.at or now)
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
