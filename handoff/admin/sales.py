from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _
from unfold.widgets import UnfoldAdminTextInputWidget

from conversations.states import State
from core.admin_base import RoleAdmin
from core.forms import CompanyDataForm
from handoff.models import EGestor, HubSpot, ViaCep

STAGE_FIELDS = {f"stage_{state.value}": state for state in State if state != State.NEW}
ADVANCED: Any = (_("Advanced"), {"classes": ["collapse"], "fields": ["api_url"]})


class HubSpotForm(CompanyDataForm):
    class Meta:
        help_texts = {
            "token": _("From HubSpot's Settings, Integrations, Service Keys."),
            "pipeline": _("Its internal id, not its name."),
            "project_unconfirmed": _(
                "Creates a contact and a deal as soon as a conversation moves on from triage."
            ),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, state in STAGE_FIELDS.items():
            self.initial[name] = self.instance.stages.get(state, "")

    def clean(self) -> dict[str, Any]:
        values = super().clean()
        stages = {state.value: values.get(name) for name, state in STAGE_FIELDS.items()}
        self.instance.stages = {state: stage for state, stage in stages.items() if stage}
        return values


HubSpotForm.declared_fields.update(
    (name, forms.CharField(label=state.label, required=False, widget=UnfoldAdminTextInputWidget))
    for name, state in STAGE_FIELDS.items()
)


class EGestorForm(CompanyDataForm):
    class Meta:
        help_texts = {"personal_token": _("From eGestor's Configurações, API.")}


class ViaCepForm(CompanyDataForm):
    class Meta:
        help_texts = {"active": _("Finds the city code and state of a CEP, for eGestor.")}


class IntegrationAdmin(RoleAdmin):
    """There is one row at most, so its list is its page."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return super().has_add_permission(request) and not self.model.objects.exists()

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        if not self.has_view_permission(request):
            raise PermissionDenied
        page = f"admin:handoff_{self.opts.model_name}"
        row = self.model.objects.first()
        return redirect(f"{page}_change", row.pk) if row else redirect(f"{page}_add")

    def render_change_form(self, request: HttpRequest, context: Any, *args: Any, **kw: Any) -> Any:
        context["show_save_and_add_another"] = False
        return super().render_change_form(request, context, *args, **kw)


@admin.register(HubSpot)
class HubSpotAdmin(IntegrationAdmin):
    form = HubSpotForm
    fieldsets = [
        (None, {"fields": ["active", "token", "pipeline", "project_unconfirmed"]}),
        (
            _("Deal stages"),
            {
                "description": _(
                    "The internal id of the stage that the deal moves to in each state of the "
                    "conversation. A blank one leaves the deal where it is."
                ),
                "fields": list(STAGE_FIELDS),
            },
        ),
        ADVANCED,
    ]


@admin.register(EGestor)
class EGestorAdmin(IntegrationAdmin):
    form = EGestorForm
    fieldsets = [(None, {"fields": ["active", "personal_token"]}), ADVANCED]


@admin.register(ViaCep)
class ViaCepAdmin(IntegrationAdmin):
    form = ViaCepForm
    fieldsets = [(None, {"fields": ["active"]}), ADVANCED]
