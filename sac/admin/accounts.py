from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_GET, require_POST

from core import audit
from core.admin_base import RoleAdmin, has_role
from core.errors import ExplainedError, Invalid
from core.forms import CompanyDataForm
from core.models import Role, User
from sac import connecting
from sac.models import Account

ATTEMPT = "mercadolivre_attempt"
ACCOUNTS = "admin:sac_account_changelist"


def _administrator(request: HttpRequest) -> User:
    if not (isinstance(request.user, User) and request.user.has_role(Role.ADMIN)):
        raise PermissionDenied
    return request.user


@require_POST
def connect(request: HttpRequest) -> HttpResponse:
    _administrator(request)
    try:
        request.session[ATTEMPT], address = connecting.begin(request.POST.get("seller_id", ""))
    except Invalid as refusal:
        messages.error(request, refusal.detail)
        return redirect("admin:sac_application_changelist")
    return redirect(address)


@require_GET
def callback(request: HttpRequest) -> HttpResponse:
    user, attempt = _administrator(request), request.session.pop(ATTEMPT, None)
    answer = {name: request.GET.get(name, "") for name in ("state", "code", "error")}
    try:
        account = connecting.finish(attempt, user=user, **answer)
    except ExplainedError as failure:
        messages.error(request, failure.detail)
        return redirect(ACCOUNTS)
    messages.success(request, _("%s is connected.") % account)
    if attempt["seller_id"] not in ("", account.seller_id):
        warning = _(
            "That is not the store that you chose to reconnect. Sign in to Mercado Livre with "
            "that store's account and try again."
        )
        messages.warning(request, warning)
        return redirect(ACCOUNTS)
    return redirect("admin:sac_account_change", account.pk)


class AccountForm(CompanyDataForm):
    text_rows = 8

    class Meta:
        help_texts = {
            "auto_answer": _(
                "While this is off, every answer waits as a draft. Post-sale messages and claims "
                "always wait for a person."
            ),
            "department": _("Other operators do not see this store's drafts and claims."),
            "policies": _("Shipping, invoices, returns, warranty. Answers draw on this text."),
            "active": _("An inactive store's notifications are ignored, and it is not checked."),
        }


@admin.register(Account)
class AccountAdmin(RoleAdmin):
    view_role = change_role = Role.SUPERVISOR
    add_role = None  # a store is added by connecting it
    form = AccountForm
    list_display = ["store", "seller_id", "connection", "auto_answer", "read_at"]
    list_before_template: Any = "admin/sac/account/connect.html"
    change_form_outer_before_template: Any = "admin/sac/account/reconnect.html"
    facts = ["seller_id", "connection", "connected_at", "read_at"]
    fieldsets = [
        (_("Answers"), {"fields": ["auto_answer", "policies", "department"]}),
        (_("Connection"), {"fields": ["active", *facts]}),
    ]

    def get_urls(self) -> list[URLPattern]:
        signed_in = self.admin_site.admin_view
        return [
            path("connect/", signed_in(connect), name="sac_account_connect"),
            path("callback/", signed_in(callback), name="sac_account_callback"),
            *super().get_urls(),
        ]

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return self.facts if has_role(request, Role.ADMIN) else ["active", *self.facts]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        context: dict[str, Any] = {"stores": Account.objects.filter(active=True)}
        return super().changelist_view(request, context)

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        """Saving the whole row could put back a token that a worker has just spent."""
        obj.save(update_fields=form.changed_data)
        if "auto_answer" in form.changed_data and isinstance(request.user, User):
            action = "SAC_AUTO_ANSWER_ON" if obj.auto_answer else "SAC_AUTO_ANSWER_OFF"
            audit.record(action, actor=request.user, external_id=obj.seller_id)

    @admin.display(description=_("store"))
    def store(self, account: Account) -> str:
        return str(account)

    @admin.display(description=_("status"))
    def connection(self, account: Account) -> str:
        if not account.active:
            return str(_("Inactive"))
        if account.is_disconnected:
            return str(_("Needs reconnecting"))
        return str(_("Cannot be read") if account.trouble else _("Connected"))
