from uuid import UUID

from django.http import HttpRequest
from django.urls import path

from core.models import User
from handoff.corrections import correct_field
from handoff.inbox.commands import command


@command
def correct(request: HttpRequest, user: User, session_id: UUID) -> None:
    key, value = request.POST.get("key", ""), request.POST.get("value", "")
    correct_field(session_id, user=user, key=key, value=value)


urlpatterns = [path("<uuid:session_id>/correct/", correct, name="correct")]
