"""The lists of the inbox. A new list is one more entry of `QUEUES`."""

from collections.abc import Callable
from dataclasses import dataclass

from django.db.models import Count, Exists, F, OuterRef, Q
from django.db.models.expressions import OrderBy
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from conversations.models import Message, Session
from conversations.states import ACTIVE_STATES, BOT_STATES, TERMINAL_STATES, State
from core.models import User

PAGE_ROWS = 40
MAX_ROWS = 400

LONGEST_WAIT = (F("waiting_since").asc(nulls_last=True), F("last_message_at").desc())
PROBLEMS = Message.objects.filter(needs_attention=True).order_by()
PENDING = Q(state=State.HANDOFF_PENDING, abandoned=False)
WAITING = PENDING & Q(waiting_since__isnull=False)
# Someone answered from the company's phone, so the customer is not waiting.
ON_THE_PHONE = PENDING & Q(waiting_since__isnull=True)


@dataclass(frozen=True)
class Queue:
    key: str
    label: StrOrPromise
    icon: str
    when_empty: StrOrPromise
    condition: Callable[[User], Q]
    order: tuple[OrderBy, ...] = (F("last_message_at").desc(),)
    primary: bool = False


_QUEUES = (
    Queue(
        "waiting",
        _("Waiting"),
        "check-circle",
        _("Nobody is waiting for a person."),
        lambda user: WAITING,
        LONGEST_WAIT,
        primary=True,
    ),
    Queue(
        "mine",
        _("Mine"),
        "user",
        _("Conversations that you take over appear here."),
        lambda user: Q(state=State.HUMAN, operator=user),
        LONGEST_WAIT,
        primary=True,
    ),
    Queue(
        "bot",
        _("With the bot"),
        "bot",
        _("The bot is not talking to anyone right now."),
        lambda user: Q(state__in=(State.NEW, *BOT_STATES)),
        primary=True,
    ),
    Queue(
        "colleagues",
        _("With colleagues"),
        "users",
        _("Your colleagues have no open conversations."),
        lambda user: (Q(state=State.HUMAN) & ~Q(operator=user)) | ON_THE_PHONE,
    ),
    Queue(
        "attention",
        _("Attention"),
        "alert",
        _("Conversations with a message that may not have arrived appear here."),
        lambda user: Q(pk__in=PROBLEMS.values("session")),
    ),
    Queue(
        "abandoned",
        pgettext_lazy("conversations", "Abandoned"),
        "moon",
        _("Customers who stop answering the bot appear here."),
        lambda user: Q(state=State.HANDOFF_PENDING, abandoned=True),
    ),
    Queue(
        "closed",
        pgettext_lazy("conversations", "Closed"),
        "archive",
        _("No conversation has been closed yet."),
        lambda user: Q(state__in=TERMINAL_STATES),
        (F("updated_at").desc(),),
    ),
)
QUEUES = {queue.key: queue for queue in _QUEUES}


@dataclass(frozen=True)
class Listing:
    queue: Queue
    sessions: list[Session]
    size: int
    has_more: bool

    @property
    def next_size(self) -> int | None:
        return min(self.size + PAGE_ROWS, MAX_ROWS) if self.size < MAX_ROWS else None


def listing(queue: Queue, user: User, size: int) -> Listing:
    found = (
        Session.objects.filter(queue.condition(user))
        .select_related("contact", "operator")
        .annotate(has_problem=Exists(PROBLEMS.filter(session=OuterRef("pk"))))
        .order_by(*queue.order, "pk")
    )
    sessions: list[Session] = list(found[: size + 1])
    return Listing(queue, sessions[:size], size, has_more=len(sessions) > size)


def counts(user: User) -> dict[str, int]:
    """Of open work only: counting closed conversations would get slower every day."""
    active = {
        key: Count("pk", filter=queue.condition(user))
        for key, queue in QUEUES.items()
        if key not in ("attention", "closed")
    }
    totals = Session.objects.filter(state__in=ACTIVE_STATES).aggregate(**active)
    return {**totals, **PROBLEMS.aggregate(attention=Count("session", distinct=True))}


def home_of(session_id: object, user: User) -> Queue:
    """The list to show beside a conversation that was opened by its bare address."""
    session = Session.objects.filter(Q(pk=session_id))
    homes = (queue for queue in _QUEUES if session.filter(queue.condition(user)).exists())
    return next(homes, QUEUES["waiting"])
