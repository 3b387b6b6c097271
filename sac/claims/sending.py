"""Sending a supervisor's action to Mercado Livre, once at most."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from core.errors import PermanentFailure, ProviderFailure, Refusal, TemporaryFailure, UnknownOutcome
from sac.claims import actions, catalog, outcomes, reading, reviews
from sac.meli import api
from sac.models import ClaimAction

Status = ClaimAction.Status
# A decision is about the claim as the supervisor saw it, so it does not wait out an outage.
SEND_WITHIN = timedelta(minutes=10)
LOOK_AGAIN_SECONDS = (15, 45, 90, 300, 600)  # for a send that got no answer
ON_THE_WIRE: list[str] = [Status.SENDING, Status.UNKNOWN]


def send(action_id: int) -> None:
    action = ClaimAction.objects.select_related("claim__account").filter(pk=action_id).first()
    if action is None:
        return
    if action.status == Status.SENDING:  # its worker died
        _doubt(action)
    elif action.status == Status.QUEUED and _begin(action):
        _post(action)


def give_up(failure: ProviderFailure, action_id: int) -> None:
    for action in ClaimAction.objects.filter(pk=action_id):
        _end(action, Status.FAILED, [Status.QUEUED], failure.detail or failure.code)
        _doubt(action)


def _begin(action: ClaimAction) -> bool:
    """Check it once more, and commit `sending` before anything leaves."""
    claim = action.claim
    if timezone.now() - action.created_at > SEND_WITHIN:
        error = _("It could not be sent in time, so it was dropped. Decide again.")
        _end(action, Status.FAILED, [Status.QUEUED], error)
        return False
    context = reading.read_signs(claim)
    outcomes.settle_by_signs(claim, context)
    if outcomes.is_covered(action):
        error = _("The earlier try arrived after all, so this one was not sent.")
        _end(action, Status.FAILED, [Status.QUEUED], error)
        return False
    try:
        actions.check_offered(claim, action.action, action.percentage, action.amount)
    except Refusal as refusal:
        _end(action, Status.FAILED, [Status.QUEUED], refusal.detail)
        return False
    signs = catalog.signs_of(action.action, action.message, context)
    queued = ClaimAction.objects.filter(pk=action.pk, status=Status.QUEUED)
    return bool(queued.update(status=Status.SENDING, signs_before=signs))


def _post(action: ClaimAction) -> None:
    claim = action.claim
    path = f"{reading.CLAIMS}/{claim.external_id}/{catalog.ENDPOINTS[action.action].path}"
    body = catalog.request_body(action.action, action.message, action.percentage)
    try:
        api.post(claim.account, path, json=body)
    except TemporaryFailure as failure:
        sending = ClaimAction.objects.filter(pk=action.pk, status=Status.SENDING)
        sending.update(status=Status.QUEUED, error=failure.detail)
        raise
    except UnknownOutcome:
        _doubt(action)
    except PermanentFailure as failure:
        _end(action, Status.FAILED, ON_THE_WIRE, failure.detail or failure.code)
    else:
        _end(action, Status.DONE, ON_THE_WIRE)


def _doubt(action: ClaimAction) -> None:
    """Each later reading of the claim tries to settle it."""
    with transaction.atomic():
        if _end(action, Status.UNKNOWN, [Status.SENDING]):
            for seconds in LOOK_AGAIN_SECONDS:
                reviews.queue_refresh(action.claim, seconds)


@transaction.atomic
def _end(action: ClaimAction, status: str, was: list[str], error: str = "") -> bool:
    if ended := outcomes.record(action, status, was=was, error=error):
        reviews.queue_refresh(action.claim)
    return ended
