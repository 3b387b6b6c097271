"""Clearing the list of announcements that did not arrive."""

from django.db import transaction

from conversations.announcements import reading
from core import audit
from core.models import User


@transaction.atomic
def dismiss(message_ids: list[int], *, user: User) -> None:
    """Only those that the user saw listed, so that a failure meanwhile stays."""
    if count := reading.undelivered().filter(pk__in=message_ids).update(needs_attention=False):
        audit.record("ANNOUNCEMENTS_DISMISSED", actor=user, count=count)
