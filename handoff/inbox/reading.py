from uuid import UUID

from django.db import transaction
from django.db.models import Q

from conversations.customers.contacts import lock_session
from core.models import User
from handoff import access


def mark_read(session_id: UUID, user: User) -> None:
    """A colleague's look leaves the owner's count alone. With nothing unread, nothing is locked."""
    theirs = Q(operator=user) | Q(operator=None)
    unread = access.sessions(user).filter(theirs, pk=session_id, unread__gt=0)
    if not unread.exists():
        return
    with transaction.atomic():
        session = lock_session(session_id)
        if session.operator_id in (None, user.pk):
            session.unread = 0
            session.save(update_fields=["unread", "updated_at"])
