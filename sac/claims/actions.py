"""What a supervisor decides about a claim. Nothing else queues a write to a claim."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from core import audit, outbox
from core.errors import Conflict, Forbidden, Invalid, ProviderFailure, Refusal
from core.models import Role, User
from core.payloads import text_at
from core.text import storable
from sac.claims import catalog, outcomes, reading, reviews
from sac.compliance import Span, violations
from sac.meli import api
from sac.models import Claim, ClaimAction

Status = ClaimAction.Status
IN_FLIGHT = [Status.QUEUED, Status.SENDING]
MAX_MESSAGE = 3500  # ours: Mercado Livre does not document its limit
# Mercado Livre may go on offering an action for a while after it was taken.
JUST_DONE = timedelta(minutes=15)


class Unreachable(Refusal):
    status = 503


def act(
    claim_id: int,
    *,
    user: User,
    action: str,
    message: str = "",
    percentage: int | None = None,
    confirmed_amount: str = "",
    override: bool = False,
) -> ClaimAction:
    """Queue the action, if Mercado Livre offers it now. Raises Refusal or Claim.DoesNotExist.

    `confirmed_amount` is the partial refund that the supervisor saw, which must still hold.
    `override` sends a message that breaks the content rules.
    """
    require_supervisor(user)
    claim = Claim.objects.select_related("account").get(pk=claim_id)
    if action not in catalog.ENDPOINTS:
        raise Invalid("unsupported_action", _("This action can only be taken on Mercado Livre."))
    message = _checked_message(message) if catalog.ENDPOINTS[action].receiver else ""
    if (found := offences(action, message)) and not override:
        rules = "; ".join(f"{span.rule.label} “{message[span.start : span.end]}”" for span in found)
        detail = _("The text breaks Mercado Livre's rules: %(rules)s.") % {"rules": rules}
        raise Invalid("compliance_block", detail)
    if action != catalog.PARTIAL_REFUND:
        percentage = None
    elif percentage is None:  # Mercado Livre would take that for 50%
        raise Invalid("percentage_required", _("Choose how much to refund."))
    try:
        amount = check_offered(claim, action, percentage, confirmed_amount)
        if claim.actions.exists():  # an earlier one may have landed, or been declined, just now
            outcomes.settle_by_signs(claim, reading.read_signs(claim))
    except ProviderFailure as failure:
        detail = _("Mercado Livre could not be consulted, so nothing was done. %(reason)s")
        raise Unreachable("meli_unavailable", detail % {"reason": failure.detail}) from None
    except Refusal:
        reviews.queue_refresh(claim)
        raise
    return _queue(
        ClaimAction(
            claim=claim,
            user=user,
            action=action,
            message=message,
            percentage=percentage,
            amount=amount,
        ),
        overridden=bool(found),
    )


def offences(action: str, message: str) -> list[Span]:
    """The rules protect the buyer. The mediator is Mercado Livre, and may need a link or a CPF."""
    return violations(message) if action == catalog.MESSAGE_BUYER else []


def settle(action_id: int, *, user: User, happened: bool) -> None:
    """A supervisor looked at Mercado Livre and says how an unknown outcome ended."""
    require_supervisor(user)
    action = ClaimAction.objects.get(pk=action_id)
    status = Status.DONE if happened else Status.FAILED
    error = "" if happened else _("A supervisor checked: it did not reach Mercado Livre.")
    if not outcomes.record(action, status, was=[Status.UNKNOWN], error=error, actor=user):
        raise Conflict("not_unknown", _("The outcome of this action is already known."))


def require_supervisor(user: User) -> None:
    if not user.has_role(Role.SUPERVISOR):
        raise Forbidden("supervisors_only", _("Only a supervisor can act on a claim."))


def check_offered(claim: Claim, action: str, percentage: int | None, confirmed_amount: str) -> str:
    """Ask Mercado Livre, and return the amount at stake, if known. Raises Refusal."""
    if not claim.account.active:
        raise Conflict("account_inactive", _("This seller account is turned off."))
    standing = reading.read_standing(claim.account, claim.external_id)
    if standing is None or action not in catalog.offered_names(standing):
        raise Invalid("not_offered", _("Mercado Livre does not offer this action now."))
    if action != catalog.PARTIAL_REFUND:
        return text_at(claim.context, "sale", "total") if action == catalog.REFUND else ""
    offers = reading.read_offers(claim.account, claim.external_id, standing)
    amount = next((offer["amount"] for offer in offers if offer["percentage"] == percentage), "")
    if not amount:
        raise Invalid("percentage_not_offered", _("Mercado Livre does not offer this percentage."))
    if confirmed_amount not in ("", amount):
        raise Conflict("amount_changed", _("The amount has changed. Check it and confirm again."))
    return amount


def _checked_message(message: str) -> str:
    message = storable(message).replace("\r\n", "\n").strip()
    if not message:
        raise Invalid("message_required", _("Write the message."))
    if len(message) > MAX_MESSAGE:
        detail = _("Shorten the message to %(limit)d characters.") % {"limit": MAX_MESSAGE}
        raise Invalid("message_too_long", detail)
    return message


@transaction.atomic
def _queue(action: ClaimAction, *, overridden: bool) -> ClaimAction:
    claim = Claim.objects.select_for_update().get(pk=action.claim_id)
    if claim.erased_at:
        raise Conflict("erased", _("This buyer's data was erased. Act on Mercado Livre."))
    if claim.actions.filter(status__in=IN_FLIGHT).exists():
        raise Conflict("action_in_flight", _("Another action on this claim is still being sent."))
    if claim.actions.filter(
        action__in=catalog.rivals_of(action.action), status=Status.UNKNOWN
    ).exists():
        detail = _(
            "An earlier action may already have happened. Check on Mercado Livre, and say in the "
            "claim's page how it ended."
        )
        raise Conflict("outcome_unknown", detail)
    done = outcomes.twins(action).filter(
        status=Status.DONE, created_at__gt=timezone.now() - JUST_DONE
    )
    declined_another = Q(answer=ClaimAction.Answer.DECLINED) & ~Q(percentage=action.percentage)
    if done.exclude(declined_another).exists():
        raise Conflict("already_done", _("This action has just been taken."))
    action.save()
    audit.record(
        "SAC_CLAIM_ACTION",
        actor=action.user,
        external_id=claim.external_id,
        action_id=action.pk,
        claim_action=action.action,
        percentage=action.percentage,
        amount=action.amount,
        recommended=claim.recommended_action,
    )
    if overridden:
        audit.record(
            "SAC_COMPLIANCE_OVERRIDDEN",
            actor=action.user,
            external_id=claim.external_id,
            action_id=action.pk,
        )
    outbox.enqueue("sac.claim_action", provider=api.PROVIDER, action_id=action.pk)
    return action
