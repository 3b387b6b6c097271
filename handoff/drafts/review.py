"""What the bot answered by itself, what people taught it, and what buyers keep asking."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from core import audit
from core.admin_base.stale import GuardedForm
from core.errors import Invalid
from core.models import User
from core.text import storable
from handoff import access
from handoff.drafts import editor
from handoff.guards import operator_view
from sac import learning
from sac.models import KeptAnswer, Question

PAGE_SIZE = 30
PATTERN_DAYS = 90


class KeptAnswerForm(GuardedForm):
    class Meta:
        model = KeptAnswer
        fields = ["question", "answer"]
        widgets = {"question": forms.Textarea({"rows": 2}), "answer": forms.Textarea({"rows": 6})}

    def clean_answer(self) -> str:
        answer: str = self.cleaned_data["answer"].replace("\r\n", "\n")
        try:
            learning.check_answer(answer)
        except Invalid as refusal:
            raise forms.ValidationError(refusal.detail) from None
        return answer


@require_safe
@operator_view
def automatic(request: HttpRequest, user: User) -> HttpResponse:
    questions = access.in_stores(Question.objects.filter(applied=True), user)
    questions = questions.order_by("-answered_at", "-pk")
    found = _page(request, questions, ["text", "answer", "item_title", "item_id"])
    return render(request, "drafts/automatic.html", found)


@require_safe
@operator_view
def kept(request: HttpRequest, user: User) -> HttpResponse:
    asked = Question.objects.filter(item_id=OuterRef("item_id")).order_by("-pk")
    answers = access.in_stores(KeptAnswer.objects.all(), user)
    answers = answers.annotate(item_title=Subquery(asked.values("item_title")[:1]))
    newest = answers.select_related("kept_by").order_by("-pk")
    found = _page(request, newest, ["question", "answer", "item_title", "item_id"])
    return render(request, "drafts/kept.html", found)


@require_http_methods(["GET", "HEAD", "POST"])
@operator_view
def edit_kept(request: HttpRequest, user: User, answer_id: int) -> HttpResponse:
    posted = request.POST if request.method == "POST" else None
    with transaction.atomic():
        kept = access.in_stores(KeptAnswer.objects.select_for_update(of=("self",)), user)
        answer = get_object_or_404(kept, pk=answer_id)
        form = KeptAnswerForm(posted, instance=answer)
        if not form.is_valid():
            context = editor.surroundings() | {"form": form, "answer": answer}
            return render(request, "drafts/kept_edit.html", context)
        form.save()
        audit.record("SAC_KEPT_ANSWER_CHANGED", actor=user, external_id=answer_id)
    messages.success(request, _("The answer was saved."))
    return redirect("drafts:kept")


@require_POST
@operator_view
def remove_kept(request: HttpRequest, user: User, answer_id: int) -> HttpResponse:
    with transaction.atomic():
        if access.in_stores(KeptAnswer.objects.filter(pk=answer_id), user).delete()[0]:
            audit.record("SAC_KEPT_ANSWER_REMOVED", actor=user, external_id=answer_id)
    messages.success(request, _("The answer was removed."))
    return redirect("drafts:kept")


@require_safe
@operator_view
def patterns(request: HttpRequest, user: User) -> HttpResponse:
    asked = access.in_stores(Question.objects.all(), user)
    found = {
        "listings": learning.recurring_patterns(days=PATTERN_DAYS, among=asked),
        "days": PATTERN_DAYS,
    }
    return render(request, "drafts/patterns.html", editor.surroundings() | found)


def _page(request: HttpRequest, rows: QuerySet[Any], searched: list[str]) -> dict[str, Any]:
    if words := storable(request.GET.get("q", "")).strip()[:200]:
        matches = [(f"{field}__icontains", words) for field in searched]
        rows = rows.filter(Q(*matches, _connector=Q.OR))
    page = Paginator(rows.select_related("account"), PAGE_SIZE).get_page(request.GET.get("page"))
    return editor.surroundings() | {"page": page, "words": words}
