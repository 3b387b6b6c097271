from dataclasses import dataclass
from datetime import datetime

from django import template
from django.db.models import Count, Max, Min, Q
from django.db.models.functions import Coalesce, Greatest
from django.utils import timezone

from conversations.models import Session
from core.models import User
from handoff import access, mentions, ranking
from handoff.drafts import queue as drafts
from handoff.inbox import formats
from handoff.inbox.queues import TO_DO
from sac.models import Claim, Draft

register = template.Library()


@dataclass(frozen=True)
class Workload:
    to_do: int
    newest: int  # when the latest piece of work came, in Unix time
    claims: int
    deadline: datetime | None
    now: datetime

    @property
    def time_to_deadline(self) -> str:
        seconds = (self.deadline - self.now).total_seconds() if self.deadline else 0
        return formats.duration(seconds) if seconds > 0 else ""


@register.simple_tag
def workload(user: User) -> Workload | None:
    """What the rail counts, whatever the view and the filters."""
    if not isinstance(user, User):
        return None
    sessions = (
        access.sessions(user)
        .filter(TO_DO.condition(user))
        .aggregate(
            count=Count("pk"),
            newest=Max(Greatest(Coalesce("customer_wrote_at", "waiting_since"), "waiting_since")),
        )
    )
    held = drafts.waiting(user).aggregate(
        count=Count("pk"), newest=Max("created_at", filter=~Q(reason=Draft.Reason.BACKLOG))
    )
    claims = (
        access.claims(user)
        .filter(status=Claim.Status.PENDING)
        .aggregate(count=Count("pk"), deadline=Min("due_at"))
    )
    called = (
        mentions.unseen(user)
        .filter(note__session__in=access.sessions(user))
        .aggregate(count=Count("note__session", distinct=True), newest=Max("note__created_at"))
    )
    work = (sessions, held, called)
    arrivals = [int(found["newest"].timestamp()) for found in work if found["newest"]]
    return Workload(
        to_do=sum(found["count"] for found in work),
        newest=max(arrivals, default=0),
        claims=claims["count"],
        deadline=claims["deadline"],
        now=timezone.now(),
    )


@register.filter
def is_draft(row: Session | Draft) -> bool:
    return isinstance(row, Draft)


@register.filter
def closing_in(row: Session, now: datetime) -> str:
    """What is left of the window, for a listed row that ranks first because of it."""
    if getattr(row, "rank", None) != ranking.WINDOW_CLOSING or not row.customer_wrote_at:
        return ""
    return formats.duration((row.customer_wrote_at + ranking.WINDOW - now).total_seconds())
