"""What every admin page builds on."""

from typing import Any

from django.db import models
from django.http import HttpRequest
from unfold.admin import ModelAdmin

from core.models import Role, User


def has_role(request: HttpRequest, role: str) -> bool:
    return isinstance(request.user, User) and request.user.has_role(role)


class RoleAdmin(ModelAdmin):
    """Permissions by role. `None` allows nobody."""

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


class ReadOnlyAdmin(RoleAdmin):
    add_role = change_role = None
