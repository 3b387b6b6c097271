"""Post-sale messages."""

import re

from django.db.models import Count
from django.http import HttpRequest, JsonResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone
from pydantic import BaseModel, Field

from demo.simulators.mercadolivre import notifications
from demo.simulators.mercadolivre.endpoints import Json, endpoint, error, page_of
from demo.simulators.mercadolivre.models import (
    MAX_BUYER_MESSAGE,
    MAX_SELLER_MESSAGE,
    Note,
    Purchase,
)
from demo.simulators.mercadolivre.store import BUYER_ID, SELLER_ID

# Latin-1 without its control characters, and the blocks that hold emoji.
SUPPORTED = re.compile(r"[\n\t -~\xa0-\xff\u200d\u2300-\u2bff\ufe0f\U0001f000-\U0001faff]+")


class Party(BaseModel):
    user_id: int


class Send(BaseModel):
    sender: Party = Field(alias="from")
    to: Party
    text: str = Field(pattern=r"\S")


def blocked_by(purchase: Purchase) -> str | None:
    claim = purchase.claim
    if claim and claim.refunded_percentage == 100:
        return "blocked_by_refund"
    return "blocked_by_mediation" if claim and claim.is_open and claim.in_dispute else None


@endpoint("GET", "POST")
def thread(request: HttpRequest, pk: int) -> Json | JsonResponse:
    purchase = get_object_or_404(Purchase, pk=pk)
    if request.method == "POST":
        return _send(purchase, Send.model_validate_json(request.body))
    notes, blocked = purchase.notes.filter(in_claim=False), blocked_by(purchase)
    if request.GET.get("mark_as_read") != "false":
        notes.filter(from_seller=False, read_at=None).update(read_at=timezone.now())
    rows, paging = page_of(request, [_shown(note) for note in notes.reverse()])
    return {
        "paging": paging,
        "seller_max_message_length": MAX_SELLER_MESSAGE,
        "buyer_max_message_length": MAX_BUYER_MESSAGE,
        "conversation_status": {
            "path": _path(pk),
            "status": "blocked" if blocked else "active",
            "substatus": blocked,
        },
        "messages": rows,
    }


@endpoint("GET")
def message(request: HttpRequest, pk: str) -> Json:
    note = get_object_or_404(Note, pk=pk, in_claim=False)
    return {"messages": [_shown(note)], "conversation_status": None}


@endpoint("GET")
def unread(request: HttpRequest) -> Json | JsonResponse:
    if request.GET.get("role") != "seller":
        return error(400, "bad_request", "role is required")
    notes = Note.objects.filter(in_claim=False, from_seller=False, read_at=None)
    counts = notes.order_by().values_list("purchase").annotate(Count("id"))
    results = [{"resource": _path(pk), "count": count} for pk, count in counts]
    return {"user_id": SELLER_ID, "results": results}


def _send(purchase: Purchase, send: Send) -> JsonResponse:
    from_buyer = purchase.notes.filter(in_claim=False, from_seller=False)
    if blocked_by(purchase) or not from_buyer.exists():
        reason = "blocked_conversation_send_message_forbidden"
        refusal = {"status_code": 403, "code": "forbidden", "message": reason}
        return JsonResponse(refusal, status=403)
    if (send.sender.user_id, send.to.user_id) != (SELLER_ID, BUYER_ID):
        return error(400, "bad_request", "Invalid 'to' user id")
    if len(send.text) > MAX_SELLER_MESSAGE:
        return error(400, "bad_request", "The message content is too long")
    if not SUPPORTED.fullmatch(send.text):
        return error(400, "bad_request", "The text has character/s that is/are not supported.")
    note = Note.objects.create(purchase=purchase, from_seller=True, text=send.text)
    from_buyer.filter(read_at=None).update(read_at=note.at)
    notifications.about_message(note.pk)
    return JsonResponse(_shown(note), status=201)


def _path(order_id: int) -> str:
    return f"/packs/{order_id}/sellers/{SELLER_ID}"


def _shown(note: Note) -> Json:
    sender, receiver = (SELLER_ID, BUYER_ID) if note.from_seller else (BUYER_ID, SELLER_ID)
    return {
        "id": note.pk,
        "from": {"user_id": sender},
        "to": {"user_id": receiver},
        "status": "available",
        "text": note.text,
        "message_date": {"created": note.at, "received": note.at, "read": note.read_at},
        "message_moderation": {"status": "clean", "reason": None},
        "message_attachments": None,
        "message_resources": [
            {"id": str(note.purchase.pk), "name": "packs"},
            {"id": str(SELLER_ID), "name": "sellers"},
        ],
    }
