from uuid import UUID

from django.http import HttpRequest
from django.urls import path

from core.models import User
from handoff.inbox.commands import command
from handoff.sales import actions


@command
def register(request: HttpRequest, user: User, session_id: UUID) -> None:
    actions.validate_and_register(session_id, user=user)


@command
def retry(request: HttpRequest, user: User, session_id: UUID, target: str) -> None:
    actions.retry(session_id, user=user, target=target)


urlpatterns = [
    path("<uuid:session_id>/register/", register, name="register"),
    path("<uuid:session_id>/sales/<slug:target>/retry/", retry, name="retry_sales"),
]
