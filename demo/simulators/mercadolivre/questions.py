"""Questions on listings, and the seller's answers."""

from django.http import HttpRequest, JsonResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone
from pydantic import BaseModel, Field

from demo.simulators.mercadolivre import notifications, store
from demo.simulators.mercadolivre.endpoints import Json, endpoint, error, page_of
from demo.simulators.mercadolivre.models import MAX_ANSWER, Inquiry


class Answer(BaseModel, extra="forbid"):
    question_id: int
    text: str = Field(max_length=MAX_ANSWER, pattern=r"\S")


@endpoint("GET")
def question(request: HttpRequest, pk: int) -> Json:
    return _shown(get_object_or_404(Inquiry, pk=pk))


@endpoint("GET")
def search(request: HttpRequest) -> Json:
    found = Inquiry.objects.order_by("-at" if request.GET.get("sort_types") == "DESC" else "at")
    if item_id := request.GET.get("item"):
        found = found.filter(item_id=item_id)
    shown = [_shown(inquiry) for inquiry in found]
    status = request.GET.get("status")
    rows, paging = page_of(request, [row for row in shown if status in (None, row["status"])])
    return {"total": paging["total"], "limit": paging["limit"], "questions": rows, "filters": {}}


@endpoint("POST")
def answer(request: HttpRequest) -> Json | JsonResponse:
    body = Answer.model_validate_json(request.body)
    inquiry = get_object_or_404(Inquiry, pk=body.question_id)
    unanswered = Inquiry.objects.filter(pk=inquiry.pk, answered_at=None)
    if not unanswered.update(answer=body.text, answered_at=timezone.now()):
        return error(400, "not_unanswered_question", f"Question {inquiry} is already answered.")
    notifications.about_question(inquiry.pk)  # the seller's own answers are announced too
    inquiry.refresh_from_db()
    return _shown(inquiry)


def _shown(inquiry: Inquiry) -> Json:
    reply = {"text": inquiry.answer, "status": "ACTIVE", "date_created": inquiry.answered_at}
    return {
        "id": inquiry.pk,
        "seller_id": store.SELLER_ID,
        "item_id": inquiry.item_id,
        "status": "ANSWERED" if inquiry.answered_at else "UNANSWERED",
        "text": inquiry.text,
        "date_created": inquiry.at,
        "deleted_from_listing": False,
        "hold": False,
        "answer": reply if inquiry.answered_at else None,
        "from": {"id": store.BUYER_ID},
    }
