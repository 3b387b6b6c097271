"""How each of a period's conversations was attended: by whom, how soon and to what end."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from backoffice.reports.cohort import all_links
from backoffice.reports.journeys import Cause, has, moves
from backoffice.reports.period import Period
from conversations.models import Session
from conversations.states import TERMINAL_STATES, State
from core.hours import Schedule
from core.models import Company, Department, User

NOBODY_WAITS = (Cause.IDLE, Cause.PHONE, Cause.OPERATOR)
NOTHING_RESOLVED = (Session.Outcome.SPAM, Session.Outcome.NO_ANSWER)

Schedules = Mapping[int | None, Schedule]  # by department


class Link(NamedTuple):
    pk: UUID
    chain: UUID | None
    state: str
    outcome: str
    number_id: int
    department_id: int | None
    operator_id: int | None
    rating: int | None
    created_at: datetime
    handed_off_at: datetime | None
    first_reply_at: datetime | None
    closed_at: datetime | None
    rating_asked_at: datetime | None
    nobody_waited: bool
    closed_by_person: bool
    merged: bool


class Duration(NamedTuple):
    """In seconds."""

    clock: float
    business: float


@dataclass(frozen=True, slots=True)
class Conversation:
    last: Link  # its department, labels, outcome and rating are the conversation's
    operator_id: int | None  # the last person who had it
    reached_people: bool
    waited: bool
    first_reply: Duration | None
    resolution: Duration | None

    @property
    def is_open(self) -> bool:
        return self.last.state not in TERMINAL_STATES

    @property
    def was_asked_to_rate(self) -> bool:
        return bool(self.last.rating_asked_at or self.last.rating)


def conversations(
    user: User, period: Period, company: Company, dated_by: str = "created_at"
) -> list[Conversation]:
    """Without those merged into another, which goes on for them."""
    sessions = all_links(user, period, dated_by).annotate(
        nobody_waited=has(moves(target=State.HANDOFF_PENDING, cause__in=NOBODY_WAITS)),
        closed_by_person=has(moves(target=State.CLOSED, cause=Cause.OPERATOR)),
        merged=has(moves(cause=Cause.MERGED)),
    )
    chains: defaultdict[UUID, list[Link]] = defaultdict(list)
    for row in sessions.order_by("created_at").values_list(*Link._fields).iterator():
        link = Link(*row)
        chains[link.chain or link.pk].append(link)
    schedules = _schedules(company)
    return [_joined(links, schedules) for links in chains.values() if not links[-1].merged]


def in_business_hours(durations: Iterable[Duration | None]) -> list[float]:
    return [duration.business for duration in durations if duration]


def _schedules(company: Company) -> Schedules:
    """Not the profile's, which forgets a department once it is deactivated."""
    schedules: dict[int | None, Schedule] = {None: company.schedule}
    for pk, hours in Department.objects.values_list("pk", "business_hours"):
        own = hours if any(hours.values()) else company.business_hours
        schedules[pk] = Schedule.parse(own, company.holidays, company.timezone)
    return schedules


def _joined(links: Sequence[Link], schedules: Schedules) -> Conversation:
    first, last = links[0], links[-1]
    asked = None if first.nobody_waited else first.handed_off_at
    replied = next((link.first_reply_at for link in links if link.first_reply_at), None)
    is_resolved = last.closed_by_person and last.outcome not in NOTHING_RESOLVED
    resolved = last.closed_at if is_resolved else None
    return Conversation(
        last=last,
        operator_id=next((link.operator_id for link in reversed(links) if link.operator_id), None),
        reached_people=first.handed_off_at is not None,
        waited=asked is not None,
        first_reply=_between(asked, replied, links, schedules),
        resolution=_between(first.created_at, resolved, links, schedules),
    )


def _between(
    start: datetime | None, end: datetime | None, links: Sequence[Link], schedules: Schedules
) -> Duration | None:
    """Each stretch goes by the hours of the department that had the conversation then."""
    if not (start and end):
        return None
    changes = [link.created_at for link in links[1:]]
    business = sum(
        schedules[link.department_id].open_seconds(max(since, start), min(until, end))
        for link, since, until in zip(links, [start, *changes], [*changes, end], strict=True)
    )
    return Duration(max(0.0, (end - start).total_seconds()), business)
