"""Who has a conversation on their screen. It is a table, so every web process knows the same."""

from datetime import datetime, timedelta
from uuid import UUID

from core.models import User
from handoff.models import Look

# A page asks every 5 seconds, and most of those requests only read.
RENEWED_AFTER = timedelta(seconds=12)
LAPSES_AFTER = timedelta(seconds=30)


def look(session_id: UUID, user: User, now: datetime) -> list[User]:
    """Note that the user is looking, and give who else is."""
    fresh = Look.objects.filter(session=session_id, at__gt=now - LAPSES_AFTER)
    looks = list(fresh.select_related("user").order_by("user"))
    if not any(each.user == user and each.at > now - RENEWED_AFTER for each in looks):
        Look.objects.bulk_create(
            [Look(session_id=session_id, user=user, at=now)],
            update_conflicts=True,
            unique_fields=["session", "user"],
            update_fields=["at"],
        )
    return [each.user for each in looks if each.user != user]


def look_away(session_id: UUID, user: User) -> None:
    Look.objects.filter(session=session_id, user=user).delete()


def forget_lapsed(now: datetime) -> None:
    """Those of pages that went away without a word."""
    if (lapsed := Look.objects.filter(at__lte=now - LAPSES_AFTER)).exists():
        lapsed.delete()
