"""A draft's page in the inbox, and the two requests that keep any editor current."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from core.errors import Invalid, Refusal
from core.models import User
from handoff import access
from handoff.drafts import commands, editor
from handoff.guards import operator_view
from handoff.inbox import polling, queues
from handoff.inbox.pane import pane, place
from sac.drafts import actions
from sac.models import Draft


@require_safe
@operator_view
def index(request: HttpRequest, user: User) -> HttpResponse:
    return render(request, "drafts/page.html", _frame(request, user, queues.DRAFTS))


@require_http_methods(["GET", "HEAD", "POST"])
@operator_view
def page(request: HttpRequest, user: User, draft_id: int) -> HttpResponse:
    draft, refusal = _find(draft_id, user), None
    if request.method == "POST":
        try:
            following = commands.decide(request, user, draft_id)
        except Refusal as error:
            draft, refusal = _find(draft_id, user), error
        else:
            return redirect(_onward(request, following))
    context = _frame(request, user) | editor.opened(draft, user, commands.typed_text(request.POST))
    status = refusal.status if refusal else 200
    return render(request, "drafts/page.html", context | {"refusal": refusal}, status=status)


@require_safe
@operator_view
def live(request: HttpRequest, user: User, draft_id: int | None = None) -> HttpResponse:
    """The inbox asks for so many `rows` of the list; the admin, which has no list, for none."""
    version = polling.version(request, user)
    if request.GET.get("version") == version:
        return HttpResponse(status=204)
    context = _frame(request, user) if "rows" in request.GET else editor.surroundings()
    if draft_id is not None:
        context |= editor.standing(_find(draft_id, user), user, request.GET.get("seen", ""))
    return render(request, "drafts/live.html", context | {"version": version})


@require_POST
@operator_view
def save(request: HttpRequest, user: User, draft_id: int) -> HttpResponse:
    draft, text, unsaved = _find(draft_id, user), commands.typed_text(request.POST), ""
    if text is None:
        raise Invalid("invalid", _("This field is required."))
    try:
        draft = actions.edit(draft_id, user=user, text=text)
    except Refusal as refusal:
        unsaved = refusal.detail
    context = {"draft": draft, "saved": not unsaved, "unsaved": unsaved}
    return render(request, "drafts/saved.html", context | editor.checked(draft, user, text))


def _find(draft_id: int, user: User) -> Draft:
    drafts = access.drafts(user).select_related("account", "decided_by")
    return get_object_or_404(drafts, pk=draft_id)


def _frame(
    request: HttpRequest, user: User, default: queues.Queue = queues.TO_DO
) -> dict[str, Any]:
    return editor.surroundings() | pane(request, user, default)


def _onward(request: HttpRequest, draft_id: int | None) -> str:
    """The next draft or, after the last, the list that the operator came from."""
    query = place(request.GET)
    if draft_id:
        path = reverse("drafts:draft", args=[draft_id])
    else:
        path = reverse("inbox:index" if query else "drafts:list")
    return f"{path}?{query}" if query else path
