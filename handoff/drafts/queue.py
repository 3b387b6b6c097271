"""The drafts that wait for a person, in the order in which to work on them."""

from dataclasses import dataclass

from django.db.models import Case, QuerySet, When

from sac.models import Draft

PAGE_ROWS = 40
MAX_ROWS = 400


@dataclass(frozen=True)
class Listing:
    drafts: list[Draft]
    total: int
    size: int

    @property
    def has_more(self) -> bool:
        return self.total > self.size

    @property
    def next_size(self) -> int | None:
        return min(self.size + PAGE_ROWS, MAX_ROWS) if self.size < MAX_ROWS else None


def waiting() -> QuerySet[Draft]:
    """Unknown sends on top, then the oldest first, and the backlog last."""
    urgency = Case(
        When(status=Draft.Status.UNKNOWN, then=0),
        When(reason=Draft.Reason.BACKLOG, then=2),
        default=1,
    )
    drafts = Draft.objects.filter(status__in=[Draft.Status.PENDING, Draft.Status.UNKNOWN])
    return drafts.order_by(urgency, "asked_at", "pk")


def listing(size: int = PAGE_ROWS) -> Listing:
    return Listing(list(waiting().defer("context")[:size]), waiting().count(), size)


def next_after(draft_id: int) -> int | None:
    """The pending draft below this one, so that those a person skipped come round last."""
    ids = list(waiting().filter(status=Draft.Status.PENDING).values_list("pk", flat=True))
    if draft_id in ids:
        place = ids.index(draft_id)
        ids = ids[place + 1 :] + ids[:place]
    return ids[0] if ids else None
