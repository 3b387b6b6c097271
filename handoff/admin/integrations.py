from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from core.admin_base import RoleAdmin
from core.forms import CompanyDataForm
from handoff.models import WebhookEndpoint


class WebhookEndpointForm(CompanyDataForm):
    also_secret = ("url",)  # whoever has a Slack-style address can post to it

    class Meta:
        help_texts = {
            "url": _("It is told of every handoff, reminder and closing."),
            "secret": _("“whsec_” followed by a key in base64. The receiver needs the same one."),
        }


@admin.register(WebhookEndpoint)
class WebhookEndpointAdmin(RoleAdmin):
    form = WebhookEndpointForm
    list_display = ["__str__", "active"]
    fields = ["url", "secret", "active"]
