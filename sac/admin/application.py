import re
from typing import Any

from django.conf import settings
from django.contrib import admin
from django.core.exceptions import PermissionDenied, ValidationError
from django.http import HttpRequest
from django.shortcuts import redirect
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from core.admin_base import RoleAdmin
from core.forms import CompanyDataForm
from sac.models import Application


class ApplicationForm(CompanyDataForm):
    class Meta:
        help_texts = {
            "client_id": _("From your application at developers.mercadolivre.com.br."),
            "webhook_secret": _("Make one up: it is the last part of the notification URL."),
            "api_url": _("Leave this blank, except for a simulator or a proxy."),
            "auth_url": _("Leave this blank, except for a simulator or a proxy."),
        }

    def clean_webhook_secret(self) -> str:
        secret: str = self.cleaned_data["webhook_secret"]
        if secret and not re.fullmatch(r"[\w-]{16,}", secret, re.ASCII):
            raise ValidationError(_("Use 16 or more letters without accents, digits or hyphens."))
        return secret


@admin.register(Application)
class ApplicationAdmin(RoleAdmin):
    form = ApplicationForm
    readonly_fields = ["redirect_address", "notification_address"]
    fieldsets = [
        (None, {"fields": ["client_id", "client_secret", "webhook_secret"]}),
        (
            _("What to give Mercado Livre"),
            {
                "description": _(
                    "In the application's settings, also turn on PKCE and offline access, and "
                    "subscribe to the topics questions, messages and post_purchase."
                ),
                "fields": ["redirect_address", "notification_address"],
            },
        ),
        (_("Advanced"), {"classes": ["collapse"], "fields": ["api_url", "auth_url"]}),
    ]

    @admin.display(description=_("redirect URI"))
    def redirect_address(self, application: Application) -> str:
        return application.redirect_uri

    @admin.display(description=_("notification URL"))
    def notification_address(self, application: Application) -> str:
        return f"{settings.PUBLIC_URL}/webhooks/mercadolivre/<{gettext('webhook secret')}>/"

    def has_add_permission(self, request: HttpRequest) -> bool:
        return super().has_add_permission(request) and not Application.objects.exists()

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        """There is one application, so its list is its page."""
        if not self.has_view_permission(request):
            raise PermissionDenied
        if application := Application.objects.first():
            return redirect("admin:sac_application_change", application.pk)
        return redirect("admin:sac_application_add")

    def render_change_form(self, request: HttpRequest, context: Any, *args: Any, **kw: Any) -> Any:
        context["show_save_and_add_another"] = False
        return super().render_change_form(request, context, *args, **kw)
