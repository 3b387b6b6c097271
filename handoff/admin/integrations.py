from typing import Any

from django import forms
from django.contrib import admin
from django.utils.translation import gettext_lazy as _
from unfold.widgets import UnfoldAdminCheckboxSelectMultipleWidget

from core.admin_base import RoleAdmin
from core.forms import CompanyDataForm
from handoff.models import WebhookEndpoint, webhook_types


class WebhookEndpointForm(CompanyDataForm):
    also_secret = ("url",)  # whoever has a Slack-style address can post to it
    types = forms.MultipleChoiceField(
        label=_("What it is told of"),
        choices=lambda: [(name, f"{what} ({name})") for name, what in webhook_types.ALL.items()],
        widget=UnfoldAdminCheckboxSelectMultipleWidget,
        error_messages={"required": _("Tick at least one, or turn the webhook off.")},
    )

    class Meta:
        help_texts = {
            "secret": _("“whsec_” followed by a key in base64. The receiver needs the same one."),
            "department": _("It is told only of that department's work. Blank means all."),
            "personal_data": _(
                "Names, phones, registration, summaries and what customers wrote. Leave it off"
                " for a team chat."
            ),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["types"] = self.instance.wanted_types

    def clean_types(self) -> list[str]:
        """One that is left at the default goes on following it."""
        ticked: list[str] = self.cleaned_data["types"]
        return [] if set(ticked) == webhook_types.BY_DEFAULT.keys() else ticked


@admin.register(WebhookEndpoint)
class WebhookEndpointAdmin(RoleAdmin):
    form = WebhookEndpointForm
    list_display = ["__str__", "personal_data", "active"]
    fields = ["url", "secret", "department", "types", "personal_data", "active"]
