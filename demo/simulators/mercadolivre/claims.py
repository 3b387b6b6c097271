"""Claims, as the seller reads them."""

from datetime import datetime, timedelta

from django.http import Http404, HttpRequest, JsonResponse
from django.shortcuts import get_object_or_404

from demo.simulators.mercadolivre.endpoints import Json, endpoint, error, page_of
from demo.simulators.mercadolivre.models import Complaint, Note
from demo.simulators.mercadolivre.store import BUYER_ID, SELLER_ID

PERCENTAGES = (10, 20, 30, 40, 50)
LEAST_PERCENTAGE = 20
REPLY = "send_message_to_complainant"


def available_actions(claim: Complaint) -> list[str]:
    if not claim.is_open:
        return []
    if claim.in_dispute:
        return ["send_message_to_mediator", "refund"]
    actions = [REPLY, "refund", "open_dispute"]
    if claim.reason == Complaint.Reason.DEFECTIVE and not claim.return_allowed:
        actions += ["allow_return"] + ([] if claim.offered_percentage else ["allow_partial_refund"])
    return actions


@endpoint("GET")
def claim(request: HttpRequest, pk: int) -> Json:
    return shown(get_object_or_404(Complaint, pk=pk))


@endpoint("GET")
def search(request: HttpRequest) -> Json | JsonResponse:
    if not {"players.user_id", "players.role"} <= request.GET.keys():
        return error(400, "bad_request", "players.user_id and players.role are required")
    claims, status = map(shown, Complaint.objects.all()), request.GET.get("status")
    rows, paging = page_of(request, [row for row in claims if status in (None, row["status"])])
    return {"paging": paging, "data": rows}


@endpoint("GET")
def detail(request: HttpRequest, pk: int) -> Json:
    claim = get_object_or_404(Complaint, pk=pk)
    due = _due(claim)
    return {
        "due_date": due,
        "action_responsible": "mediator" if claim.in_dispute else "seller" if due else "buyer",
        "title": "O comprador aguarda a sua resposta" if due else "Nada a fazer por enquanto",
        "description": "Resolva a reclamação no prazo para não afetar a sua reputação.",
        "problem": Complaint.Reason(claim.reason).label,
    }


@endpoint("GET")
def reason(request: HttpRequest, code: str) -> Json:
    if code not in Complaint.Reason.values:
        raise Http404
    found = Complaint.Reason(code)
    return {"id": code, "name": found.name.lower(), "detail": found.label}


@endpoint("GET")
def reputation(request: HttpRequest, pk: int) -> Json:
    due = _due(get_object_or_404(Complaint, pk=pk))
    effect = "affected" if due else "not_affected"
    return {"affects_reputation": effect, "has_incentive": bool(due), "due_date": due}


@endpoint("GET")
def messages(request: HttpRequest, pk: int) -> list[Json]:
    notes = get_object_or_404(Complaint, pk=pk).purchase.notes.filter(in_claim=True)
    return [_message(note) for note in notes.reverse()]


@endpoint("GET")
def expected_resolutions(request: HttpRequest, pk: int) -> list[Json]:
    claim = get_object_or_404(Complaint, pk=pk)
    wish = "return_product" if claim.reason == Complaint.Reason.DEFECTIVE else "refund"
    in_part = 0 < claim.refunded_percentage < 100
    if claim.return_allowed or (wish == "refund" and not claim.is_open):
        status = "accepted"
    else:  # an offer or a refund turns a return down
        status = "pending" if claim.is_open and not claim.offered_percentage else "rejected"
    rows = [("complainant", wish, status)]
    rows += [("respondent", "partial_refund", "rejected")] * claim.declined_offers
    if claim.offered_percentage or in_part:
        rows.append(("respondent", "partial_refund", "accepted" if in_part else "pending"))
    return [
        {"player_role": role, "expected_resolution": resolution, "status": status}
        for role, resolution, status in rows
    ]


@endpoint("GET")
def offers(request: HttpRequest, pk: int) -> Json:
    claim = get_object_or_404(Complaint, pk=pk)
    choices = [{"amount": float(claim.share(p)), "percentage": p} for p in PERCENTAGES]
    least = [{"percentage": LEAST_PERCENTAGE, "type": "minimum"}]
    return {"currency_id": "BRL", "available_offers": choices, "restrictions": least}


def shown(claim: Complaint) -> Json:
    due = _due(claim)
    actions = [
        {"action": name, "mandatory": bool(due) and name == REPLY}
        | {"due_date": due if name == REPLY else None}
        for name in available_actions(claim)
    ]
    buyer = {"role": "complainant", "type": "buyer", "user_id": BUYER_ID}
    seller = {"role": "respondent", "type": "seller", "user_id": SELLER_ID}
    how = "payment_refunded" if claim.refunded_percentage == 100 else "partial_refunded"
    resolution = {"reason": how, "benefited": ["complainant"]}
    return {
        "id": claim.pk,
        "resource": "order",
        "resource_id": claim.purchase.pk,
        "status": "opened" if claim.is_open else "closed",
        "type": "mediations",
        "stage": "dispute" if claim.in_dispute else "claim",
        "reason_id": claim.reason,
        "resolution": None if claim.is_open else resolution,
        "site_id": "MLB",
        "players": [buyer | {"available_actions": []}, seller | {"available_actions": actions}],
        "date_created": claim.at,
        "last_updated": claim.updated_at,
    }


def _due(claim: Complaint) -> datetime | None:
    """The seller has two days whenever the buyer spoke last."""
    last = claim.purchase.notes.filter(in_claim=True).last()
    moved = claim.in_dispute or claim.return_allowed or claim.offered_percentage
    if not claim.is_open or moved or last is None or last.from_seller:
        return None
    spoke_at: datetime = last.at
    return spoke_at + timedelta(days=2)


def _message(note: Note) -> Json:
    to_whom = "mediator" if note.to_mediator else "complainant"
    return {
        "sender_role": "respondent" if note.from_seller else "complainant",
        "receiver_role": to_whom if note.from_seller else "respondent",
        "message": note.text,
        "date_created": note.at,
        "attachments": [],
        "status": "available",
        "hash": note.pk,
    }
