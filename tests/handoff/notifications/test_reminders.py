from datetime import datetime
from uuid import uuid4

import pytest
import time_machine
from django.utils import timezone

from agents.profile import current_profile
from core.models import Company, Job
from handoff.actions import ownership
from handoff.notifications import reminders
from tests.support.staff import conversation

MONDAY, TUESDAY = "2030-03-11", "2030-03-12"


@pytest.fixture
def at(hook, tick, work):
    """Moves the clock, runs a tick, and gives the number of webhooks so far."""
    hours = {"mon": "08:00-18:00", "tue": "08:00-18:00"}
    Company.objects.update(
        business_hours=hours, timezone="America/Sao_Paulo", renotify_seconds=600, revision=uuid4()
    )
    with time_machine.travel(datetime.fromisoformat(f"{MONDAY}T09:00-03:00"), tick=False) as clock:

        def at(time, day=MONDAY):
            clock.move_to(datetime.fromisoformat(f"{day}T{time}-03:00"))
            tick()
            work()
            return sum(call.body["type"] == "handoff.reminder" for call in hook.received)

        yield at


def test_it_repeats_with_a_new_id_until_takeover(at, hook, ana):
    session = conversation()
    assert [at(time) for time in ("09:09", "09:10", "09:19", "09:20")] == [0, 1, 1, 2]
    assert len({call.body["id"] for call in hook.received}) == 2
    assert {call.body["type"] for call in hook.received} == {"handoff.reminder"}
    assert "há 20" in hook.received[1].body["text"]
    ownership.take_over(session.pk, user=ana)
    assert at("10:00") == 2


def test_it_counts_business_hours_only(at):
    at("17:56")
    conversation()
    assert [at("18:30"), at("08:05", TUESDAY), at("08:06", TUESDAY)] == [0, 0, 1]


def test_it_keeps_an_overdue_reminder_for_the_opening(at):
    conversation()
    assert [at("22:00"), at("08:00", TUESDAY)] == [0, 1]


def test_it_skips_conversations_where_nobody_waits(at, ana):
    conversation(abandoned=True, waiting_since=None)
    conversation("HUMAN", operator=ana, waiting_since=timezone.now())
    assert at("11:00") == 0


def test_it_reminds_once_when_ticks_overlap(at):
    conversation()
    earlier = datetime.fromisoformat(f"{MONDAY}T09:10-03:00")
    read_by_a_slow_tick = reminders.find_due(current_profile(), earlier)
    assert at("09:11") == len(read_by_a_slow_tick) == 1
    reminders.claim(read_by_a_slow_tick, earlier)
    assert at("09:12") == 1


def test_it_drops_a_queued_reminder_after_takeover(at, hook, ana):
    session = conversation()
    hook.answers = [503]
    assert at("09:10") == 1
    ownership.take_over(session.pk, user=ana)
    assert at("09:15") == 1
    assert not Job.objects.filter(provider__startswith="webhook").exclude(status="done").exists()


def test_it_drops_a_reminder_that_a_much_newer_one_replaces(at, hook):
    conversation()
    hook.answers = [503]
    at("09:10")
    reminders.remind(datetime.fromisoformat(f"{MONDAY}T11:00-03:00"))
    assert at("11:01") == 2


def test_it_mails_one_digest_for_each_interval(at, smtp):
    conversation(name="Primeira Pessoa")
    at("09:05")
    conversation(name="Segunda Pessoa")
    for time, mails in (("09:09", 0), ("09:10", 1), ("09:15", 1), ("09:20", 2), ("19:00", 2)):
        at(time)
        assert len(smtp.received) == mails, time
    body = smtp.received[0].get_content()
    assert "2 conversas aguardam" in smtp.received[0]["Subject"]
    assert body.index("Primeira Pessoa") < body.index("Segunda Pessoa")


def test_it_costs_the_same_however_many_wait(at, django_assert_num_queries):
    for _ in range(30):
        conversation()
    assert at("09:10") == 30
    with django_assert_num_queries(2):
        reminders.remind(timezone.now())
