"""Keeps each number's templates equal to Meta's list."""

from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from conversations.models import Number, Template
from conversations.whatsapp.cloud.templates import list_templates
from core import outbox
from core.payloads import dig, text_at
from core.work.ticks import for_each

JOB = "whatsapp.sync_templates"
EVERY = timedelta(hours=4)


def request_sync(number: Number, key: str | None = None) -> None:
    outbox.enqueue(JOB, provider=f"whatsapp:{number.pk}", key=key, number_id=number.pk)


def request_due_syncs(now: datetime) -> None:
    due = (
        Number.objects.filter(active=True, provider=Number.Provider.CLOUD)
        .exclude(business_account_id="")
        .exclude(templates_synced_at__gt=now - EVERY)
    )
    # The key allows one job a period, so a sync that keeps failing does not pile up.
    period = int(now.timestamp() // EVERY.total_seconds())
    for_each(due, lambda number: request_sync(number, f"templates:{number.pk}:{period}"))


def sync(*, number_id: int) -> None:
    numbers = Number.objects.filter(pk=number_id, provider=Number.Provider.CLOUD)
    if not (number := numbers.first()):
        return
    listed = list_templates(number)
    with transaction.atomic():
        numbers.update(templates_synced_at=timezone.now())  # first: it makes two syncs take turns
        kept = [template.pk for row in listed if (template := _store(number, row))]
        number.templates.exclude(pk__in=kept).delete()


def _store(number: Number, row: Any) -> Template | None:
    name, language = text_at(row, "name")[:512], text_at(row, "language")[:16]
    if not name or not language:
        return None
    components = dig(row, "components")
    facts = {
        "category": text_at(row, "category")[:32],
        "status": text_at(row, "status").upper()[:32],
        "components": components if isinstance(components, list) else [],
    }
    return number.templates.update_or_create(name=name, language=language, defaults=facts)[0]
