"""The snooze dialog, and its commands."""

from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.utils import timezone
from django.views.decorators.http import require_safe

from agents.profile import current_profile
from conversations.sessions.selectors import window_closes_at
from core.models import User
from handoff import access
from handoff.actions import snoozing
from handoff.guards import conversation_gone, operator_view
from handoff.inbox.forms import MAX_ID, cleaned
from handoff.inbox.snooze_choices import choices
from handoff.inbox.views.commands import command


class SnoozeForm(forms.Form):
    until = forms.DateTimeField()  # in the company's time zone, unless it gives another
    last_seen_message_id = forms.IntegerField(required=False, min_value=0, max_value=MAX_ID)


@require_safe
@operator_view
def times(request: HttpRequest, user: User, session_id: UUID) -> HttpResponse:
    if not (session := access.sessions(user).filter(pk=session_id).first()):
        return conversation_gone()
    now, schedule = timezone.now(), current_profile().schedule_of(session.department_id)
    context = {"choices": choices(schedule, now), "closes_at": window_closes_at(session)}
    return render(request, "inbox/snooze_times.html", context | {"session": session, "now": now})


@command
def snooze(request: HttpRequest, user: User, session_id: UUID) -> None:
    snoozing.snooze(session_id, user=user, **cleaned(SnoozeForm(request.POST)))


@command
def unsnooze(request: HttpRequest, user: User, session_id: UUID) -> None:
    snoozing.snooze(session_id, user=user, until=None)


urlpatterns = [
    path("<uuid:session_id>/snooze/times/", times, name="snooze_times"),
    path("<uuid:session_id>/snooze/", snooze, name="snooze"),
    path("<uuid:session_id>/unsnooze/", unsnooze, name="unsnooze"),
]
