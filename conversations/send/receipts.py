"""The ticks of sends that went well, recorded many at a time. Every reply brings three."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime

from conversations import outgoing
from conversations.models import Contact, Message, Number, Session
from conversations.numbers import health
from conversations.send import delivery
from conversations.whatsapp.events import StatusReport

Status = Message.Status
Reports = Sequence[tuple[Number, StatusReport]]
WENT_WELL = (Status.SENT, Status.DELIVERED, Status.READ)


def record(reports: Reports, now: datetime, *, wait: bool) -> list[Message | None]:
    """Call it in a transaction that holds no contact. Gives each report's message.

    None marks one that may have consequences, which is left for `delivery.apply_report`, and
    without `wait` one whose contact is busy.
    """
    sent = _lock_sent(reports, wait=wait)
    before = {message.pk: _outcome(message) for message in sent.values()}
    recorded: list[Message | None] = []
    for number, report in reports:
        went_well = report.status in WENT_WELL and not report.failure
        message = sent.get((number.pk, report.provider_id)) if went_well else None
        recorded.append(message)
        if message:
            health.note_report(number, report, message.created_at)
            delivery.take_price(message, report)
            if delivery.is_progress(message.status, report.status):
                message.status = report.status
    _save([message for message in sent.values() if _outcome(message) != before[message.pk]], now)
    return recorded


def _lock_sent(reports: Reports, *, wait: bool) -> dict[tuple[int, str], Message]:
    named = Message.objects.filter(
        number__in={number.pk for number, _report in reports},
        provider_id__gt="",  # for the partial index
        provider_id__in={report.provider_id for _number, report in reports},
    ).order_by()
    owners = Contact.objects.filter(pk__in=named.values("contact")).order_by("pk")
    free = owners.select_for_update(no_key=True, skip_locked=not wait)
    locked = set(free.values_list("pk", flat=True))
    fields = ("contact", "session", "number", "provider_id", "created_at")
    return {
        (message.number_id, message.provider_id): message
        for message in named.only(*fields, "status", "price_category", "charged")
        if message.status in WENT_WELL and message.contact_id in locked
    }


def _outcome(message: Message) -> tuple[str, str, bool]:
    return message.status, message.price_category, message.charged


def _save(changed: Sequence[Message], now: datetime) -> None:
    alike = defaultdict(list)
    for message in changed:
        alike[_outcome(message)].append(message.pk)
    for (status, category, charged), ids in alike.items():
        messages = Message.objects.filter(pk__in=ids)
        messages.update(status=status, status_at=now, price_category=category, charged=charged)
    Session.objects.filter(pk__in={m.session_id for m in changed}).update(updated_at=now)
    for contact_id in {message.contact_id for message in changed if not message.session_id}:
        outgoing.touch_sessions_of(contact_id)
