"""The card's buttons: correcting a registration, sending it to sales systems, and opting out."""

from uuid import UUID

from django.http import HttpRequest
from django.urls import path

from core.models import User
from handoff.actions import opting_out
from handoff.actions.corrections import correct_field
from handoff.inbox.views.commands import command
from handoff.sales import actions


@command
def correct(request: HttpRequest, user: User, session_id: UUID) -> None:
    key, value = request.POST.get("key", ""), request.POST.get("value", "")
    seen = request.POST.get("last_seen_value")
    correct_field(session_id, user=user, key=key, value=value, last_seen_value=seen)


@command
def register(request: HttpRequest, user: User, session_id: UUID) -> None:
    actions.validate_and_register(session_id, user=user)


@command
def retry(request: HttpRequest, user: User, session_id: UUID, target: str) -> None:
    actions.retry(session_id, user=user, target=target)


@command
def opt_out(request: HttpRequest, user: User, session_id: UUID) -> None:
    opting_out.mark(session_id, user=user)


@command
def opt_in(request: HttpRequest, user: User, session_id: UUID) -> None:
    opting_out.lift(session_id, user=user, seen=request.POST.get("seen", ""))


urlpatterns = [
    path("<uuid:session_id>/opt-out/", opt_out, name="opt_out"),
    path("<uuid:session_id>/opt-in/", opt_in, name="opt_in"),
    path("<uuid:session_id>/correct/", correct, name="correct"),
    path("<uuid:session_id>/register/", register, name="register"),
    path("<uuid:session_id>/sales/<slug:target>/retry/", retry, name="retry_sales"),
]
