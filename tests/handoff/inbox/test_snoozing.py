from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone

from conversations.models import Session
from core.hours import Schedule
from core.models import Company
from handoff.inbox.snooze_choices import choices
from tests.support.api import error_of
from tests.support.inbox import conversation, say


def later(**delta):
    return (timezone.now() + timedelta(**delta)).isoformat()


def listed(desk, view):
    return [row.pk for row in desk.get(f"/inbox/?view={view}").context["listing"].rows]


@pytest.fixture
def held(company, ana):
    return conversation(state="HUMAN", operator=ana, unread=2)


@pytest.fixture
def snoozed(held, api):
    assert api("POST", f"sessions/{held.pk}/snooze/", {"until": later(days=7)}).status_code == 200
    return held


def test_it_is_no_work_until_its_time_and_then_it_is(snoozed, desk, api, worker):
    worker.wait(6 * 86400)
    assert [listed(desk, view) for view in ("todo", "mine", "snoozed")] == [[], [], [snoozed.pk]]
    assert 'id="tab-snoozed"' in desk.get("/inbox/").text
    assert Session.objects.get().neglected_at is None

    worker.wait(86400 + 1)
    worker.tick()
    assert [listed(desk, view) for view in ("todo", "snoozed")] == [[snoozed.pk], []]
    assert 'id="tab-snoozed"' not in desk.get("/inbox/").text
    shown = api("GET", f"sessions/{snoozed.pk}/").json()
    assert (shown["snoozed_until"], shown["operator"], shown["neglected_at"]) == (None, "ana", None)
    assert desk.get(snoozed.get_absolute_url()).text.count("O adiamento terminou") == 1


def test_the_customer_ends_it(customer, ana, api, desk, worker):
    pk = customer.reach("HUMAN", ana).session.pk
    api("POST", f"sessions/{pk}/snooze/", {"until": later(days=2)})
    assert listed(desk, "todo") == []
    customer.write("Mudei de ideia")
    assert listed(desk, "todo") == [pk]
    worker.tick()
    assert (customer.session.snoozed_until, customer.session.notes.count()) == (None, 0)


@pytest.mark.parametrize(
    ("action", "body"), [("transfer", {"to": "bia"}), ("close", {}), ("snooze", {"until": None})]
)
def test_these_end_it(snoozed, api, bia, action, body):
    assert api("POST", f"sessions/{snoozed.pk}/{action}/", body).json()["snoozed_until"] is None


def test_only_its_owner_snoozes_it(held, api, sofia):
    refusal = api("POST", f"sessions/{held.pk}/snooze/", {"until": later(hours=1)}, user=sofia)
    assert error_of(refusal) == (409, "not_owner")
    refusal = api("POST", f"sessions/{conversation().pk}/snooze/", {"until": later(hours=1)})
    assert error_of(refusal) == (409, "not_taken")


def test_it_refuses_a_time_that_makes_no_sense(held, api, desk):
    extremes = ["0001-01-01T00:00:00+14:00", "9999-12-31T23:59:59"]
    for until in (later(minutes=-1), later(days=400), "quinta", "", 5, *extremes):
        assert api("POST", f"sessions/{held.pk}/snooze/", {"until": until}).status_code == 400
        assert desk.post(f"/inbox/{held.pk}/snooze/", {"until": until}).status_code == 400
    assert Session.objects.get().snoozed_until is None


def test_it_does_not_bury_a_message_that_the_page_has_not_shown(held, desk):
    body = {"until": later(hours=1), "last_seen_message_id": held.messages.get().pk}
    say(held, "Mais uma coisa", handled_by="person")
    assert desk.post(f"/inbox/{held.pk}/snooze/", body).status_code == 409
    assert listed(desk, "todo") == [held.pk]


@pytest.mark.parametrize(("hours", "warned"), [(23, False), (25, True)])
def test_it_warns_when_it_outlasts_the_window(held, api, desk, hours, warned):
    answer = api("POST", f"sessions/{held.pk}/snooze/", {"until": later(hours=hours)})
    assert answer.json()["outlasts_window"] is warned
    assert ("só poderá enviar um modelo" in desk.get(held.get_absolute_url()).text) is warned


def test_a_typed_time_is_the_companys(held, desk):
    company = Company.current()
    company.timezone = "America/Manaus"
    company.save()
    day = timezone.now().date() + timedelta(days=3)
    desk.post(f"/inbox/{held.pk}/snooze/", {"until": f"{day}T09:30"})
    assert Session.objects.get().snoozed_until.isoformat() == f"{day}T13:30:00+00:00"


def test_it_offers_the_start_of_each_working_day():
    hours = dict.fromkeys(["mon", "tue", "wed", "thu", "fri"], "09:00-18:00")
    schedule = Schedule.parse(hours, ["2027-03-08"], "America/Manaus")
    thursday_night = datetime(2027, 3, 5, 2, tzinfo=ZoneInfo("UTC"))
    assert [(c.label, f"{c.at:%d %H%z}") for c in choices(schedule, thursday_night)[2:5]] == [
        ("Amanhã de manhã", "05 09-0400"),
        ("Terça-feira", "09 09-0400"),
        ("Quarta-feira", "10 09-0400"),
    ]
