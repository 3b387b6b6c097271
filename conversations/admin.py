from collections.abc import Iterable
from typing import Any

from django.contrib import admin, messages
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _
from unfold.decorators import action

from conversations import templating
from conversations.models import Number, Template, WebhookItem
from conversations.numbers import health
from conversations.receive import intake
from core.admin_base import ReadOnlyAdmin, RoleAdmin
from core.errors import ExplainedError
from core.forms import CompanyDataForm
from core.payloads import text_at

CLOUD, EVOLUTION = Number.Provider.CLOUD, Number.Provider.EVOLUTION
# Meta's words. It adds others from time to time, which are shown as they come.
TEMPLATE_WORDS = {
    "APPROVED": _("Approved by Meta"),
    "PENDING": _("Under Meta's review"),
    "REJECTED": _("Rejected by Meta"),
    "PAUSED": _("Paused by Meta"),
    "DISABLED": _("Disabled by Meta"),
    "UTILITY": _("Utility"),
    "MARKETING": _("Marketing"),
    "AUTHENTICATION": _("Authentication"),
}
HEALTH = ["condition", "last_event_at", "latest_error"]


class NumberForm(CompanyDataForm):
    class Meta:
        help_texts = {
            "instance": _("A short name for this number, such as “principal”. It cannot change."),
            "bot": _(
                "Start with test numbers, then turn it on. Customers whom the bot does not "
                "answer go straight to the inbox."
            ),
            "test_numbers": _("With country and area code, like 5511988887777."),
            "department": _("Its conversations belong there, unless the agents choose another."),
            "instructions": _("What the agents are told on this number, besides the usual."),
            "api_url": _("Leave this blank for the Cloud API. For Evolution, your server's."),
            "phone_number_id": _("From Meta's WhatsApp setup page. It is not the phone number."),
            "business_account_id": _("From the same page. Templates are synced from it."),
            "verify_token": _("Make one up, and give the same to Meta with the webhook address."),
        }


@admin.register(Number)
class NumberAdmin(RoleAdmin):
    form = NumberForm
    list_display = ["instance", "provider", "bot", "webhook_address", *HEALTH, "active"]
    fieldsets = [
        (None, {"fields": ["instance", "webhook_address", "provider", "api_url", "active"]}),
        (_("Bot"), {"fields": ["bot", "test_numbers", "department", "instructions"]}),
        (CLOUD.label, {"fields": [*Number.REQUIRED[CLOUD], "business_account_id"]}),
        (EVOLUTION.label, {"fields": ["api_key", "webhook_secret"]}),
    ]
    actions = ["test_connection", "sync_templates"]
    actions_submit_line: Any = ["save_and_test"]
    list_before_template: Any = "admin/conversations/number/notices.html"
    change_form_outer_before_template: Any = list_before_template

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        return [(_("Health"), {"fields": HEALTH}), *self.fieldsets] if obj else self.fieldsets

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return ["webhook_address", "instance", *HEALTH] if obj else ["webhook_address"]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return super().changelist_view(request, _notices(Number.objects.filter(active=True)))

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> Any:
        notices = _notices([number] if (number := kwargs.get("obj")) else [])
        return super().render_change_form(request, context | notices, *args, **kwargs)

    @admin.display(description=_("webhook address"))
    def webhook_address(self, number: Number) -> str:
        return number.webhook_url if number.pk else str(_("It appears once you save."))

    @admin.display(description=_("problem"))
    def condition(self, number: Number) -> str:
        return number.get_problem_display() or str(_("None known"))

    @admin.display(description=_("last error"))
    def latest_error(self, number: Number) -> str:
        if not number.last_error_at:
            return "-"
        when = date_format(timezone.localtime(number.last_error_at), "SHORT_DATETIME_FORMAT")
        return f"{when} · {number.last_error}"

    @admin.action(description=_("Test the connection"), permissions=["change"])
    def test_connection(self, request: HttpRequest, numbers: Iterable[Number]) -> None:
        for number in numbers:
            try:
                self.message_user(request, f"{number}: {health.check_connection(number)}")
            except ExplainedError as failure:
                detail = failure.detail or failure.code
                self.message_user(request, f"{number}: {detail}", messages.ERROR)

    @action(description=_("Save and test the connection"), permissions=["change"])  # type: ignore[arg-type, operator]
    def save_and_test(self, request: HttpRequest, number: Number) -> None:
        # The form's transaction must not stay open across the call.
        transaction.on_commit(lambda: self.test_connection(request, [number]))

    @admin.action(description=_("Sync the templates"), permissions=["change"])
    def sync_templates(self, request: HttpRequest, numbers: Iterable[Number]) -> None:
        for number in numbers:
            if number.provider == CLOUD and number.business_account_id:
                templating.request_sync(number)
                self.message_user(request, _("%s: its templates are being fetched.") % number)
            else:
                text = _("%s: templates need the Cloud API and a business account id.")
                self.message_user(request, text % number, messages.WARNING)


def _notices(numbers: Iterable[Number]) -> dict[str, Any]:
    cloud = [number for number in numbers if number.provider == CLOUD]
    return {
        "troubled": [number for number in numbers if number.problem],
        "without_template": [n for n in cloud if not templating.has_approved_template(n)],
        "suggested_follow_up": templating.SUGGESTED_FOLLOW_UP,
        "uses_evolution": any(number.provider == EVOLUTION for number in numbers),
    }


@admin.register(Template)
class TemplateAdmin(ReadOnlyAdmin):
    list_display = fields = ("name", "language", "number", "purpose", "standing", "text")
    list_filter = ["number"]
    search_fields = ["name"]

    @admin.display(description=_("category"), ordering="category")
    def purpose(self, template: Template) -> str:
        return str(TEMPLATE_WORDS.get(template.category, template.category))

    @admin.display(description=_("status"), ordering="status")
    def standing(self, template: Template) -> str:
        return str(TEMPLATE_WORDS.get(template.status, template.status))

    @admin.display(description=_("text"))
    def text(self, template: Template) -> str:
        return " ".join(text_at(part, "text") for part in template.components).strip()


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
