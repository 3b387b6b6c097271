"""Which changes of a session go to which sales system. The caller holds the contact's lock."""

from conversations.models import Session
from core import outbox
from handoff.models import SalesRecord
from handoff.sales.leads import is_registered
from handoff.sales.targets import TARGETS, configured

JOB = "sales.send"


def after_move(session_id: str) -> None:
    _queue_all(session_id, configured(), new_data=False)


def after_new_data(session_id: str) -> None:
    _queue_all(session_id, configured(), new_data=True)


def queue(record: SalesRecord) -> None:
    record.revision += 1
    record.status, record.cause = SalesRecord.Status.PENDING, ""
    record.save(update_fields=["revision", "status", "cause"])
    enqueue(record)


def enqueue(record: SalesRecord, delay: float = 0) -> None:
    outbox.enqueue(
        JOB, provider=record.target, delay=delay, record_id=record.pk, revision=record.revision
    )


def _queue_all(session_id: str, targets: dict[str, bool], *, new_data: bool) -> None:
    if not targets:
        return
    session = Session.objects.get(pk=session_id)
    registered = is_registered(session)
    if not (registered or any(targets.values())):
        return
    records = {record.target: record for record in session.sales_records.all()}
    for name, takes_unconfirmed in targets.items():
        if not (registered or takes_unconfirmed):
            continue
        if record := records.get(name):
            if new_data or TARGETS[name].follows_state:
                queue(record)
        elif registered or session.is_active:  # one that ends in triage was never a lead
            queue(SalesRecord.objects.create(session=session, target=name))
