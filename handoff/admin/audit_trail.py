from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html_join
from django.utils.translation import gettext_lazy as _

from core.admin_base import ReadOnlyAdmin
from core.models import AuditEntry, Role
from handoff import access
from handoff.admin import audit_words
from handoff.guards import user_of


class ActionFilter(admin.SimpleListFilter):
    title = _("action")
    parameter_name = "action"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        codes = (
            model_admin.get_queryset(request).order_by().values_list("action", flat=True).distinct()
        )
        return sorted(((code, audit_words.action_of(code)) for code in codes), key=lambda c: c[1])

    def queryset(
        self, request: HttpRequest, queryset: QuerySet[AuditEntry]
    ) -> QuerySet[AuditEntry]:
        return queryset.filter(action=self.value()) if self.value() else queryset


@admin.register(AuditEntry)
class AuditEntryAdmin(ReadOnlyAdmin):
    view_role = Role.SUPERVISOR
    list_display = fields = ("at", "who", "what", "subject", "details")
    list_filter = [ActionFilter, "actor"]
    list_select_related = ["actor"]
    list_per_page = 50  # each row looks its names up
    search_fields = ["=external_id", "actor__username", "actor__name"]
    ordering = ["-id"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[AuditEntry]:
        return access.without_hidden(super().get_queryset(request), user_of(request), "external_id")

    @admin.display(description=_("actor"))
    def who(self, entry: AuditEntry) -> str:
        return str(entry.actor or _("System"))

    @admin.display(description=_("action"))
    def what(self, entry: AuditEntry) -> str:
        return audit_words.action_of(entry.action)

    @admin.display(description=_("subject"))
    def subject(self, entry: AuditEntry) -> str:
        return audit_words.subject_of(entry)

    @admin.display(description=_("details"))
    def details(self, entry: AuditEntry) -> str:
        lines = ([line] for line in audit_words.details_of(entry))
        return format_html_join("\n", '<span class="block">{}</span>', lines)
