"""What became of the conversations that began in a period, counted by the database."""

from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from django.db import models
from django.db.models import Case, Count, F, OuterRef, Q, QuerySet, Subquery, Value, When
from django.db.models.functions import TruncDate
from django.db.models.lookups import IsNull
from django.utils.translation import gettext_lazy as _

from backoffice.reports.cohort import first_links
from backoffice.reports.period import Period
from conversations.courtesies.thanks import is_bare_thanks
from conversations.models import Message, Session, Transition
from conversations.states import BOT_STATES, State
from core.models import User

Cause = Transition.Cause
STAGES = (State.TRIAGE, State.QUALIFYING, State.DATA_COLLECT, State.CONFIRM)


class Ending(models.TextChoices):
    CONFIRMED = "confirmed", _("Confirmed with the bot")
    ANSWERED = "answered", _("Resolved by the bot")
    HANDED_OFF = "handed_off", _("Passed to a person unconfirmed")
    LEFT = "left", _("The customer left")
    THANKED = "thanked", _("Thanked the bot and said no more")
    OUT_OF_SCOPE = "out_of_scope", _("Asked for something not offered")
    OTHER = "other", _("Changed subject or closed by force")
    ONGOING = "ongoing", _("Still with the bot")
    NO_BOT = "no_bot", _("Without the bot")


@dataclass(frozen=True)
class Journey:
    """A number of conversations that went the same way."""

    day: date
    ending: str
    furthest: int  # an index of STAGES
    exit_state: str | None  # where, and why, it left the bot
    exit_cause: str | None
    handoff_reason: str
    total: int


def moves(**conditions: object) -> QuerySet[Transition]:
    """The outer query's session's transitions."""
    return Transition.objects.filter(session=OuterRef("pk"), **conditions)


def has(rows: QuerySet[Any]) -> Q:
    """As `Exists`, which PostgreSQL may answer by reading the whole table once."""
    return Q(IsNull(Subquery(rows.order_by().values("session")[:1]), False))


def bot_exit(field: str) -> Subquery:
    leaving = moves(source__in=BOT_STATES).exclude(target__in=BOT_STATES)
    return Subquery(leaving.values(field)[:1])


def journeys(user: User, period: Period) -> list[Journey]:
    reached = [
        When(_in_any_link(Transition.objects.filter(target=stage)), then=n)
        for n, stage in enumerate(STAGES)
        if n
    ]
    groups = (
        first_links(user, period)
        .annotate(
            day=TruncDate("created_at", tzinfo=period.zone),
            ending=_ending(),
            furthest=Case(*reversed(reached), default=0),
            exit_state=bot_exit("source"),
            exit_cause=bot_exit("cause"),
            parting=_parting_words(),
        )
        .values(
            "day", "ending", "furthest", "exit_state", "exit_cause", "handoff_reason", "parting"
        )
        .annotate(total=Count("pk"))
    )
    return [_journey(**group) for group in groups]


def _journey(parting: str | None, **fields: Any) -> Journey:
    journey = Journey(**fields)
    thanked = journey.ending == Ending.LEFT and is_bare_thanks(parting or "")
    return replace(journey, ending=Ending.THANKED) if thanked else journey


def _parting_words() -> Case:
    """The last message of a customer who then went silent, with no order or complaint under way."""
    written = Message.objects.filter(session=OuterRef("pk"), author=Message.Author.CUSTOMER)
    closed_idle = has(moves(cause=Cause.IDLE, source=State.TRIAGE, target=State.CLOSED))
    return Case(When(closed_idle, then=Subquery(written.order_by("-pk").values("text")[:1])))


def _in_any_link(rows: QuerySet[Any]) -> Q:
    """Whether the outer query's conversation has one of these rows, in whichever session."""
    own = has(rows.filter(session=OuterRef("pk")))
    linked = has(rows.filter(session__chain=OuterRef("chain")))
    return own | (Q(chain__isnull=False) & linked)


def _ending() -> Case:
    """Of a first link. Read from the transition log: a takeover clears `abandoned`."""
    bot_answered = _in_any_link(Message.objects.filter(turn__isnull=False))
    bot_moved = _in_any_link(Transition.objects.filter(turn__isnull=False))
    # A registration by an operator has no agent's transition at that moment.
    confirmations = Transition.objects.filter(
        cause=Cause.AGENT, target=State.HANDOFF_PENDING, at=F("session__confirmed_at")
    )
    rules: list[tuple[Q, Ending]] = [
        (Q(state__in=BOT_STATES), Ending.ONGOING),
        (has(moves(cause=Cause.MERGED)), Ending.NO_BOT),
        (~bot_answered & ~bot_moved, Ending.NO_BOT),
        (_in_any_link(confirmations), Ending.CONFIRMED),
        (Q(outcome=Session.Outcome.ANSWERED), Ending.ANSWERED),
        (has(moves(cause=Cause.IDLE, source__in=BOT_STATES)), Ending.LEFT),
        (Q(state=State.OUT_OF_SCOPE), Ending.OUT_OF_SCOPE),
        (Q(handed_off_at__isnull=False), Ending.HANDED_OFF),
    ]
    cases = [When(condition, then=Value(ending.value)) for condition, ending in rules]
    return Case(*cases, default=Value(Ending.OTHER.value))
