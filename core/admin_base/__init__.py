"""What every admin page builds on."""

from core.admin_base.roles import ReadOnlyAdmin, RoleAdmin, actor_of, has_role

__all__ = ["ReadOnlyAdmin", "RoleAdmin", "actor_of", "has_role"]
