"""What the inbox shows of departments. A company that has none sees nothing."""

from dataclasses import dataclass

from django import template
from django.db.models import Exists, OuterRef

from core.models import Department, Role, User
from handoff.actions.team import availability

register = template.Library()


@dataclass(frozen=True)
class Standing:
    has_board: bool
    takes_turns: bool
    available: bool
    report_seconds: int = availability.REPORT_SECONDS


@register.simple_tag
def standing(user: User) -> Standing | None:
    if not isinstance(user, User):
        return None
    supervises = user.has_role(Role.SUPERVISOR)  # who may be a contact's owner in any department
    is_member = Exists(user.departments.filter(pk=OuterRef("pk")))
    rows = list(Department.objects.filter(active=True).values_list("assign", is_member))
    takes_turns = any(
        assign == Department.Assign.ROUND_ROBIN and (member or supervises)
        for assign, member in rows
    )
    return Standing(
        has_board=supervises and bool(rows),
        takes_turns=takes_turns,
        available=takes_turns and availability.is_available(user),
    )


@register.simple_tag
def active_departments() -> list[Department]:
    return list(Department.objects.filter(active=True))
