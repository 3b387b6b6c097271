"""The composer's routes for the 24-hour window: the countdown, and templates once it has closed."""

from uuid import UUID, uuid4

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import path
from django.utils import timezone
from django.views.decorators.http import require_safe

from conversations.models import Session
from conversations.selectors import window_closes_at
from conversations.templating import SUGGESTED_FOLLOW_UP, approved_templates
from conversations.templating.filling import layout_of
from core.models import User
from handoff import actions
from handoff.inbox.access import operator_view
from handoff.inbox.commands import command
from handoff.inbox.forms import cleaned


class TemplateForm(forms.Form):
    name = forms.CharField(max_length=512)
    language = forms.CharField(max_length=16)
    idempotency_key = forms.CharField(max_length=200, required=False)


@require_safe
@operator_view
def countdown(request: HttpRequest, user: User, session_id: UUID) -> HttpResponse:
    session = _session(session_id)
    context = {"session": session, "window_closes_at": window_closes_at(session)}
    return render(request, "inbox/countdown.html", context | {"now": timezone.now()})


@require_safe
@operator_view
def picker(request: HttpRequest, user: User, session_id: UUID) -> HttpResponse:
    session = _session(session_id)
    layouts = [layout_of(template) for template in approved_templates(session.number)]
    context = {
        "session": session,
        "usable": [layout for layout in layouts if not layout.unavailable],
        "unusable": [layout for layout in layouts if layout.unavailable],
        "suggested": SUGGESTED_FOLLOW_UP,
        "idempotency_key": uuid4(),
    }
    return render(request, "inbox/template_picker.html", context)


@command
def send_template(request: HttpRequest, user: User, session_id: UUID) -> None:
    values = {key: str(value) for key, value in request.POST.items() if "." in key}
    fields = cleaned(TemplateForm(request.POST))
    actions.reply_with_template(session_id, user=user, values=values, **fields)


def _session(session_id: UUID) -> Session:
    return get_object_or_404(Session.objects.select_related("number"), pk=session_id)


urlpatterns = [
    path("<uuid:session_id>/countdown/", countdown, name="countdown"),
    path("<uuid:session_id>/templates/", picker, name="templates"),
    path("<uuid:session_id>/template/", send_template, name="send_template"),
]
