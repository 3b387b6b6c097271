"""Keeping the one review of each claim in step with Mercado Livre."""

from datetime import datetime
from http import HTTPStatus

from django.db import transaction

from core import audit, outbox
from core.payloads import text_at
from sac import intake
from sac.claims import advice, catalog, outcomes, reading
from sac.claims.context import ClaimContext
from sac.meli import api
from sac.models import Account, Claim

WAIT_FOR_MISSING_PARTS = 30  # seconds: advice should see the whole claim


def queue_refresh(claim: Claim, delay: float = 0) -> None:
    intake.queue("sac.claim", claim.account_id, delay, claim_id=claim.external_id)


def refresh(account: Account, claim_id: str) -> None:
    """The review is stored even if a part could not be read; that failure is raised afterwards."""
    stored = Claim.objects.filter(external_id=claim_id)
    if stored.exclude(erased_at=None).exists():
        return
    try:
        standing = reading.read_standing(account, claim_id)
    except api.Refused as refusal:
        if refusal.status == HTTPStatus.FORBIDDEN:
            return  # another seller's; or else the poll says what is wrong, and finds it later
        raise
    known = stored.first()
    if standing is None or (standing["closed"] and known is None):
        return
    context, failure = reading.read_context(
        account, claim_id, standing, known.context if known else {}
    )
    _store(account, claim_id, context, complete=failure is None)
    if failure:
        raise failure


@transaction.atomic
def _store(account: Account, claim_id: str, context: ClaimContext, *, complete: bool) -> None:
    standing, detail = context["standing"], context["detail"]
    claim, created = Claim.objects.select_for_update().get_or_create(
        external_id=claim_id, defaults={"account": account}
    )
    if claim.erased_at or text_at(claim.context, "standing", "read_at") > standing["read_at"]:
        return  # an erasure or a later reading got here first
    claim.context, claim.buyer_id = context, standing["buyer_id"]
    claim.status = Claim.Status.RESOLVED if standing["closed"] else Claim.Status.PENDING
    claim.title = text_at(detail, "problem") or context["reason"] or text_at(detail, "title")
    claim.available_actions = catalog.offered_names(standing)
    claim.due_at = _deadline(context)
    claim.save()
    outcomes.settle_by_signs(claim, context)
    if created:
        audit.record(Claim.KIND, actor=None, external_id=claim_id, tier=Claim.TIER, applied=False)
        outbox.emit("sac.claim_opened", claim_id=claim.pk)
    advice.queue_if_lacking(claim, delay=0 if complete else WAIT_FOR_MISSING_PARTS)


def _deadline(context: ClaimContext) -> datetime | None:
    """The seller's own: the detail's date may be the buyer's or the mediator's."""
    standing, detail = context["standing"], context["detail"]
    dates = [row["due_at"] for row in standing["offered"] if row["mandatory"] and row["due_at"]]
    if not dates and not standing["closed"] and detail and detail["responsible"] == "seller":
        dates = [detail["due_at"]] if detail["due_at"] else []
    return min(map(datetime.fromisoformat, dates), default=None)
