from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from unfold.widgets import UnfoldAdminCheckboxSelectMultipleWidget

from core.admin.company import HOURS, MappingsForm
from core.admin_base import RoleAdmin
from core.models import Department, Role


class DepartmentForm(MappingsForm):
    mappings = ("business_hours",)

    class Meta:
        help_texts = {
            "code": _("A short name, such as “financeiro”. It cannot change."),
            "about": _("The agents read this to choose where a customer goes."),
            "members": _("Other operators do not see its conversations. Supervisors see all."),
            "limit": _("Nobody is assigned more than this. Blank means no limit."),
            "active": _("Once it is off, every operator sees those who still wait for it."),
        }


DepartmentForm.declared_fields.update(HOURS)


@admin.register(Department)
class DepartmentAdmin(RoleAdmin):
    view_role = add_role = change_role = Role.SUPERVISOR
    form = DepartmentForm
    list_display = ["name", "code", "people", "assign", "active"]
    fieldsets = [
        (None, {"fields": ["name", "code", "about", "position", "active"]}),
        (_("Team"), {"fields": ["members", "assign", "limit"]}),
        (
            _("Hours"),
            {
                "description": _(
                    "Like 08:00-12:00, 13:00-17:00. With every day blank, it keeps the company's."
                ),
                "fields": [*HOURS],
            },
        ),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Department]:
        return Department.objects.prefetch_related("members")

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return ["code"] if obj else []

    def formfield_for_manytomany(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        kwargs["widget"] = UnfoldAdminCheckboxSelectMultipleWidget
        return super().formfield_for_manytomany(db_field, request, **kwargs)

    @admin.display(description=_("members"))
    def people(self, department: Department) -> str:
        names = [str(member) for member in department.members.all() if member.is_active]
        return ", ".join(names) or str(_("Nobody: only supervisors see its conversations"))
