"""The open conversations of someone who was deactivated pass to someone who is not."""

from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import translation
from django.utils.translation import gettext as _

from conversations.customers.contacts import lock_session
from conversations.models import Session
from conversations.states import State
from core.models import Role, User
from core.work import ticks
from handoff.actions.ownership import change_owner
from handoff.actions.team import rotation
from handoff.actions.team.teamwork import active_team

HEIR_ROLES = [Role.SUPERVISOR, Role.ADMIN, Role.OPERATOR]  # in order of preference


def stranded() -> QuerySet[Session]:
    sessions = Session.objects.filter(state=State.HUMAN, operator__is_active=False)
    return sessions.order_by("contact")  # everyone locks in the same order


def pass_on_from(leaver: User, *, heir: User | None, actor: User | None) -> int:
    """How many moved."""
    ids = stranded().filter(operator=leaver).values_list("pk", flat=True)
    return sum(_pass_on(session_id, heir, actor) for session_id in ids)


def rescue_stranded() -> None:
    """For deactivations that did not go through the admin, or that crossed with a takeover."""
    ids = list(stranded().values_list("pk", flat=True))
    ticks.for_each(ids, lambda session_id: _pass_on(session_id, None, None))


def _default_heir() -> User | None:
    return min(active_team(), key=lambda user: HEIR_ROLES.index(Role(user.role)), default=None)


@transaction.atomic
def _pass_on(session_id: UUID, heir: User | None, actor: User | None) -> bool:
    session = lock_session(session_id)
    if not stranded().filter(pk=session_id).exists():
        return False
    if not (heir := heir or rotation.take_turn(session) or _default_heir()):
        return False
    with translation.override(settings.LANGUAGE_CODE):
        note = _("%(name)s's account was deactivated.") % {"name": session.operator}
    change_owner(session, heir, actor=actor, author=None, note=note)
    return True
