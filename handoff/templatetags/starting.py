from django import template

from conversations.announcements import reading
from core.models import Role, User

register = template.Library()


@register.simple_tag
def undelivered_announcements(user: User) -> int:
    return reading.undelivered().count() if user.has_role(Role.SUPERVISOR) else 0
