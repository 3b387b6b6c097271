"""An operator's mark that a contact wants no messages, set from any of their conversations."""

from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from conversations.customers import opt_out
from core.errors import Conflict
from core.models import User
from handoff import access
from handoff.actions.ownership import require_active


@transaction.atomic
def mark(session_id: UUID | str, *, user: User) -> None:
    contact = access.lock_session(session_id, user).contact
    require_active(user)
    opt_out.mark(contact, opt_out.ALL, timezone.now(), source="operator", actor=user)


@transaction.atomic
def lift(session_id: UUID | str, *, user: User, seen: str) -> None:
    """`seen` is the opt-out that the page showed, so that a second press lifts no other."""
    contact = access.lock_session(session_id, user).contact
    require_active(user)
    if contact.opted_out not in ("", seen):
        raise Conflict("opt_out_changed", _("This customer's choice has changed. Look again."))
    opt_out.lift(contact, timezone.now(), source="operator", actor=user)
