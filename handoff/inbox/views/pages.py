"""The inbox page, and the one request that keeps it current."""

from datetime import datetime
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from agents.models import Document
from agents.profile import current_profile
from conversations.sessions.selectors import window_closes_at
from conversations.states import State
from core import disk
from core.models import User
from handoff import access, mentions
from handoff.actions import cancelling, caveats
from handoff.guards import operator_view
from handoff.inbox import polling, queues, reading
from handoff.inbox.card import card_of
from handoff.inbox.forms import position
from handoff.inbox.pane import pane
from handoff.inbox.thread import thread_of
from handoff.quoting.stored import has_prices


@require_safe
@operator_view
def page(request: HttpRequest, user: User, session_id: UUID | None = None) -> HttpResponse:
    # No version: the first poll then brings whatever happened while this page was rendered.
    context = _context(request, user, session_id)
    return render(request, "inbox/page.html", context | {"has_reference": _has_reference()})


@require_safe
@operator_view
def live(request: HttpRequest, user: User, session_id: UUID | None = None) -> HttpResponse:
    version = polling.version(request, user)
    if request.GET.get("version") == version:
        return HttpResponse(status=204)
    if session_id and request.GET.get("visible"):
        with disk.if_there_is_room():  # first, so that this answer holds all that was marked
            reading.mark_read(session_id, user)
            mentions.mark_seen(session_id, user)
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


def _has_reference() -> bool:
    documents = Document.objects.filter(status=Document.Status.READY)
    return has_prices(current_profile()) or documents.exists()


def _context(request: HttpRequest, user: User, session_id: UUID | None) -> dict[str, Any]:
    asked = position(request.GET)
    unplaced = session_id and "view" not in asked
    context = pane(request, user, queues.home_of(session_id, user) if unplaced else queues.TO_DO)
    if session_id:
        context |= _conversation(session_id, user, asked.get("since"), context["now"])
    return context


def _conversation(session_id: UUID, user: User, since: int | None, now: datetime) -> dict[str, Any]:
    sessions = access.sessions(user).select_related("contact", "operator", "number", "department")
    session = get_object_or_404(sessions, pk=session_id)
    closes_at = window_closes_at(session)
    return {
        "session": session,
        "thread": thread_of(session, since, user),
        "card": card_of(session, current_profile(), user),
        "is_mine": session.state == State.HUMAN and session.operator_id == user.pk,
        "can_take": session.is_active and session.state != State.HUMAN,
        "can_cancel": cancelling.may_cancel(session, user),
        "close_caveats": caveats.caveats(session),
        "force_caveats": caveats.caveats(session, by_force=True) if user.is_superuser else [],
        "window_closes_at": closes_at,
        "window_closed": closes_at is not None and closes_at <= now,
    }
