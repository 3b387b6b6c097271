"""What the seller may do about a claim."""

from typing import Literal

from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from pydantic import BaseModel, Field

from demo.simulators import mishaps
from demo.simulators.mercadolivre import buyer, claims, notifications
from demo.simulators.mercadolivre.endpoints import endpoint, error
from demo.simulators.mercadolivre.models import Complaint, Note
from demo.simulators.mishaps import Kind, Provider


class Message(BaseModel):
    receiver_role: Literal["complainant", "mediator"]
    message: str = Field(pattern=r"\S")


class Offer(BaseModel):
    percentage: int = 50


@endpoint("POST")
@transaction.atomic
def send_message(request: HttpRequest, pk: int) -> HttpResponse:
    claim, body = get_object_or_404(Complaint, pk=pk), Message.model_validate_json(request.body)
    outcome = _act(claim, f"send_message_to_{body.receiver_role}")
    if outcome.status_code != 200:
        return outcome
    Note.objects.create(
        purchase=claim.purchase,
        in_claim=True,
        from_seller=True,
        to_mediator=body.receiver_role == "mediator",
        text=body.message,
    )
    return HttpResponse(status=201)


@endpoint("POST")
@transaction.atomic
def partial_refund(request: HttpRequest, pk: int) -> JsonResponse:
    claim = get_object_or_404(Complaint, pk=pk)
    percentage = Offer.model_validate_json(request.body or "{}").percentage
    if percentage not in claims.PERCENTAGES:
        return error(400, "bad_request", "The percentage is not one of the offers")
    if percentage < claims.LEAST_PERCENTAGE:
        return error(422, "unprocessable_entity", "The percentage is below the minimum")
    outcome = _act(claim, "allow_partial_refund", offered_percentage=percentage)
    if outcome.status_code == 200 and mishaps.take(Provider.MERCADO_LIVRE, Kind.DECLINE):
        buyer.answer_offer(claim, accept=False)
    return outcome


@endpoint("POST")
@transaction.atomic
def decide(request: HttpRequest, pk: int, action: str, **changes: int) -> JsonResponse:
    """The actions that take no body; each one's route says what it changes."""
    return _act(get_object_or_404(Complaint, pk=pk), action, **changes)


def _act(claim: Complaint, action: str, **changes: int) -> JsonResponse:
    if action not in claims.available_actions(claim):
        return error(400, "bad_request", f"Action {action} not available for player")
    for field, value in changes.items():
        setattr(claim, field, value)
    claim.save()
    notifications.about_claim(claim.pk)
    return JsonResponse(claims.shown(claim))
