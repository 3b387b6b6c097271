from datetime import timedelta

import pytest
from django.utils import timezone

from conversations.models import Contact, Session
from core import outbox
from core.models import Company, Job, User
from handoff.actions import closing, replying
from handoff.actions.team import availability, rotation
from tests.support.api import error_of
from tests.support.inbox import conversation, say
from tests.support.providers import says
from tests.support.teams import arrive, department, in_turns, owners


@pytest.fixture
def suporte(company, ana, bia):
    Company.objects.update(business_hours={})
    return in_turns("suporte", ana, bia)


def test_it_waits_in_sight_and_is_assigned_when_someone_comes(suporte, api, worker, client, bia):
    session = conversation(department=suporte)
    worker.tick()
    assert owners(session) == [None]
    assert api("GET", "me/availability/", user=bia).json() == {"available": False}

    assert api("PUT", "me/availability/", {"available": True}, user=bia).json()["available"]
    worker.work()

    client.force_login(bia)
    assert owners(session) == ["bia"]
    assert [row.pk for row in client.get("/inbox/").context["listing"].rows] == [session.pk]
    assert "Atribuída a Bia" in client.get(session.get_absolute_url()).text
    assert error_of(api("PUT", "me/availability/", {"available": "talvez"})) == (400, "invalid")


def test_it_takes_turns_within_the_limit_and_fills_a_freed_place(suporte, worker, ana, bia):
    suporte.limit = 2
    suporte.save()
    arrive(bia, ana)
    sessions = [conversation(department=suporte) for _ in range(5)]
    worker.work()
    assert owners(*sessions) == ["bia", "ana", "bia", "ana", None]

    closing.close(sessions[1].pk, user=ana)
    worker.work()
    assert owners(sessions[4]) == ["ana"]


def test_one_round_serves_all_the_requests_that_are_due(suporte, worker, ana):
    arrive(ana)
    sessions = [conversation(department=suporte) for _ in range(3)]
    for delay in (0, 0, 0, 3600):
        outbox.enqueue(rotation.JOB, delay=delay)
    worker.work()

    rounds = Job.objects.filter(kind=rotation.JOB)
    assert owners(*sessions) == ["ana"] * 3
    assert (rounds.filter(attempts__gt=0).count(), rounds.exclude(status="done").count()) == (1, 1)


def test_it_prefers_the_contacts_owner_only_while_available(suporte, worker, ana, bia):
    arrive(bia, ana)
    first, second = conversation(department=suporte), conversation(department=suporte)
    Contact.objects.update(owner=ana)
    worker.work()
    availability.set_available(ana, False)
    third = conversation(department=suporte)
    Contact.objects.update(owner=ana)
    worker.tick()
    assert owners(first, second, third) == ["ana", "ana", "bia"]


def test_it_leaves_alone_what_is_not_its_to_give(suporte, worker, ana):
    arrive(ana)
    on_the_phone = conversation(department=suporte, phone_spoke_at=timezone.now())
    say(on_the_phone, "Já vejo", author="operator", status="sent")
    others = [
        conversation(),
        conversation(department=department("vendas", ana)),
        conversation(department=in_turns("antigo", ana, active=False)),
        conversation(department=suporte, abandoned=True, waiting_since=None),
        conversation(department=suporte, waiting_since=None),
    ]
    worker.tick()
    assert owners(on_the_phone, *others) == [None] * 6

    worker.wait(901)  # the phone has left the customer waiting
    assert owners(on_the_phone, *others) == ["ana"] + [None] * 5


def test_it_lets_the_bots_last_words_leave_first(suporte, customer, worker, providers, ana):
    arrive(ana)
    customer.reach("TRIAGE")
    worker.jammed.add("send")
    providers.script(triagem=says(3, "Vou chamar alguém."))
    customer.write("Quero uma pessoa")
    Session.objects.update(department=suporte)
    worker.tick()
    assert owners(customer.session) == [None]

    worker.jammed.clear()
    worker.work()
    worker.wait(2)
    assert owners(customer.session) == ["ana"]
    assert len(customer.received) == 2
    assert customer.received[1].startswith("Vou chamar alguém.")


def test_it_passes_a_neglected_one_round_once(suporte, worker, ana, bia):
    arrive(ana, bia)
    session = conversation(department=suporte)
    seen = []
    for seconds in (0, 600, 400, 1000):
        worker.wait(seconds)
        worker.tick()
        seen += owners(session)
    assert seen == ["ana", "ana", "bia", "bia"]
    assert Session.objects.get().neglected_at

    availability.set_available(bia, False)
    worker.tick()
    assert owners(session) == ["ana"]


def test_it_keeps_an_answered_one_with_its_owner(suporte, worker, ana, bia):
    arrive(ana, bia)
    session = conversation(department=suporte)
    worker.work()
    replying.reply(session.pk, user=ana, text="Olá")
    availability.set_available(ana, False)
    worker.wait(2000)
    worker.tick()
    assert owners(session) == ["ana"]


def test_it_gives_a_leavers_conversations_to_the_next_in_turn(suporte, worker, ana, bia, sofia):
    arrive(ana, bia)
    session = conversation(state="HUMAN", operator=ana, department=suporte)
    User.objects.filter(pk=ana.pk).update(is_active=False)
    worker.tick()
    User.objects.filter(pk=ana.pk).update(is_active=True)
    assert owners(session) == ["bia"]
    assert not availability.is_available(ana)


def test_it_assigns_after_the_broker_lost_everything(suporte, worker, ana):
    session = conversation(department=suporte)
    arrive(ana)
    worker.lose_everything()
    worker.tick()
    assert owners(session) == ["ana"]


def test_it_writes_to_the_assignee(suporte, worker, smtp, ana):
    conversation(department=suporte)
    arrive(ana)
    worker.work()
    (letter,) = smtp.received
    assert "foi atribuída a você" in letter["Subject"]


def test_availability_lapses_with_its_inbox_but_not_without_one(suporte, client, worker, ana, bia):
    client.force_login(ana)
    client.post("/inbox/presence/", {"available": "true"})
    arrive(bia)
    for _ in range(2):  # a hidden tab's pace
        worker.wait(60)
        assert 'aria-checked="true"' in client.post("/inbox/presence/").text

    worker.wait(91)
    assert [availability.is_available(user) for user in (ana, bia)] == [False, True]
    assert 'aria-checked="false"' in client.post("/inbox/presence/").text

    worker.wait(30)  # that inbox is gone too
    arrive(ana)
    worker.wait(3600)
    assert availability.is_available(ana)


@pytest.mark.parametrize("way_out", ["/logout/", "/admin/logout/"])
def test_availability_ends_on_signing_out(suporte, client, ana, way_out):
    client.force_login(ana)
    arrive(ana)
    client.post(way_out)
    assert not availability.is_available(ana)


def test_the_switch_shows_only_where_it_does_something(company, client, ana, bia, sofia):
    def shown(user):
        client.force_login(user)
        text = client.get("/inbox/").text
        return 'id="availability"' in text, 'id="team-board"' in text

    assert shown(ana) == shown(sofia) == (False, False)
    department("vendas", bia)
    assert [shown(bia), shown(sofia)] == [(False, False), (False, True)]
    in_turns("suporte", ana)
    assert [shown(ana), shown(bia), shown(sofia)] == [(True, False), (False, False), (True, True)]


def test_the_board_counts_queues_and_loads(suporte, client, ana, sofia, django_assert_num_queries):
    since = timezone.now() - timedelta(minutes=12)
    conversation(department=suporte, waiting_since=since)
    conversation(department=suporte)
    conversation(department=suporte, abandoned=True, waiting_since=None)
    conversation()
    conversation(state="HUMAN", operator=ana, waiting_since=since)
    conversation(state="HUMAN", operator=ana, waiting_since=None)
    arrive(ana)
    client.force_login(ana)
    assert client.get("/inbox/team/").status_code == 403

    client.force_login(sofia)
    with django_assert_num_queries(30, exact=False) as few:
        page = client.get("/inbox/team/")
    board = page.context["board"]
    assert [(q.department, q.waiting, q.available) for q in board.lines] == [
        (suporte, 2, 1),
        (None, 1, 0),
    ]
    assert [(p.user.username, p.available, p.load, p.owed) for p in board.people] == [
        ("ana", True, 2, 1),
        ("bia", False, 0, 0),
        ("sofia", False, 0, 0),
    ]
    assert page.text.count("12 min") == 2

    count = len(few)
    for code in "abc":
        conversation(department=in_turns(code, User.objects.create(username=code)))
    with django_assert_num_queries(count):
        client.get("/inbox/team/")
