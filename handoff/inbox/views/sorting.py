"""Labels and saved filters."""

from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from conversations.models import Label
from core.errors import Invalid
from core.models import User
from handoff import access
from handoff.actions import labelling
from handoff.guards import conversation_gone, operator_view
from handoff.inbox.forms import cleaned
from handoff.inbox.pane import place
from handoff.inbox.views.commands import command

MOST_SAVED = 20


class NameForm(forms.Form):
    name = forms.CharField(max_length=40)


@require_safe
@operator_view
def label_choices(request: HttpRequest, user: User, session_id: UUID) -> HttpResponse:
    if not (session := access.sessions(user).filter(pk=session_id).first()):
        return conversation_gone()
    own = list(session.labels.all())
    context = {"own": own, "others": Label.objects.exclude(sessions=session)}
    return render(request, "inbox/label_choices.html", context)


@command
def label(request: HttpRequest, user: User, session_id: UUID) -> None:
    typed = request.POST.get("new", "").split(",", 100)  # far more than are taken
    names = [*request.POST.getlist("labels"), *typed]
    seen = request.POST.getlist("seen")
    labelling.set_labels(session_id, user=user, labels=names, last_seen_labels=seen)


@require_POST
@operator_view
def save_filter(request: HttpRequest, user: User) -> HttpResponse:
    """Under a name that is in use, it replaces that one."""
    name = cleaned(NameForm(request.POST))["name"]
    if user.saved_filters.exclude(name=name).count() >= MOST_SAVED:
        message = _("You can keep %(most)d filters. Remove one first.") % {"most": MOST_SAVED}
        raise Invalid("too_many_filters", message)
    user.saved_filters.update_or_create(name=name, defaults={"query": place(request.POST)})
    return render(request, "inbox/saved_filters.html")


@require_POST
@operator_view
def forget_filter(request: HttpRequest, user: User) -> HttpResponse:
    user.saved_filters.filter(**cleaned(NameForm(request.POST))).delete()
    return render(request, "inbox/saved_filters.html")


urlpatterns = [
    path("<uuid:session_id>/labels/choices/", label_choices, name="label_choices"),
    path("<uuid:session_id>/labels/", label, name="label"),
    path("filters/save/", save_filter, name="save_filter"),
    path("filters/forget/", forget_filter, name="forget_filter"),
]
