"""Which sessions make a period's conversations. A chain of linked sessions is one of them."""

from collections.abc import Iterable

from django.db.models import Exists, OuterRef, Q, QuerySet

from backoffice.reports.period import DAY, Period
from conversations.models import Message, Session
from core.models import User
from handoff import access


def first_links(user: User, period: Period, dated_by: str = "created_at") -> QuerySet[Session]:
    earlier = Session.objects.filter(chain=OuterRef("chain"), created_at__lt=OuterRef("created_at"))
    return access.sessions(user).filter(period.covers(dated_by), Q(chain=None) | ~Exists(earlier))


def all_links(user: User, period: Period, dated_by: str = "created_at") -> QuerySet[Session]:
    """With those that came after the period."""
    first = first_links(user, period, dated_by)
    linked = Session.objects.filter(chain__in=first.values("chain"))
    # Given an OR, the database would read every session.
    return access.sessions(user).filter(pk__in=first.values("pk").union(linked.values("pk")))


def messages(user: User, period: Period, statuses: Iterable[str]) -> QuerySet[Message]:
    """The period's. No index holds their times, but a status is never older than its message."""
    return access.messages(user).filter(
        period.covers("created_at"), status__in=statuses, status_at__gte=period.start - DAY
    )
