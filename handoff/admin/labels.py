from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext as _

from conversations.customers.labels import LONGEST
from conversations.models import Label
from core.admin_base import RoleAdmin
from core.models import Role
from core.text import fold


class LabelForm(forms.ModelForm[Label]):
    def clean_name(self) -> str:
        name = " ".join(self.cleaned_data["name"].split())
        if not 0 < len(key := fold(name)) <= LONGEST:
            raise forms.ValidationError(_("Choose another name."))
        if Label.objects.filter(key=key).exclude(pk=self.instance.pk).exists():
            raise forms.ValidationError(_("There is already a label with this name."))
        self.instance.key = key
        return name


@admin.register(Label)
class LabelAdmin(RoleAdmin):
    view_role = add_role = change_role = delete_role = Role.SUPERVISOR
    form = LabelForm
    fields = ["name"]
    search_fields = ["name", "key"]

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Django would list every link to a conversation or a contact."""
        line = _("%(label)s. The conversations and contacts that have it stay, without it.")
        return [line % {"label": label} for label in objs], {}, set(), []
