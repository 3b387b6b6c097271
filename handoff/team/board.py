"""The queues and the people of the moment, for supervisors."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, Min, Q

from conversations.states import State
from core.models import Department, User
from handoff import access, ranking
from handoff.actions.team import availability, rotation


@dataclass(frozen=True)
class Person:
    user: User
    available: bool
    departments: list[Department]
    load: int
    owed: int  # conversations in which the customer waits for their reply
    owed_since: datetime | None

    @property
    def is_full(self) -> bool:
        """None of their round-robin departments would give them another."""
        limits = [d.limit for d in self.departments if d.assign == Department.Assign.ROUND_ROBIN]
        return bool(limits) and all(limit and self.load >= limit for limit in limits)


@dataclass(frozen=True)
class Line:
    department: Department | None
    waiting: int
    since: datetime | None
    available: int


@dataclass(frozen=True)
class Board:
    lines: list[Line]
    people: list[Person]


def board_for(user: User, now: datetime) -> Board:
    people = _people(user, now)
    rows = access.sessions(user).filter(ranking.WAITING).values_list("department")
    queues = {pk: (n, at) for pk, n, at in rows.annotate(n=Count("pk"), at=Min("waiting_since"))}
    shown = Department.objects.filter(Q(active=True) | Q(pk__in=[pk for pk in queues if pk]))
    lines = [
        Line(
            department,
            *queues.get(department.pk, (0, None)),
            available=sum(p.available and department in p.departments for p in people),
        )
        for department in shown
    ]
    return Board([*lines, Line(None, *queues.get(None, (0, None)), available=0)], people)


def _people(user: User, now: datetime) -> list[Person]:
    team = User.objects.filter(is_active=True).in_bulk()
    present = set(availability.present(now).values_list("pk", flat=True))
    loads = rotation.loads(access.sessions(user))
    owing = access.sessions(user).filter(
        state=State.HUMAN, waiting_since__isnull=False, snoozed_until=None
    )
    tallies = owing.values_list("operator").annotate(n=Count("pk"), at=Min("waiting_since"))
    owed = {pk: (count, since) for pk, count, since in tallies}
    departments = defaultdict(list)
    for department in Department.objects.filter(active=True).prefetch_related("members"):
        for member in department.members.all():
            departments[member.pk].append(department)
    people = [
        Person(member, pk in present, departments[pk], loads[pk], *owed.get(pk, (0, None)))
        for pk, member in team.items()
    ]
    return sorted(people, key=lambda person: (not person.available, str(person.user).casefold()))
