"""Whatever the team does, in whatever order, and at the same instant."""

import random
from collections import Counter
from contextlib import suppress
from functools import partial

import pytest
from django.db.models import Count
from django.utils import timezone

from conversations.models import Contact, Message, Session, Transition
from conversations.states import ACTIVE_STATES, LEGAL_TRANSITIONS
from core.errors import Refusal
from core.models import AuditEntry, Company, User
from handoff.actions import closing, ownership
from handoff.actions.team import availability, rotation, teamwork, transfers
from tests.support.company import UserFactory
from tests.support.inbox import conversation
from tests.support.races import race
from tests.support.teams import arrive, in_turns

LIMIT = 2


class Desk:
    def __init__(self, seed, worker, supervisor):
        self.dice, self.worker, self.supervisor = random.Random(seed), worker, supervisor
        self.team = [UserFactory(username=f"op{n}") for n in range(4)]
        self.departments = [
            in_turns("suporte", *self.team[:3], limit=LIMIT),
            in_turns("vendas", *self.team[2:], limit=LIMIT),
        ]
        self.closed = set()

    def step(self):
        pick = self.dice.choice
        person, department = pick(self.team), pick(self.departments)
        held = Session.objects.filter(state="HUMAN").order_by("created_at")
        session = pick([*held] or [None])
        match self.dice.choices(range(11), [6, 4, 1, 2, 1, 2, 1, 1, 1, 1, 1])[0]:
            case 0:
                contact = conversation(department=department).contact_id
                Contact.objects.filter(pk=contact).update(owner=pick([None, person]))
            case 1:
                arrive(person)
            case 2:
                availability.withdraw(person)
            case 3 if session:
                transfers.to_department(
                    session.pk, user=session.operator, department=department.code
                )
            case 4 if session:
                teamwork.transfer(session.pk, user=session.operator, to=self.supervisor.username)
            case 5 if session:
                closing.close(session.pk, user=session.operator)
                self.closed.add(session.contact_id)
            case 6 if session:
                transfers.to_bot(session.pk, user=session.operator)
            case 7:
                User.objects.filter(pk=person.pk).update(is_active=self.dice.random() < 0.6)
            case 8:
                pick([department.members.add, department.members.remove])(person)
            case 9:
                self.worker.lose_everything()
            case 10:
                self.worker.wait(1000)

    def check(self):
        loads = Counter(Session.objects.filter(state="HUMAN").values_list("operator", flat=True))
        assert all(loads[person.pk] <= LIMIT for person in self.team)
        active = Session.objects.filter(state__in=ACTIVE_STATES)
        open_for = list(active.values_list("contact", flat=True))
        assert sorted(open_for) == sorted({c.pk for c in Contact.objects.all()} - self.closed)
        assert not active.filter(state="HUMAN").exclude(operator__is_active=True).exists()
        for session in active.filter(state="HANDOFF_PENDING"):
            assert session.waiting_since
            for member in session.department.members.all():
                assert not (availability.is_available(member) and loads[member.pk] < LIMIT)


def assert_legal_and_taken_once():
    assert all(t.target in LEGAL_TRANSITIONS[t.source] for t in Transition.objects.all())
    takings = Transition.objects.filter(target="HUMAN").order_by().values("session")
    assert not takings.annotate(times=Count("pk")).filter(times__gt=1).exists()


@pytest.mark.parametrize("seed", range(4))
def test_nobody_is_stranded_overloaded_or_second_owner(company, worker, sofia, seed):
    Company.objects.update(business_hours={})
    desk = Desk(seed, worker, sofia)
    for _ in range(20):
        for _ in range(3):
            with suppress(Refusal):
                desk.step()
        worker.tick()
        worker.work()
        desk.check()

    assert_legal_and_taken_once()
    assert AuditEntry.objects.filter(action="SESSION_ASSIGNED").count() >= 4
    assert not Message.objects.exclude(author="customer").exists()


def test_racing_workers_keep_the_limit(company, ana, bia):
    queues = [in_turns(code, ana, bia, limit=LIMIT) for code in ("suporte", "vendas")]
    sessions = [conversation(department=queues[n % 2]) for n in range(6)]
    arrive(ana, bia)

    # Each starts at its own conversation, as workers do that read the queue at different times.
    race(*(partial(rotation.assign_if_due, session.pk) for session in sessions))

    held = Counter(Session.objects.values_list("operator__username", flat=True))
    assert held == {"ana": LIMIT, "bia": LIMIT, None: 2}


def test_a_round_races_people_to_one_owner_and_one_link(company, ana, bia, sofia):
    suporte = in_turns("suporte", ana, bia)
    in_turns("vendas")
    arrive(ana)
    for _ in range(5):
        session = conversation(department=suporte)
        move = partial(transfers.to_department, session.pk, user=sofia, department="vendas")
        round_ = partial(rotation.assign_all, timezone.now())

        results = race(
            round_, round_, partial(ownership.take_over, session.pk, user=bia), move, move
        )

        assert sum(isinstance(result, Session) for result in results[3:]) == 1
        states = session.contact.sessions.order_by("created_at").values_list("state", flat=True)
        assert list(states) == ["CLOSED", "HANDOFF_PENDING"]
    assert_legal_and_taken_once()
