"""The buttons of a conversation's admin page. Each is a POST to `handoff.actions`."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from conversations.models import Session
from core.errors import Conflict, Invalid, Refusal
from core.models import User
from core.text import storable
from handoff import access
from handoff.actions import caveats, closing, ownership, replying
from handoff.guards import user_of


class ActionForm(forms.Form):
    text = forms.CharField(required=False)
    reason = forms.CharField(required=False, max_length=1000)
    idempotency_key = forms.CharField(required=False, max_length=200)
    last_seen_message_id = forms.IntegerField(required=False, min_value=0, max_value=2**63 - 1)


def unsent_text(request: HttpRequest, session_id: UUID) -> str:
    """A refused reply, handed back once so that nobody types it twice."""
    return str(request.session.pop(f"unsent:{session_id}", ""))


@require_POST
def act(request: HttpRequest, session_id: UUID, action: str) -> HttpResponse:
    try:
        messages.success(request, _perform(action, session_id, user_of(request), request))
    except Session.DoesNotExist:
        raise Http404 from None
    except Refusal as refusal:
        messages.error(request, refusal.detail)
        if text := request.POST.get("text"):
            request.session[f"unsent:{session_id}"] = storable(text)
    return redirect("admin:conversations_session_change", session_id)


@contextmanager
def _warned(request: HttpRequest, session_id: UUID, *, by_force: bool) -> Iterator[None]:
    """Undoes a closing whose page did not show all that there is to know by now."""
    seen = request.POST.getlist("seen_caveats")
    with transaction.atomic():
        found = caveats.caveats(
            access.lock_session(session_id, user_of(request)), by_force=by_force
        )
        yield  # its own refusals come first
        if news := [caveat.detail for caveat in found if caveat.code not in seen]:
            advice = _("The conversation was not closed. Check it, then close it again.")
            raise Conflict("unseen_caveat", " ".join([*news, advice]))


def _perform(action: str, session_id: UUID, user: User, request: HttpRequest) -> str:
    form = ActionForm(request.POST)
    if not form.is_valid():
        raise Invalid(
            "invalid", " ".join(str(e) for errors in form.errors.values() for e in errors)
        )
    given = form.cleaned_data
    match action:
        case "take-over":
            ownership.take_over(session_id, user=user)
            return _("The conversation is yours.")
        case "reply":
            text = given["text"].replace("\r\n", "\n")
            replying.reply(
                session_id, user=user, text=text, idempotency_key=given["idempotency_key"]
            )
            return _("Your reply is on its way.")
        case "close":
            with _warned(request, session_id, by_force=False):
                closing.close(
                    session_id, user=user, last_seen_message_id=given["last_seen_message_id"]
                )
            return _("The conversation was closed.")
        case "force-close":
            with _warned(request, session_id, by_force=True):
                closing.force_close(session_id, user=user, reason=given["reason"])
            return _("The conversation was closed.")
    raise Http404
