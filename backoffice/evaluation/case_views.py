from collections.abc import Mapping
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from backoffice.evaluation import cases
from backoffice.evaluation.anonymising import case_from_session
from backoffice.evaluation.forms import CaseForm, SavedConversationForm
from backoffice.models import Case
from core.errors import Conflict
from core.models import User
from handoff import access
from handoff.guards import supervisor_view


@supervisor_view
def new(request: HttpRequest, user: User) -> HttpResponse:
    return _edit(request, user, CaseForm, Case(), {})


@supervisor_view
def edit(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    case = get_object_or_404(Case, pk=pk)
    return _edit(request, user, CaseForm, case, cases.spec_of(case).plain())


@supervisor_view
def from_conversation(request: HttpRequest, user: User, session_id: UUID) -> HttpResponse:
    session = get_object_or_404(access.sessions(user), pk=session_id)
    shown = case_from_session(session)
    if not shown["messages"]:
        messages.error(request, _("The bot answered nothing here, so there is nothing to replay."))
        return redirect("inbox:conversation", session_id)
    return _edit(request, user, SavedConversationForm, Case(customer=session.contact), shown)


@require_POST
@supervisor_view
def set_active(request: HttpRequest, user: User, pk: int, active: bool) -> HttpResponse:
    cases.set_active(get_object_or_404(Case, pk=pk), active, user)
    return redirect("evaluation:index")


@require_POST
@supervisor_view
def delete(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    cases.delete_case(get_object_or_404(Case, pk=pk), user)
    messages.success(request, _("The case was deleted."))
    return redirect("evaluation:index")


def _edit(
    request: HttpRequest, user: User, kind: type[CaseForm], case: Case, shown: Mapping[str, Any]
) -> HttpResponse:
    form = kind(request.POST if request.method == "POST" else None, case, shown)
    if form.is_valid():
        try:
            cases.save_case(case, form.spec, user, seen=form.cleaned_data["seen"])
        except Conflict as conflict:
            form.add_error(None, conflict.detail)
            warned = request.POST.copy()
            warned["seen"] = form.initial["seen"]
            form.data = warned
        else:
            messages.success(request, _("The case was saved."))
            return redirect("evaluation:index")
    context = {"section": "studio", "form": form, "case": case}
    return render(request, "evaluation/case.html", context, status=400 if form.errors else 200)
