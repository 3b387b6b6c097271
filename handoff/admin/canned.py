from typing import Any

from django import forms
from django.contrib import admin
from django.utils.html import escape
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from agents.profile import current_profile
from core.admin_base import RoleAdmin
from core.models import Role
from handoff import canned
from handoff.models import CannedReply


def _variables() -> list[str]:
    names = [*canned.BUILT_IN, *(field.key for field in current_profile().fields)]
    return [f"{{{name}}}" for name in dict.fromkeys(names)]


class CannedReplyForm(forms.ModelForm[CannedReply]):
    class Meta:
        help_texts = {"shortcut": _("What operators type after the slash, such as “prazo”.")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["text"].help_text = _(
            "Filled in from the conversation: %(names)s. "
            "Any other word in braces is left for the operator to fill in."
        ) % {"names": escape(", ".join(_variables()))}


@admin.register(CannedReply)
class CannedReplyAdmin(RoleAdmin):
    view_role = add_role = change_role = delete_role = Role.SUPERVISOR
    form = CannedReplyForm
    fields = ["shortcut", "text", "active"]
    list_display = ["shortcut", "beginning", "active"]
    search_fields = ["shortcut", "text"]

    @admin.display(description=_("text"))
    def beginning(self, reply: CannedReply) -> str:
        return Truncator(reply.text).chars(100)
