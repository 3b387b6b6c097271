"""What the teamwork buttons offer, and why one is unavailable."""

from collections import Counter
from collections.abc import Callable

from django import template
from django.utils.html import format_html
from django.utils.translation import gettext as _

from conversations.models import Session
from conversations.states import State
from core.errors import Refusal
from core.models import Role, User
from handoff import access
from handoff.actions.ownership import require_owner
from handoff.actions.team import transfers
from handoff.actions.team.teamwork import active_team

register = template.Library()


@register.simple_tag
def colleagues(user: User) -> list[tuple[User, int]]:
    """Who can receive a transfer, each with how many conversations they hold."""
    team = active_team() if supervises(user) else active_team().exclude(pk=user.pk)
    # Counted apart: a join would read every conversation that each of them ever had.
    open_ones = access.sessions(user).filter(state=State.HUMAN)
    held = Counter(open_ones.values_list("operator", flat=True))
    members = sorted(team, key=lambda member: str(member).casefold())
    return [(member, held[member.pk]) for member in members]


@register.simple_tag
def outcomes() -> list[Session.Outcome]:
    return list(Session.CHOSEN_OUTCOMES)


@register.filter
def supervises(user: User) -> bool:
    return user.has_role(Role.SUPERVISOR)


@register.filter
def why_not_transfer(session: Session, user: User) -> str:
    return _why_not(transfers.require_may_transfer, session, user)


@register.filter
def why_not_return(session: Session, user: User) -> str:
    return _why_not(transfers.require_may_return, session, user)


@register.filter
def why_not_close(session: Session, user: User) -> str:
    is_nobodys = session.is_active and session.state != State.HUMAN
    return "" if is_nobodys else _why_not(require_owner, session, user)


@register.filter
def why_not_snooze(session: Session, user: User) -> str:
    return _why_not(require_owner, session, user)


@register.filter
def why_not_reassign(session: Session, user: User) -> str:
    if not supervises(user):
        return _("Only a supervisor can take a colleague's conversation.")
    if session.state == State.HUMAN and session.operator_id == user.pk:
        return _("This conversation is already yours.")
    return why_not_transfer(session, user)


@register.filter
def why_not_force(session: Session, user: User) -> str:
    if not user.has_role(Role.ADMIN):
        return _("Only administrators can close by force.")
    return "" if session.is_active else _("This conversation is closed.")


@register.simple_tag
def unavailable(why: str) -> str:
    """Unlike `disabled`, these attributes leave a button able to take focus and say why."""
    return format_html('aria-disabled="true" data-why="{0}" title="{0}"', why)


def _why_not(require: Callable[[Session, User], None], session: Session, user: User) -> str:
    try:
        require(session, user)
    except Refusal as refusal:
        return refusal.detail
    return ""
