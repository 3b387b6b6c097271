"""The drafts that wait for a person, in the order in which to work on them."""

from django.db.models import Case, QuerySet, When

from core.models import User
from handoff import access, ranking
from sac.models import Draft


def waiting(user: User) -> QuerySet[Draft]:
    """Unknown sends on top, then the oldest first, and the backlog last."""
    rank = Case(
        When(status=Draft.Status.UNKNOWN, then=ranking.CONFIRMED_LEAD),
        When(reason=Draft.Reason.BACKLOG, then=ranking.BACKLOG),
        default=ranking.ORDINARY,
    )
    drafts = access.drafts(user).filter(status__in=[Draft.Status.PENDING, Draft.Status.UNKNOWN])
    return drafts.annotate(rank=rank).order_by("rank", "asked_at", "pk")


def next_after(draft_id: int, user: User) -> int | None:
    """The pending draft below this one, so that those a person skipped come round last."""
    ids = list(waiting(user).filter(status=Draft.Status.PENDING).values_list("pk", flat=True))
    if draft_id in ids:
        place = ids.index(draft_id)
        ids = ids[place + 1 :] + ids[:place]
    return ids[0] if ids else None
