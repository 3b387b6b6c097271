from typing import Any

from django.db import models
from django.http import HttpRequest

from core.admin_base import auditing
from core.admin_base.stale import GuardedAdmin
from core.models import Role, User


def has_role(request: HttpRequest, role: str) -> bool:
    return isinstance(request.user, User) and request.user.has_role(role)


def actor_of(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


class RoleAdmin(GuardedAdmin):
    """Permissions by role, where `None` allows nobody. Every write is audited."""

    view_role: str = Role.ADMIN
    add_role: str | None = Role.ADMIN
    change_role: str | None = Role.ADMIN
    delete_role: str | None = None

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request)

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return has_role(request, self.view_role)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return self.add_role is not None and has_role(request, self.add_role)

    def has_change_permission(self, request: HttpRequest, obj: models.Model | None = None) -> bool:
        return self.change_role is not None and has_role(request, self.change_role)

    def has_delete_permission(self, request: HttpRequest, obj: models.Model | None = None) -> bool:
        return self.delete_role is not None and has_role(request, self.delete_role)

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        actor = actor_of(request)
        for formset in formsets:
            for inline in formset.deleted_forms:
                if inline.instance.pk:
                    auditing.record_removal(inline.instance, actor=actor)
        super().save_related(request, form, formsets, change)
        auditing.record_form(form, actor=actor, added=not change)
        for formset in formsets:
            for inline in formset.forms:
                if inline.instance.pk and inline.has_changed():
                    added = inline not in formset.initial_forms
                    auditing.record_form(inline, actor=actor, added=added)

    def log_deletions(self, request: HttpRequest, queryset: Any) -> Any:
        for row in queryset:
            auditing.record_removal(row, actor=actor_of(request))
        return super().log_deletions(request, queryset)


class ReadOnlyAdmin(RoleAdmin):
    add_role = change_role = None
