"""What became of the conversations that began in a period, counted by the database."""

from dataclasses import dataclass
from datetime import date

from django.db import models
from django.db.models import Case, Count, Exists, OuterRef, Q, QuerySet, Subquery, Value, When
from django.db.models.functions import TruncDate
from django.utils.translation import gettext_lazy as _

from backoffice.reports.period import Period
from conversations.models import Message, Session, Transition
from conversations.states import BOT_STATES, State

Cause = Transition.Cause
STAGES = (State.TRIAGE, State.QUALIFYING, State.DATA_COLLECT, State.CONFIRM)


class Ending(models.TextChoices):
    CONFIRMED = "confirmed", _("Confirmed with the bot")
    HANDED_OFF = "handed_off", _("Passed to a person unconfirmed")
    LEFT = "left", _("The customer left")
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


def bot_exit(field: str) -> Subquery:
    leaving = moves(source__in=BOT_STATES).exclude(target__in=BOT_STATES)
    return Subquery(leaving.values(field)[:1])


def journeys(period: Period) -> list[Journey]:
    reached = [When(Exists(moves(target=stage)), then=n) for n, stage in enumerate(STAGES) if n]
    groups = (
        Session.objects.filter(period.covers("created_at"))
        .annotate(
            day=TruncDate("created_at", tzinfo=period.zone),
            ending=_ending(),
            furthest=Case(*reversed(reached), default=0),
            exit_state=bot_exit("source"),
            exit_cause=bot_exit("cause"),
        )
        .values("day", "ending", "furthest", "exit_state", "exit_cause", "handoff_reason")
        .annotate(total=Count("pk"))
    )
    return [Journey(**group) for group in groups]


def _ending() -> Case:
    """Read from the transition log: `abandoned` is cleared when an operator takes over."""
    bot_answered = Message.objects.filter(session=OuterRef("pk"), turn__isnull=False)
    bot_absent = ~Exists(bot_answered) & ~Exists(moves(turn__isnull=False))
    # A registration by an operator has no agent's transition at that moment.
    confirmation = moves(
        cause=Cause.AGENT, target=State.HANDOFF_PENDING, at=OuterRef("confirmed_at")
    )
    rules: list[tuple[Q | Exists, Ending]] = [
        (Q(state__in=BOT_STATES), Ending.ONGOING),
        (Exists(moves(cause=Cause.MERGED)), Ending.NO_BOT),
        (Q(bot_absent), Ending.NO_BOT),
        (Exists(confirmation), Ending.CONFIRMED),
        (Exists(moves(cause=Cause.IDLE, source__in=BOT_STATES)), Ending.LEFT),
        (Q(state=State.OUT_OF_SCOPE), Ending.OUT_OF_SCOPE),
        (Q(handed_off_at__isnull=False), Ending.HANDED_OFF),
    ]
    cases = [When(condition, then=Value(ending.value)) for condition, ending in rules]
    return Case(*cases, default=Value(Ending.OTHER.value))
