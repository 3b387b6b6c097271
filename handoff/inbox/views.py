"""The inbox page, and the one request that keeps it current."""

from datetime import datetime
from hashlib import sha256
from typing import Any
from uuid import UUID

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.views.decorators.http import require_safe

from agents.profile import current_profile
from conversations.models import Session
from conversations.selectors import window_closes_at
from conversations.states import State
from core.models import User
from handoff.inbox import queues
from handoff.inbox.access import operator_view
from handoff.inbox.card import card_of
from handoff.inbox.forms import position
from handoff.inbox.thread import thread_of

WATCHED_SESSIONS = 20


@require_safe
@operator_view
def page(request: HttpRequest, user: User, session_id: UUID | None = None) -> HttpResponse:
    # No version: the first poll then brings whatever happened while this page was rendered.
    return render(request, "inbox/page.html", _context(request, user, session_id))


@require_safe
@operator_view
def live(request: HttpRequest, user: User, session_id: UUID | None = None) -> HttpResponse:
    version = _version(request)  # before reading, so that a change made meanwhile outdates it
    if request.GET.get("version") == version:
        return HttpResponse(status=204)
    context = _context(request, user, session_id)
    return render(request, "inbox/live.html", context | {"version": version})


def _version(request: HttpRequest) -> str:
    """Changes whenever the page would.

    Commits can land out of timestamp order, so the newest stamp alone would miss some. The
    minute is part of it because clocks and the 24-hour window move without any write.
    """
    newest = Session.objects.order_by("-updated_at", "pk").values_list("pk", "updated_at")
    minute = int(timezone.now().timestamp() // 60)
    login = request.META.get("CSRF_COOKIE")  # signing in again changes the page's token
    parts = (list(newest[:WATCHED_SESSIONS]), minute, position(request.GET), login)
    return sha256(repr(parts).encode()).hexdigest()[:16]


def _context(request: HttpRequest, user: User, session_id: UUID | None) -> dict[str, Any]:
    asked, now = position(request.GET), timezone.now()
    if session_id and "view" not in asked:
        queue = queues.home_of(session_id, user)
    else:
        queue = queues.QUEUES[asked.get("view", "waiting")]
    counts = queues.counts(user)
    context = {
        "section": "inbox",
        "guided": not settings.MODEL,
        "now": now,
        "counts": counts,
        "tabs": [(tab, counts.get(tab.key)) for tab in queues.QUEUES.values()],
        "listing": queues.listing(queue, user, asked.get("rows", queues.PAGE_ROWS)),
    }
    if session_id:
        context |= _conversation(session_id, user, asked.get("since"), now)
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
