from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from django.db import transaction

from conversations.models import Session
from core import outbox
from core.models import Department, User
from handoff import access
from handoff.models import WebhookEndpoint
from handoff.notifications import mail, sac_notices
from handoff.notifications.events import Event
from handoff.search.results import search
from sac.models import Account
from tests.support.company import set_policy
from tests.support.drafts import question_draft
from tests.support.staff import conversation


@pytest.fixture
def finance(company, bia):
    department = Department.objects.create(code="financeiro", name="Financeiro")
    department.members.add(bia)
    return department


def test_an_operator_sees_their_own_their_departments_and_those_with_none(finance, ana, bia, sofia):
    theirs, free = conversation(department=finance), conversation()
    lent = conversation("HUMAN", department=finance, operator=ana)
    assert set(access.sessions(ana)) == {free, lent}
    assert set(access.sessions(bia)) == set(access.sessions(sofia)) == {theirs, free, lent}


def test_a_deactivated_department_strands_nobody_and_keeps_its_history(finance, ana):
    waiting = conversation(department=finance)
    conversation("CLOSED", department=finance)
    Department.objects.update(active=False)
    assert list(access.sessions(ana)) == [waiting]


def test_a_chain_is_read_backwards_only(finance, ana, bia, api):
    sales = Department.objects.create(code="vendas", name="Vendas")
    sales.members.add(ana)
    first = conversation(department=sales)
    assert api("POST", f"sessions/{first.pk}/takeover/", {}).status_code == 200
    moved = api("POST", f"sessions/{first.pk}/transfer/", {"department": "financeiro"})
    assert access.sees(bia, first.pk)
    assert not access.sees(ana, moved.json()["id"])


def test_a_hidden_registration_finds_no_contact(finance, ana, bia):
    seen = conversation(cadastral_data={"cidade": "Londrina", "cep": "86010-000"})
    Session.objects.create(
        contact=seen.contact,
        number=seen.number,
        state="CLOSED",
        department=finance,
        cadastral_data={"cidade": "Londrina", "cpf_cnpj": "529.982.247-25"},
    )
    queries = ("52998224725", "maria 529", "londr", "86010000", "maria")
    assert [bool(search(q, ana).contacts) for q in queries] == [False, False, True, True, True]
    assert all(search(query, bia).contacts for query in queries)


def test_a_departments_webhook_hears_only_of_its_own(finance, hook, work):
    WebhookEndpoint.objects.update(department=finance)
    own = conversation(department=finance)
    with transaction.atomic():
        for session in (own, conversation()):
            outbox.emit("session.handed_off", session_id=str(session.pk))
    work()
    assert [call.body["data"]["id"] for call in hook.received] == [str(own.pk)]


def test_only_a_stores_department_is_emailed_of_its_drafts(finance, smtp, bia, work):
    User.objects.filter(pk=bia.pk).update(email="bia@example.com")
    draft = question_draft()
    Account.objects.update(department=finance)
    with transaction.atomic():
        mail.queue(Event(sac_notices.DRAFT_CREATED, str(draft.pk)))
    work()
    assert [sent["To"] for sent in smtp.received] == ["bia@example.com"]


def test_reminders_keep_each_departments_hours(finance, hook, smtp, bia, tick, work):
    User.objects.filter(pk=bia.pk).update(email="bia@example.com")
    finance.business_hours = {"sat": "08:00-12:00"}
    finance.save()
    set_policy(business_hours={"mon": "08:00-18:00"})
    saturday = datetime(2030, 3, 9, 12, tzinfo=UTC)
    with time_machine.travel(saturday, tick=False) as clock:
        own = conversation(department=finance)
        conversation()
        clock.shift(timedelta(minutes=11))
        tick()
        work()
    assert [call.body["data"]["id"] for call in hook.received] == [str(own.pk)]
    assert [sent["To"] for sent in smtp.received] == ["bia@example.com"]


def test_a_supervisor_sets_one_up_in_the_admin(company, client, sofia, ana):
    client.force_login(sofia)
    form = {"name": "Suporte", "code": "suporte", "position": 0, "active": "on", "assign": "manual"}
    form |= {"members": [ana.pk], "business_hours_sat": "08:00-12:00"}
    assert client.post("/admin/core/department/add/", form).status_code == 302
    department = ana.departments.get()
    assert department.business_hours == {"sat": "08:00-12:00"}
    assert "08:00-12:00" in client.get(f"/admin/core/department/{department.pk}/change/").text
