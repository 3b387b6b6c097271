"""The composer's routes. A note has a route of its own, so no flag can turn it into a reply."""

from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.http import require_POST, require_safe

from conversations.models import Session
from core.models import User
from handoff import canned, notes, replying, suggestions
from handoff.inbox.access import conversation_gone, operator_view
from handoff.inbox.commands import command
from handoff.inbox.forms import MAX_ID, ReplyForm, cleaned


class SendForm(ReplyForm):
    sign = forms.BooleanField(required=False)
    last_seen_message_id = forms.IntegerField(required=False, min_value=0, max_value=MAX_ID)


@require_POST
@operator_view
def send(request: HttpRequest, user: User, session_id: UUID) -> HttpResponse:
    fields, warned = cleaned(SendForm(request.POST)), request.POST.getlist("warned")
    headers = {"HX-Trigger": "refresh"}
    try:
        replying.send_reply(session_id, user=user, warned=warned, **fields)
    except Session.DoesNotExist:
        return conversation_gone()
    except replying.SecondLook as warning:  # no failure: the box shows it and keeps the text
        return JsonResponse({"warning": warning.code, "text": warning.detail}, headers=headers)
    return HttpResponse(status=204, headers=headers)


@command
def note(request: HttpRequest, user: User, session_id: UUID) -> None:
    notes.add_note(session_id, user=user, **cleaned(ReplyForm(request.POST)))


@command
def signing(request: HttpRequest, user: User) -> None:
    replying.remember_signing(user, sign="sign" in request.POST)


@require_safe
@operator_view
def canned_replies(request: HttpRequest, user: User, session_id: UUID) -> HttpResponse:
    if not (session := Session.objects.select_related("contact").filter(pk=session_id).first()):
        return conversation_gone()
    return render(request, "inbox/canned.html", {"replies": canned.replies_for(session, user)})


@require_POST
@operator_view
def suggest(request: HttpRequest, user: User, session_id: UUID) -> HttpResponse:
    try:
        text, warning = suggestions.suggest_reply(session_id)
    except Session.DoesNotExist:
        return conversation_gone()
    return JsonResponse({"text": text} | ({"warning": warning} if warning else {}))


urlpatterns = [
    path("<uuid:session_id>/send/", send, name="send"),
    path("<uuid:session_id>/notes/", note, name="note"),
    path("<uuid:session_id>/canned/", canned_replies, name="canned"),
    path("<uuid:session_id>/suggestion/", suggest, name="suggest"),
    path("signing/", signing, name="signing"),
]
