"""How a send ends. Each applies only if the draft is still as its caller read it."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from core import audit, outbox
from sac.drafts import holding
from sac.models import Draft


@transaction.atomic
def sent(draft: Draft, *, text: str = "", message_id: str = "", note: str = "") -> Draft | None:
    """`text` is what Mercado Livre shows, if it was read. Returns the draft if this is news."""
    if (current := _locked(draft)) is None:
        return None
    is_news = current.status != Draft.Status.SENT
    if not current.has_left or (text and text != current.text):
        _restore_unconfirmed(current)
    if is_news:
        _audit("SAC_DRAFT_SENT", current)
    current.message_id, current.unconfirmed_text, current.unconfirmed_by = message_id, "", None
    _end(current, Draft.Status.SENT, note)
    return current if is_news else None


@transaction.atomic
def failed(draft: Draft, error: str) -> None:
    if current := _locked(draft):
        _audit("SAC_DRAFT_FAILED", current)
        announce_failure(holding.give_back(current, error))


@transaction.atomic
def unknown(draft: Draft, error: str) -> None:
    if current := _locked(draft):
        _audit("SAC_DRAFT_UNKNOWN", current)
        _end(current, Draft.Status.UNKNOWN, error)
        announce_failure(current)


@transaction.atomic
def obsolete(draft: Draft, why: str) -> None:
    if current := _locked(draft):
        _end(current, Draft.Status.OBSOLETE, why)


def announce_failure(draft: Draft) -> None:
    """Whoever sent it has moved on to the next one. `at` tells one failure from another."""
    outbox.emit("sac.send_failed", draft_id=draft.pk, at=timezone.now().isoformat())


def if_unchanged(draft: Draft) -> QuerySet[Draft]:
    return Draft.objects.filter(pk=draft.pk, status=draft.status, decided_at=draft.decided_at)


def _locked(draft: Draft) -> Draft | None:
    holding.lock(draft.account_id)
    return if_unchanged(draft).first()


def _restore_unconfirmed(draft: Draft) -> None:
    """What landed is the send that a person had given up on."""
    holding.set_text(draft, draft.unconfirmed_text)
    draft.decided_by, draft.keep = draft.unconfirmed_by, ""
    draft.decided_at = timezone.now() if draft.decided_by else None


def _end(draft: Draft, status: str, error: str) -> None:
    draft.status, draft.error = status, error
    draft.save()


def _audit(action: str, draft: Draft) -> None:
    audit.record(action, actor=draft.decided_by, external_id=draft.external_id, draft_id=draft.pk)
