"""The editor's buttons, for the inbox and the admin. The rules are `sac.drafts.actions`'s."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext as _

from core.models import User
from core.text import storable
from handoff.drafts import queue
from handoff.inbox.forms import cleaned
from sac.drafts import actions

ACTIONS = ("send", "discard", "reopen", "confirm")


class DecisionForm(forms.Form):
    action = forms.ChoiceField(choices=[(name, name) for name in ACTIONS])
    keep = forms.ChoiceField(choices=[("listing", "listing"), ("store", "store")], required=False)
    override = forms.BooleanField(required=False)


def typed_text(posted: QueryDict) -> str | None:
    text = posted.get("text")
    return None if text is None else storable(text).replace("\r\n", "\n")


def decide(request: HttpRequest, user: User, draft_id: int) -> int | None:
    """Do what the pressed button says, and return the draft to open next. Raises `Refusal`."""
    given = cleaned(DecisionForm(request.POST))
    if given["action"] == "reopen":
        return actions.reopen(draft_id, user=user).pk
    following = queue.next_after(draft_id, user)  # while this one still has its place
    if given["action"] == "send":
        text = typed_text(request.POST)
        actions.send(draft_id, user=user, text=text, override=given["override"], keep=given["keep"])
        messages.success(request, _("Your reply is on its way."))
    elif given["action"] == "confirm":
        actions.confirm(draft_id, user=user)
        messages.success(request, _("The reply was recorded as sent."))
    else:
        actions.discard(draft_id, user=user)
        messages.success(request, _("The draft was discarded."))
    return following
