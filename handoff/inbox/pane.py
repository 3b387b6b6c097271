"""The list pane, which a conversation's page and a draft's page share."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from heapq import merge
from typing import Any
from urllib.parse import urlencode

from django.conf import settings
from django.db.models import Count, Exists, OuterRef, Q
from django.http import HttpRequest, QueryDict
from django.utils import timezone

from agents.llm.health import model_trouble
from conversations.models import Number, Session
from conversations.numbers.health import troubled_numbers
from conversations.states import ACTIVE_STATES
from core import disk
from core.models import User
from handoff import access, mentions, ranking
from handoff.drafts import queue as drafts
from handoff.inbox.filters import Filters
from handoff.inbox.forms import position
from handoff.inbox.queues import DRAFTS, MAX_ROWS, PAGE_ROWS, PROBLEMS, QUEUES, TABS, Queue
from sac.models import Draft


@dataclass(frozen=True)
class Listing:
    queue: Queue
    filters: Filters
    rows: list[Session | Draft]
    size: int
    has_more: bool

    @property
    def drafts(self) -> list[Draft]:
        return [row for row in self.rows if isinstance(row, Draft)]

    @cached_property
    def has_several_numbers(self) -> bool:
        return Number.objects.filter(active=True).count() > 1

    @property
    def next_size(self) -> int | None:
        return min(self.size + PAGE_ROWS, MAX_ROWS) if self.size < MAX_ROWS else None

    @property
    def query(self) -> str:
        """What a link carries to keep this list beside the page that it opens."""
        return urlencode({"view": self.queue.key} | self.filters.chosen)


def pane(request: HttpRequest, user: User, default: Queue) -> dict[str, Any]:
    asked, filters, now = position(request.GET), Filters.of(request.GET), timezone.now()
    queue, size = QUEUES[asked.get("view", default.key)], asked.get("rows", PAGE_ROWS)
    rows, counts = _rows(queue, user, filters, size + 1, now), _counts(user, filters)
    return {
        "section": "drafts" if queue is DRAFTS else "inbox",
        "guided": not settings.MODEL,
        "troubled_numbers": troubled_numbers().only("instance", "problem"),
        "model_trouble": model_trouble(now),
        "disk": disk.state(),
        "now": now,
        "counts": counts,
        "tabs": [(tab, counts.get(tab.key)) for tab in TABS],
        "idle_tabs": [
            tab for tab in TABS if tab.occasional and tab != queue and tab.key not in counts
        ],
        "listing": Listing(queue, filters, rows[:size], size, has_more=len(rows) > size),
        "bulk_outcomes": [(each.value, each.label) for each in Session.CHOSEN_OUTCOMES],
    }


def place(query: QueryDict) -> str:
    """The view and the filters that a request named, for a redirect to keep."""
    view = position(query).get("view")
    return urlencode(({"view": view} if view else {}) | Filters.of(query).chosen)


def _rows(
    queue: Queue, user: User, filters: Filters, limit: int, now: datetime
) -> list[Session | Draft]:
    sessions = (
        access.sessions(user)
        .filter(queue.condition(user), filters.on_sessions())
        .select_related("contact", "operator", "department")
        .prefetch_related("labels")
        .annotate(
            rank=ranking.rank(now),
            has_problem=Exists(PROBLEMS.filter(session=OuterRef("pk"))),
            mentioned=Exists(mentions.unseen(user).filter(note__session=OuterRef("pk"))),
        )
        .order_by(*queue.order, "pk")[:limit]
    )
    if not queue.with_drafts:
        return list(sessions)
    held = drafts.waiting(user).filter(filters.on_drafts()).defer("context")[:limit]
    return list(merge(sessions, held, key=_due))


def _due(row: Any) -> tuple[int, datetime]:
    return row.rank, row.asked_at if isinstance(row, Draft) else row.waiting_since


def _counts(user: User, filters: Filters) -> dict[str, int]:
    """Of open work only: counting closed conversations would get slower every day.

    An occasional list that holds nothing is left out.
    """
    sessions = access.sessions(user).filter(filters.on_sessions())
    tallies = {
        f"in_{tab.key}": Count("pk", filter=tab.condition(user))
        for tab in TABS
        if tab.key not in ("attention", "closed", "mentions")
    }
    totals = sessions.filter(state__in=ACTIVE_STATES).aggregate(**tallies)
    counts = {name.removeprefix("in_"): total for name, total in totals.items()}
    counts["attention"] = sessions.filter(QUEUES["attention"].condition(user)).count()
    counts["drafts"] = drafts.waiting(user).filter(filters.on_drafts()).count()
    counts["todo"] += counts["drafts"]
    if not counts["snoozed"]:
        del counts["snoozed"]
    unseen = Q(pk__in=mentions.unseen(user).values("note__session"))
    mentioned = sessions.filter(QUEUES["mentions"].condition(user)).aggregate(
        listed=Count("pk"), unseen=Count("pk", filter=unseen)
    )
    if mentioned["listed"]:
        counts["mentions"] = mentioned["unseen"]
    return counts
