"""Colleagues in a conversation: notes, mentions, and who else is looking.

A note has a route of its own, so no flag can turn it into a reply.
"""

import json
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from conversations.models import Session
from core.models import User
from handoff import access, mentions
from handoff.actions import notes
from handoff.guards import conversation_gone, operator_view
from handoff.inbox import looks
from handoff.inbox.forms import ReplyForm, cleaned


@require_POST
@operator_view
def note(request: HttpRequest, user: User, session_id: UUID) -> HttpResponse:
    try:
        saved = notes.add_note(session_id, user=user, **cleaned(ReplyForm(request.POST)))
    except Session.DoesNotExist:
        return conversation_gone()
    events = "refresh"
    if names := ", ".join(map(str, mentions.left_out(saved))):
        text = _("Note saved. Not notified, for lack of access to this conversation: %(names)s.")
        events = json.dumps({"refresh": {}, "mentions:left-out": text % {"names": names}})
    return HttpResponse(status=204, headers={"HX-Trigger": events})


@require_safe
@operator_view
def mentionable(request: HttpRequest, user: User, session_id: UUID) -> HttpResponse:
    if not access.sessions(user).filter(pk=session_id).exists():
        return conversation_gone()
    team = User.objects.filter(is_active=True).exclude(pk=user.pk).order_by("username")
    return render(request, "inbox/mentionable.html", {"team": team})


@require_POST
@operator_view
def looking(request: HttpRequest, user: User, session_id: UUID) -> HttpResponse:
    if not access.sessions(user).filter(pk=session_id).exists():
        return conversation_gone()
    if "away" in request.POST:
        looks.look_away(session_id, user)
        return HttpResponse(status=204)
    others = looks.look(session_id, user, timezone.now())
    return render(request, "inbox/onlookers.html", {"others": others})


urlpatterns = [
    path("<uuid:session_id>/notes/", note, name="note"),
    path("<uuid:session_id>/mentionable/", mentionable, name="mentionable"),
    path("<uuid:session_id>/looking/", looking, name="looking"),
]
