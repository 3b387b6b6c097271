"""The availability switch, and the supervisor's live page."""

from typing import Any

from django.contrib.auth.signals import user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from core.models import User
from handoff.actions.team import availability
from handoff.guards import operator_view, supervisor_view
from handoff.team.board import board_for


@require_POST
@operator_view
def presence(request: HttpRequest, user: User) -> HttpResponse:
    """Every open page reports here. The switch adds the state that its operator chose."""
    available = availability.note_open_inbox(user)
    if "available" in request.POST:
        available = request.POST["available"] == "true"
        availability.set_available(user, available)
    return render(request, "team/switch.html", {"available": available})


@receiver(user_logged_out)
def withdraw_on_signing_out(user: User | None, **_signal: Any) -> None:
    """A signal, because the admin has a way out of its own."""
    if user:
        availability.withdraw(user)


@require_safe
@supervisor_view
def board(request: HttpRequest, user: User) -> HttpResponse:
    now = timezone.now()
    template = "team/tables.html" if "HX-Request" in request.headers else "team/board.html"
    return render(request, template, {"board": board_for(user, now), "now": now})


urlpatterns = [
    path("presence/", presence, name="presence"),
    path("team/", board, name="team"),
]
