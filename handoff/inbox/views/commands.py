"""The inbox's buttons. Each calls one action and tells the page to poll at once."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from conversations.models import Message, Session
from core.models import User
from handoff.actions import cancelling, closing, ownership, replying
from handoff.guards import View, conversation_gone, operator_view
from handoff.inbox.forms import CloseForm, ForceCloseForm, cleaned


def command(act: Callable[..., None]) -> View:
    @wraps(act)
    def view(request: HttpRequest, user: User, **arguments: Any) -> HttpResponse:
        try:
            act(request, user, **arguments)
        except (Session.DoesNotExist, Message.DoesNotExist):
            return conversation_gone()
        return HttpResponse(status=204, headers={"HX-Trigger": "refresh"})

    return require_POST(operator_view(view))


@command
def take(request: HttpRequest, user: User, session_id: UUID) -> None:
    ownership.take_over(session_id, user=user)


@command
def close(request: HttpRequest, user: User, session_id: UUID) -> None:
    closing.close(session_id, user=user, **cleaned(CloseForm(request.POST)))


@command
def force_close(request: HttpRequest, user: User, session_id: UUID) -> None:
    closing.force_close(session_id, user=user, **cleaned(ForceCloseForm(request.POST)))


@command
def resend(request: HttpRequest, user: User, message_id: int) -> None:
    replying.resend(message_id, user=user)


@command
def cancel(request: HttpRequest, user: User, message_id: int) -> None:
    cancelling.cancel_send(message_id, user=user)


@command
def dismiss(request: HttpRequest, user: User, message_id: int) -> None:
    replying.dismiss_problem(message_id, user=user)
