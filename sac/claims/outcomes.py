"""How a claim action ends."""

from django.db import transaction
from django.utils import timezone

from core import audit
from core.models import User
from sac.claims import catalog
from sac.claims.context import ClaimContext
from sac.models import Claim, ClaimAction

Status = ClaimAction.Status


@transaction.atomic
def record(
    action: ClaimAction, status: str, *, was: list[str], error: str = "", actor: User | None = None
) -> bool:
    """False if the action had moved on from the statuses in `was`."""
    claim = Claim.objects.select_for_update().get(pk=action.claim_id)
    unchanged = ClaimAction.objects.filter(pk=action.pk, status__in=was)
    if not unchanged.update(status=status, error=error):
        return False
    if status == Status.DONE:
        Claim.objects.filter(pk=claim.pk).update(applied=True, updated_at=timezone.now())
    audit.record(
        f"SAC_CLAIM_ACTION_{status.upper()}",
        actor=actor,
        external_id=claim.external_id,
        action_id=action.pk,
        claim_action=action.action,
    )
    return True


def settle_by_signs(claim: Claim, context: ClaimContext) -> None:
    """A new sign proves that an action happened. No sign proves nothing: it may come later."""
    for action in claim.actions.filter(status=Status.UNKNOWN):
        if catalog.signs_of(action.action, action.message, context) > action.signs_before:
            record(action, Status.DONE, was=[Status.UNKNOWN])
