"""Running one record's job, and showing how it went."""

from django.db import transaction
from django.utils.translation import gettext as _

from agents.profile import current_profile
from conversations.customers.contacts import lock_contact
from conversations.models import Session
from core.errors import PermanentFailure, ProviderFailure
from core.reasons import HandoffReason
from core.work import leases
from handoff.models import SalesLease, SalesRecord
from handoff.sales import queueing
from handoff.sales.leads import Memory, is_registered, lead_of
from handoff.sales.targets import TARGETS, configured

Status = SalesRecord.Status
BUSY_SECONDS = 2


def send(record_id: int, revision: int) -> None:
    if not (record := _current(record_id, revision)):
        return
    contact_id = record.session.contact_id
    lease = SalesLease.objects.get_or_create(contact_id=contact_id, target=record.target)[0]
    with leases.alone(SalesLease.objects.all(), lease.pk, counter="runs") as token:
        if not token:
            queueing.enqueue(record, delay=BUSY_SECONDS)
        elif record := _current(record_id, revision):  # with the ids that the last run kept
            _send(record)


def give_up(failure: ProviderFailure, record_id: int, revision: int) -> None:
    _settle(record_id, revision, Status.FAILED, failure.detail or failure.code)


def _current(record_id: int, revision: int) -> SalesRecord | None:
    """None once a newer job exists, which will send the newer state."""
    waiting = SalesRecord.objects.filter(pk=record_id, revision=revision, status=Status.PENDING)
    return waiting.select_related("session__contact").first()


def _send(record: SalesRecord) -> None:
    if record.target not in configured():
        raise PermanentFailure("turned_off", _("This system was turned off in the admin."))
    try:
        TARGETS[record.target].send(lead_of(record.session, current_profile()), Memory(record))
    except ProviderFailure as failure:
        _settle(record.pk, record.revision, Status.PENDING, failure.detail)
        raise
    _settle(record.pk, record.revision, Status.DONE, "")


@transaction.atomic
def _settle(record_id: int, revision: int, status: str, cause: str) -> None:
    if not (record := _current(record_id, revision)):
        return
    lock_contact(record.session.contact_id)
    if not (record := _current(record_id, revision)):
        return
    session = record.session  # read under the lock: a transfer moves the record to another
    record.status, record.cause = status, cause
    if status == Status.FAILED:
        _flag(session, record)
    elif status == Status.DONE:
        _unflag(session, record)
    record.save(update_fields=["status", "cause", "displaced_reason"])
    session.save(update_fields=["handoff_reason", "updated_at"])


def _flag(session: Session, record: SalesRecord) -> None:
    """An unconfirmed lead keeps its reason: it may still be with the bot."""
    if record.displaced_reason is None and is_registered(session):
        earlier = _flagged(session, record)
        record.displaced_reason = earlier.displaced_reason if earlier else session.handoff_reason
        session.handoff_reason = HandoffReason.API_FAILURE


def _unflag(session: Session, record: SalesRecord) -> None:
    if record.displaced_reason is not None and not _flagged(session, record):
        session.handoff_reason = record.displaced_reason
    record.displaced_reason = None


def _flagged(session: Session, besides: SalesRecord) -> SalesRecord | None:
    others = session.sales_records.exclude(pk=besides.pk)
    return others.filter(displaced_reason__isnull=False).first()
