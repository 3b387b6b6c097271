"""How a claim action ends, and what the buyer says to an offer."""

from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from core import audit, outbox
from core.models import User
from sac.claims import catalog
from sac.claims.context import ClaimContext
from sac.models import Claim, ClaimAction

Status, Answer = ClaimAction.Status, ClaimAction.Answer
# After this, a sign is likelier to come from someone acting on Mercado Livre's own site.
LANDS_WITHIN = timedelta(minutes=15)


@transaction.atomic
def record(
    action: ClaimAction, status: str, *, was: list[str], error: str = "", actor: User | None = None
) -> bool:
    """False if the action had moved on from the statuses in `was`."""
    claim = Claim.objects.select_for_update().get(pk=action.claim_id)
    unchanged = ClaimAction.objects.filter(pk=action.pk, status__in=was)
    doubt = {"doubted": True} if status == Status.UNKNOWN else {}
    if not unchanged.update(status=status, error=error, **doubt):
        return False
    claim.applied |= status == Status.DONE
    claim.save(update_fields=["applied", "updated_at"])
    _audit(action, status, actor)
    if status != Status.DONE and actor is None and not is_covered(action):
        outbox.emit("sac.claim_action_failed", claim_id=claim.pk, action_id=action.pk)
    return True


@transaction.atomic
def settle_by_signs(claim: Claim, context: ClaimContext) -> None:
    """A new sign proves that an action happened. No sign proves nothing: it may come later."""
    Claim.objects.select_for_update().get(pk=claim.pk)
    for action in claim.actions.filter(doubted=True).exclude(status=Status.DONE):
        if action.status != Status.UNKNOWN and not may_still_land(action):
            continue
        repeats = twins(action).filter(pk__gt=action.pk)
        left = repeats.exclude(status__in=[Status.QUEUED, Status.FAILED]).count()
        if catalog.signs_of(action.action, action.message, context) > action.signs_before + left:
            record(action, Status.DONE, was=[Status.UNKNOWN, Status.FAILED])
    _note_answers(claim, context)


def twins(action: ClaimAction) -> QuerySet[ClaimAction]:
    """The claim's other actions that leave the same sign."""
    same = ClaimAction.objects.filter(
        claim=action.claim_id, action__in=catalog.names_of(action.action), message=action.message
    )
    return same.exclude(pk=action.pk)


def may_still_land(action: ClaimAction) -> bool:
    """A supervisor did not find it on Mercado Livre, but may have looked too soon."""
    given_up = action.doubted and action.status == Status.FAILED
    return given_up and timezone.now() - action.created_at < LANDS_WITHIN


def is_covered(action: ClaimAction) -> bool:
    """Whether it repeats a try that seemed lost and has turned out to have arrived."""
    earlier = twins(action).filter(pk__lt=action.pk, doubted=True, status=Status.DONE)
    recent = earlier.filter(created_at__gt=action.created_at - LANDS_WITHIN)
    return recent.exclude(answer=Answer.DECLINED).exists()


def _note_answers(claim: Claim, context: ClaimContext) -> None:
    """Mercado Livre takes one offer at a time, so what it shows now is about the latest."""
    offers = list(claim.actions.filter(action=catalog.PARTIAL_REFUND, status=Status.DONE))
    shown = catalog.offer_statuses(context)
    for offer in offers:
        if offer.answer in (Answer.ACCEPTED, Answer.DECLINED):
            continue
        if offer is not offers[-1]:
            answer = Answer.DECLINED if "rejected" in shown else offer.answer
        elif catalog.refunded_in_part(context):
            answer = Answer.ACCEPTED
        elif "pending" in shown:
            answer = Answer.AWAITED
        elif "rejected" in shown and (offer.answer or len(shown) > offer.signs_before):
            answer = Answer.DECLINED
        else:
            continue
        if answer == offer.answer:
            continue
        offer.answer = answer
        offer.save(update_fields=["answer"])
        if answer == Answer.DECLINED and offer is offers[-1] and not context["standing"]["closed"]:
            outbox.emit("sac.claim_offer_declined", claim_id=claim.pk, action_id=offer.pk)


def _audit(action: ClaimAction, status: str, actor: User | None) -> None:
    audit.record(
        f"SAC_CLAIM_ACTION_{status.upper()}",
        actor=actor,
        external_id=action.claim.external_id,
        action_id=action.pk,
        claim_action=action.action,
    )
