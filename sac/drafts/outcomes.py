"""How a send ends. Each applies only if the draft is still as its caller read it."""

from django.db import transaction

from core import audit, outbox
from sac.drafts import holding
from sac.models import Draft


@transaction.atomic
def sent(draft: Draft, *, message_id: str = "", note: str = "") -> None:
    if current := _unchanged(draft):
        if current.status != Draft.Status.SENT:
            _audit("SAC_DRAFT_SENT", current)
        current.message_id = message_id
        _end(current, Draft.Status.SENT, note)


@transaction.atomic
def failed(draft: Draft, error: str) -> None:
    if current := _unchanged(draft):
        _audit("SAC_DRAFT_FAILED", current)
        _call_a_person(holding.give_back(current, error))


@transaction.atomic
def unknown(draft: Draft, error: str) -> None:
    if current := _unchanged(draft):
        _audit("SAC_DRAFT_UNKNOWN", current)
        _end(current, Draft.Status.UNKNOWN, error)
        _call_a_person(current)


@transaction.atomic
def obsolete(draft: Draft, why: str) -> None:
    if current := _unchanged(draft):
        _end(current, Draft.Status.OBSOLETE, why)


def _unchanged(draft: Draft) -> Draft | None:
    current = holding.locked(draft.pk)
    same = (current.status, current.decided_at) == (draft.status, draft.decided_at)
    return current if same else None


def _end(draft: Draft, status: str, error: str) -> None:
    draft.status, draft.error = status, error
    draft.save()


def _call_a_person(draft: Draft) -> None:
    """Whoever sent it has moved on to the next one."""
    outbox.emit("sac.draft_created", draft_id=draft.pk)


def _audit(action: str, draft: Draft) -> None:
    audit.record(action, actor=draft.decided_by, external_id=draft.external_id, draft_id=draft.pk)
