from typing import Any

from django.contrib import admin
from django.db.models import Max
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from unfold.admin import StackedInline

from agents.models import Article, Parameter, RegistrationField, Service, Trace
from core.admin_base import ReadOnlyAdmin, RoleAdmin, has_role
from core.forms import CompanyDataForm
from core.models import Role


class CatalogForm(CompanyDataForm):
    class Meta:
        help_texts = {
            "code": _("A short name that never changes. Customers do not see it."),
            "key": _("The answer is stored under this name: letters, digits and underscores."),
            "aliases": _("Other words that customers use for it."),
            "price": _("As customers should read it. The bot quotes no price that is not yours."),
            "question": _("As the customer will read it."),
            "choices": _("Leave this blank to accept any answer."),
            "type": _("Decides how the answer is checked."),
            "title": _("The agents see the title, and ask for the content when they need it."),
            "position": _("Lower numbers come first."),
            "active": _("Turn this off instead of deleting. Past conversations keep their data."),
        }


class ArticleForm(CatalogForm):
    text_rows = 12


class ListedAdmin(RoleAdmin):
    view_role = add_role = change_role = Role.SUPERVISOR
    form = CatalogForm
    list_filter = ["active"]

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        last = self.get_queryset(request).aggregate(last=Max("position"))["last"]
        return {"position": 0 if last is None else last + 1}


class ParameterInline(StackedInline):
    model = Parameter
    form = CatalogForm
    fields = ["question", "key", "choices", "position", "active"]
    extra = 0
    can_delete = False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return has_role(request, Role.SUPERVISOR)

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_change_permission(request)


@admin.register(Service)
class ServiceAdmin(ListedAdmin):
    list_display = ["name", "code", "price", "turnaround", "active"]
    fields = ["name", "code", "description", "aliases", "price", "turnaround", "position", "active"]
    search_fields = ["name", "code"]
    inlines = [ParameterInline]


@admin.register(RegistrationField)
class RegistrationFieldAdmin(ListedAdmin):
    add_role = change_role = Role.ADMIN  # integrations read these keys
    list_display = ["label", "key", "type", "question", "active"]
    fields = ["label", "key", "type", "question", "per_request", "position", "active"]


@admin.register(Article)
class ArticleAdmin(ListedAdmin):
    form = ArticleForm
    list_display = ["title", "code", "active"]
    fields = ["title", "code", "content", "aliases", "position", "active"]
    search_fields = ["title", "code", "content"]


@admin.register(Trace)
class TraceAdmin(ReadOnlyAdmin):
    view_role = Role.SUPERVISOR
    list_display = ["created_at", "task", "model", "code", "verdict", "milliseconds"]
    exclude = ["turn", "contact_id"]
    list_filter = ["task", "verdict"]
    search_fields = ["=subject"]
    ordering = ["-id"]
    show_full_result_count = False
