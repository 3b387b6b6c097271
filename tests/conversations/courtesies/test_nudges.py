from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from conversations.courtesies.nudges import nudge_silent_leads
from conversations.models import Message
from core.models import Company
from core.work.lanes import Lane
from handoff.actions import ownership
from handoff.explanations.wording import BY_PURPOSE
from tests.support.company import set_policy
from tests.support.providers import SEND, says
from tests.support.races import race


@pytest.fixture(autouse=True)
def _nudging(company):
    set_policy(nudge_seconds=3600)


def nudges(customer):
    return customer.received.count(Company.current().text_nudge)


def test_it_reminds_a_lead_once_and_moves_no_clock(customer, worker, providers, ana, client):
    silent_since = customer.reach("QUALIFYING").session.last_message_at
    worker.wait(3500)
    assert nudges(customer) == 0
    worker.wait(200)
    assert (nudges(customer), customer.session.last_message_at) == (1, silent_since)

    customer.ask("Voltei", qualificacao=says(1))
    assert Company.current().text_nudge not in providers.seen("/model/chat/completions")[-1].text
    worker.wait(7200)
    assert nudges(customer) == 1
    client.force_login(ana)
    url = reverse("explanations:message", args=[Message.objects.get(purpose="nudge").pk])
    assert str(BY_PURPOSE["nudge"]) in client.get(url).text


def test_it_sends_one_when_sweeps_overlap(customer, work):
    customer.reach("QUALIFYING")
    later = timezone.now() + timedelta(hours=2)
    race(*[lambda: nudge_silent_leads(later)] * 3)
    work()

    assert nudges(customer) == 1


def test_it_leaves_everyone_else_alone(new_customer, worker):
    asked, waiting = new_customer().reach("TRIAGE"), new_customer().reach("HANDOFF_PENDING")
    (stopped := new_customer().reach("QUALIFYING")).write("PARE")
    worker.wait(7200)

    assert [nudges(each) for each in (asked, waiting, stopped)] == [0, 0, 0]


def test_it_waits_for_business_hours_and_keeps_inside_the_window(new_customer, worker):
    late = new_customer().reach("QUALIFYING")
    today = timezone.localdate()
    set_policy(holidays=[str(today + timedelta(days=days)) for days in range(-1, 4)])
    worker.wait(20 * 3600)
    recent = new_customer().reach("QUALIFYING")
    worker.wait(5 * 3600)
    assert nudges(recent) == 0

    set_policy(holidays=[])
    worker.tick()
    assert (nudges(late), nudges(recent)) == (0, 1)


@pytest.mark.parametrize("event", ["takeover", "answer"])
def test_it_drops_one_that_is_overtaken_in_the_outbox(customer, worker, ana, event):
    customer.reach("QUALIFYING")
    worker.jammed.add(Lane.SEND)
    nudge_silent_leads(timezone.now() + timedelta(hours=2))
    if event == "takeover":
        ownership.take_over(customer.session.pk, user=ana)
    else:
        customer.write("Voltei")
    worker.jammed.clear()
    worker.work()

    assert (nudges(customer), Message.objects.get(purpose="nudge").status) == (0, "cancelled")
    assert not Message.objects.filter(status="queued")


@pytest.mark.parametrize("answer", [(400, {"error": {"code": 131026}}), (502, {})])
def test_it_bothers_nobody_when_it_fails(customer, worker, providers, answer):
    sends = len(customer.reach("QUALIFYING").sends)
    providers.on("POST", SEND, answer)
    worker.wait(3700)
    worker.wait(3700)

    assert (len(customer.sends), customer.session.state) == (sends + 1, "QUALIFYING")
    assert not Message.objects.filter(needs_attention=True)
