"""The team's admin page, extended with what a deactivation means for conversations."""

from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from unfold.widgets import UnfoldAdminSelectWidget

from conversations.models import Session
from conversations.states import State
from core.admin.team import UserAdmin, UserForm
from core.admin_base import actor_of
from core.models import User
from handoff.actions.team import availability, departures
from handoff.actions.team.teamwork import active_team


class TeamMemberForm(UserForm):
    heir = forms.ModelChoiceField(
        active_team(),
        label=_("If deactivated, pass them to"),
        empty_label=_("Me"),
        required=False,
        widget=UnfoldAdminSelectWidget,
    )

    def clean_heir(self) -> User | None:
        heir: User | None = self.cleaned_data["heir"]
        if heir == self.instance:
            raise forms.ValidationError(_("Choose someone who stays on the team."))
        return heir


admin.site.unregister(User)


@admin.register(User)
class TeamMemberAdmin(UserAdmin):
    form = TeamMemberForm

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        fieldsets = super().get_fieldsets(request, obj)
        if obj and (count := Session.objects.filter(state=State.HUMAN, operator=obj).count()):
            title = _("Open conversations: %(count)d") % {"count": count}
            return [fieldsets[0], (title, {"fields": ["heir"]}), *fieldsets[1:]]
        return fieldsets

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if not obj.is_active:
            actor = actor_of(request)
            heir = form.cleaned_data.get("heir") or (actor if actor != obj else None)
            if count := departures.pass_on_from(obj, heir=heir, actor=actor):
                message = _("Open conversations passed on: %(count)d") % {"count": count}
                self.message_user(request, message)
            availability.withdraw(obj)  # last: contacts are locked before availability
