from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from conversations import intake
from conversations.models import Number, WebhookItem
from core.admin_base import ReadOnlyAdmin, RoleAdmin
from core.forms import CompanyDataForm


class NumberForm(CompanyDataForm):
    class Meta:
        help_texts = {
            "instance": _("A short name for this number, such as “principal”. It cannot change."),
            "bot": _(
                "Start with test numbers, then turn it on. Customers whom the bot does not "
                "answer go straight to the inbox."
            ),
            "test_numbers": _("With country and area code, like 5511988887777."),
            "api_url": _("Leave this blank for the Cloud API. For Evolution, your server's."),
            "phone_number_id": _("From Meta's WhatsApp setup page. It is not the phone number."),
            "verify_token": _("Make one up, and give the same to Meta with the webhook address."),
        }


@admin.register(Number)
class NumberAdmin(RoleAdmin):
    form = NumberForm
    list_display = ["instance", "provider", "bot", "webhook_address", "active"]
    fieldsets = [
        (None, {"fields": ["instance", "webhook_address", "provider", "api_url", "active"]}),
        (_("Bot"), {"fields": ["bot", "test_numbers"]}),
        (Number.Provider.CLOUD.label, {"fields": Number.REQUIRED[Number.Provider.CLOUD]}),
        (Number.Provider.EVOLUTION.label, {"fields": ["api_key", "webhook_secret"]}),
    ]

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return ["webhook_address", "instance"] if obj else ["webhook_address"]

    @admin.display(description=_("webhook address"))
    def webhook_address(self, number: Number) -> str:
        return number.webhook_url if number.pk else str(_("It appears once you save."))


@admin.register(WebhookItem)
class WebhookItemAdmin(ReadOnlyAdmin):
    list_display = ["received_at", "number", "status", "sender", "note"]
    fields = ["received_at", "number", "status", "sender", "note", "key", "attempts", "content"]
    list_filter = ["status", "number"]
    search_fields = ["=key", "=sender"]
    ordering = ["-id"]
    show_full_result_count = False
    actions = ["retry"]

    @admin.display(description=_("content"))
    def content(self, item: WebhookItem) -> str:
        return bytes(item.body).decode(errors="replace")

    @admin.action(description=_("Retry the selected failures"), permissions=["view"])
    def retry(self, request: HttpRequest, items: QuerySet[WebhookItem]) -> None:
        failed = list(items.filter(status=WebhookItem.Status.FAILED).values_list("pk", flat=True))
        for item_id in failed:
            intake.retry_item(item_id)
        self.message_user(request, _("Failures queued again: %d") % len(failed))
