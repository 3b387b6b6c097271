"""“Why this reply?”: the side sheet's content for htmx, and a page for anyone else."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from conversations.models import Message, Transition
from core.models import User
from handoff import access
from handoff.explanations import subjects
from handoff.explanations.subjects import Explanation
from handoff.guards import operator_view
from sac.models import Question


@require_safe
@operator_view
def message(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    by_bot = access.messages(user).filter(author=Message.Author.BOT).select_related("session")
    return _show(request, subjects.of_message(get_object_or_404(by_bot, pk=pk)))


@require_safe
@operator_view
def step(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    steps = access.within(Transition.objects.select_related("session"), user)
    return _show(request, subjects.of_step(get_object_or_404(steps, pk=pk)))


@require_safe
@operator_view
def draft(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    return _show(request, subjects.of_draft(get_object_or_404(access.drafts(user), pk=pk)))


@require_safe
@operator_view
def answer(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    answered = access.in_stores(Question.objects.filter(applied=True), user)
    return _show(request, subjects.of_answer(get_object_or_404(answered, pk=pk)))


@require_safe
@operator_view
def claim(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    return _show(request, subjects.of_claim(get_object_or_404(access.claims(user), pk=pk)))


def _show(request: HttpRequest, why: Explanation) -> HttpResponse:
    template = "body" if "HX-Request" in request.headers else "page"
    return render(request, f"explanations/{template}.html", {"why": why})
