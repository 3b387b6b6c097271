"""The inbox page, and the one request that keeps it current."""

from datetime import datetime
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from agents.profile import current_profile
from conversations.models import Session
from conversations.selectors import window_closes_at
from conversations.states import State
from core.models import User
from handoff.inbox import polling, queues, reading
from handoff.inbox.access import operator_view
from handoff.inbox.card import card_of
from handoff.inbox.forms import position
from handoff.inbox.pane import pane
from handoff.inbox.thread import thread_of


@require_safe
@operator_view
def page(request: HttpRequest, user: User, session_id: UUID | None = None) -> HttpResponse:
    # No version: the first poll then brings whatever happened while this page was rendered.
    return render(request, "inbox/page.html", _context(request, user, session_id))


@require_safe
@operator_view
def live(request: HttpRequest, user: User, session_id: UUID | None = None) -> HttpResponse:
    version = polling.version(request, user)
    if request.GET.get("version") == version:
        return HttpResponse(status=204)
    if session_id and request.GET.get("visible"):
        reading.mark_read(session_id, user)  # first, so that this answer holds all that was marked
    context = _context(request, user, session_id)
    return render(request, "inbox/live.html", context | {"version": version})


@require_safe
@operator_view
def rail(request: HttpRequest, user: User) -> HttpResponse:
    """The poll of pages that have no list."""
    version = polling.version(request, user)
    if request.GET.get("version") == version:
        return HttpResponse(status=204)
    context = {"version": version, "section": request.GET.get("section")}
    return render(request, "inbox/rail_live.html", context)


def _context(request: HttpRequest, user: User, session_id: UUID | None) -> dict[str, Any]:
    asked = position(request.GET)
    unplaced = session_id and "view" not in asked
    context = pane(request, user, queues.home_of(session_id, user) if unplaced else queues.TO_DO)
    if session_id:
        context |= _conversation(session_id, user, asked.get("since"), context["now"])
    return context


def _conversation(session_id: UUID, user: User, since: int | None, now: datetime) -> dict[str, Any]:
    sessions = Session.objects.select_related("contact", "operator", "number")
    session = get_object_or_404(sessions, pk=session_id)
    closes_at = window_closes_at(session)
    return {
        "session": session,
        "thread": thread_of(session, since),
        "card": card_of(session, current_profile()),
        "is_mine": session.state == State.HUMAN and session.operator_id == user.pk,
        "can_take": session.is_active and session.state != State.HUMAN,
        "window_closes_at": closes_at,
        "window_closed": closes_at is not None and closes_at <= now,
    }
