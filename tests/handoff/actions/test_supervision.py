from datetime import datetime
from functools import partial
from uuid import uuid4

import pytest
import time_machine
from django.utils import timezone

from conversations.models import Session
from core.models import AuditEntry, Company, User
from handoff.actions import ownership
from handoff.actions.team import teamwork
from handoff.notifications import neglect
from tests.support.races import race
from tests.support.staff import conversation


def owner_of(session):
    return Session.objects.get(pk=session.pk).operator


@pytest.fixture
def at(hook, tick, work):
    """Moves the clock, runs a tick, and gives the number of alerts so far."""
    hours = {"mon": "08:00-12:00, 13:00-18:00"}
    Company.objects.update(business_hours=hours, neglect_seconds=600, revision=uuid4())
    with time_machine.travel(datetime.fromisoformat("2030-03-11T09:00-03:00"), tick=False) as clock:

        def at(time):
            clock.move_to(datetime.fromisoformat(f"2030-03-11T{time}-03:00"))
            tick()
            work()
            return sum(call.body["type"] == "handoff.neglected" for call in hook.received)

        yield at


def test_it_tells_supervisors_once_counting_business_hours(at, smtp, ana, sofia):
    User.objects.filter(pk=sofia.pk).update(email="sofia@example.com")
    at("11:56")
    ownership.take_over(conversation().pk, user=ana)
    assert [at(time) for time in ("12:30", "13:05", "13:06", "14:00")] == [0, 0, 1, 1]
    [mail] = smtp.received
    assert mail["To"] == "sofia@example.com"
    assert "resposta de Ana" in mail["Subject"]


def test_it_gives_each_new_owner_the_whole_time(at, ana, bia):
    session = conversation()
    at("09:08")
    ownership.take_over(session.pk, user=ana)
    assert [at("09:17"), at("09:18")] == [0, 1]
    teamwork.transfer(session.pk, user=ana, to="bia")
    assert [at("09:27"), at("09:28")] == [1, 2]


def test_it_flags_once_when_sweeps_overlap(at, ana):
    long_ago = timezone.now().replace(hour=0)
    conversation("HUMAN", operator=ana, waiting_since=long_ago)
    conversation("HUMAN", operator=ana, taken_at=long_ago)  # the customer is not waiting
    race(*[partial(neglect.flag_neglected, timezone.now())] * 2)
    assert AuditEntry.objects.filter(action="SESSION_NEGLECTED").count() == 1


@pytest.mark.parametrize("chosen", [True, False])
def test_it_passes_conversations_on_when_the_admin_deactivates(
    client, company, ana, bia, root, chosen
):
    held, closed = conversation("HUMAN", operator=ana), conversation("CLOSED", operator=ana)
    client.force_login(root)
    url, form = f"/admin/core/user/{ana.pk}/change/", {"username": "ana", "role": "operator"}
    assert "Conversas abertas: 1" in client.get(url).text
    assert "continua na equipe" in client.post(url, form | {"heir": ana.pk}).text
    assert client.post(url, form | {"heir": bia.pk if chosen else ""}).status_code == 302
    assert (owner_of(held), owner_of(closed)) == (bia if chosen else root, ana)
    assert held.notes.get().author is None
    assert "desativada" in held.notes.get().text


def test_it_rescues_conversations_after_any_other_deactivation(
    company, tick, work, ana, bia, sofia, root
):
    session = conversation("HUMAN", operator=ana)
    for leaver, heir in [(ana, sofia), (sofia, root), (root, bia), (bia, bia)]:
        User.objects.filter(pk=leaver.pk).update(is_active=False)
        tick()
        work()
        assert owner_of(session) == heir
