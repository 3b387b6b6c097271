"""A page that was open while someone else saved never undoes what they did."""

from functools import partial

import pytest
from django.contrib import admin
from django.test import RequestFactory
from django.urls import reverse

from agents.models import Adjustment, ExtraColumn, Lookup, Parameter, Service
from conversations.models import Label, Number
from core.models import AuditEntry, Company, Department, User
from handoff.models import CannedReply, EGestor, HubSpot, ViaCep, WebhookEndpoint
from sac.models import Account, KeptAnswer
from tests.support.admin_pages import inputs_of, signed_in, submit
from tests.support.knowledge import teach
from tests.support.races import race
from tests.support.staff import SECRET, conversation

CONFLICT = "changed while this page was open"


@pytest.fixture
def browser(db):
    return signed_in("admin")


@pytest.fixture
def service(db):
    service = Service.objects.create(code="faixa", name="Faixa", price="R$ 10", turnaround="1 dia")
    Parameter.objects.create(service=service, key="cor", question="Qual cor?", choices=["azul"])
    return service


def page_of(row):
    return reverse(f"admin:{row._meta.app_label}_{row._meta.model_name}_change", args=[row.pk])


def editable_rows(user):
    """One for each page that has a form."""
    request = RequestFactory().get("/")
    request.user = user
    for model, page in admin.site._registry.items():
        if page.has_change_permission(request):
            row = model.objects.order_by("pk").last()
            assert row, f"Give this test a {model.__name__}"
            yield row


def another_value(row, inputs):
    for name in ("active", "internal", "name", "answer", "client_id"):
        if name in inputs:
            value = getattr(row, name)
            return name, not value if isinstance(value, bool) else "987"
    pytest.fail(f"Give this test a field of {type(row).__name__}")


def test_every_form_keeps_a_change_made_meanwhile(store, browser):
    conversation()
    User.objects.create_user("lia")
    CannedReply.objects.create(shortcut="oi", text="Olá!\nTudo bem?")
    KeptAnswer.objects.create(account=Account.objects.get(), question="Tem?", answer="Temos.")
    WebhookEndpoint.objects.create(url="https://hooks.example.com/a", secret=SECRET)
    HubSpot.objects.update_or_create(defaults={"token": "t"})
    EGestor.objects.update_or_create(defaults={"personal_token": "t"})
    ViaCep.objects.get_or_create()
    ExtraColumn.objects.create(name="Estoque")
    Adjustment.objects.create(code="pix", label="Pix", percent=-5)
    Department.objects.create(code="vendas", name="Vendas")
    Label.objects.create(name="vip", key="vip")
    Lookup.objects.create(
        code="FRETE", description="Frete", url="https://erp.example.com/", show=["a"], public=True
    )
    teach("Entregamos em todo o estado.")
    for row in editable_rows(browser.user):
        url, stored = page_of(row), type(row).objects.filter(pk=row.pk)
        stale = inputs_of(browser.get(url))
        name, value = another_value(row, stale)
        stored.update(**{name: value})
        refused = browser.post(url, stale)
        assert CONFLICT in refused.text, url
        saved = browser.post(url, inputs_of(refused))
        assert saved.status_code == 302, (url, saved.context["errors"])
        assert getattr(stored.get(), name) == value, url
    assert not AuditEntry.objects.filter(action__endswith="_CHANGED").exists()


def test_it_shows_both_values_when_both_changed_one_field(browser, service):
    stale = inputs_of(browser.get(page_of(service)))
    submit(browser, page_of(service), price="<b>R$ 12")
    refused = browser.post(page_of(service), stale | {"price": "R$ 15"})
    assert "&lt;b&gt;R$ 12" in refused.text
    assert (inputs_of(refused)["price"], Service.objects.get().price) == ("R$ 15", "<b>R$ 12")
    Service.objects.update(price="R$ 13")
    again = browser.post(page_of(service), inputs_of(refused))
    assert "R$ 13" in again.text
    browser.post(page_of(service), inputs_of(again))
    assert Service.objects.get().price == "R$ 15"


def test_a_second_click_on_save_is_no_conflict(browser, service):
    typed = inputs_of(browser.get(page_of(service))) | {"price": "R$ 15"}
    assert [browser.post(page_of(service), typed).status_code for _ in range(2)] == [302, 302]


def test_it_guards_inlines(browser, service):
    stale = inputs_of(browser.get(page_of(service)))
    Parameter.objects.update(choices=["azul", "verde"])
    refused = browser.post(page_of(service), stale | {"parameters-0-question": "Que cor?"})
    assert CONFLICT in refused.text
    browser.post(page_of(service), inputs_of(refused))
    assert Parameter.objects.values_list("question", "choices").get() == (
        "Que cor?",
        ["azul", "verde"],
    )


def test_it_guards_editable_lists(browser, service, monkeypatch):
    page, url = admin.site.get_model_admin(Service), "/admin/agents/service/"
    monkeypatch.setattr(page, "list_editable", ["category", "turnaround"])
    stale = inputs_of(browser.get(url))
    Service.objects.update(category="Lonas")
    refused = browser.post(url, stale | {"form-0-turnaround": "2 dias", "_save": "1"})
    assert CONFLICT in refused.text
    browser.post(url, inputs_of(refused) | {"_save": "1"})
    assert Service.objects.values_list("category", "turnaround").get() == ("Lonas", "2 dias")


def test_it_guards_inputs_that_are_parts_of_a_field(browser):
    url = page_of(Company.objects.create())
    stale = inputs_of(browser.get(url))
    Company.objects.update(business_hours={"sat": "08:00-12:00"})
    refused = browser.post(url, stale | {"business_hours_mon": "09:00-18:00"})
    browser.post(url, inputs_of(refused))
    assert Company.current().business_hours == {"mon": "09:00-18:00", "sat": "08:00-12:00"}


def test_a_deactivated_operator_stays_deactivated(browser):
    url = page_of(User.objects.create_user("lia"))
    stale = inputs_of(browser.get(url))
    submit(browser, url, is_active="")
    refused = browser.post(url, stale | {"name": "Lia"})
    browser.post(url, inputs_of(refused))
    assert not User.objects.get(name="Lia").is_active


def test_it_says_that_a_secret_changed_and_shows_neither_value(company, browser):
    url = page_of(Number.objects.get(instance="principal"))
    stale = inputs_of(browser.get(url))
    submit(browser, url, access_token="hush-theirs")
    refused = browser.post(url, stale | {"access_token": "hush-mine"})
    assert CONFLICT in refused.text
    assert "hush" not in refused.text
    browser.post(url, inputs_of(refused))
    assert Number.objects.get(instance="principal").access_token == "hush-mine"


def test_it_guards_settings_that_two_people_fill_in_for_the_first_time(browser):
    url = "/admin/handoff/hubspot/add/"
    stale = inputs_of(browser.get(url))
    submit(browser, url, token="theirs", pipeline="vendas")
    refused = browser.post(url, stale | {"stage_HUMAN": "7"})
    assert CONFLICT in refused.text
    browser.post(url, inputs_of(refused))
    saved = HubSpot.objects.values_list("token", "pipeline", "stages").get()
    assert saved == ("theirs", "vendas", {"HUMAN": "7"})


def test_of_two_saves_at_once_the_second_is_a_conflict(browser, service):
    url, stale = page_of(service), inputs_of(browser.get(page_of(service)))
    edits = {browser: {"price": "R$ 12"}, signed_in("supervisor"): {"turnaround": "2 dias"}}
    race(*(partial(client.post, url, stale | edit) for client, edit in edits.items()))
    assert AuditEntry.objects.filter(action="SERVICE_CHANGED").count() == 1


def test_two_people_add_the_same_question(browser, service):
    row = {"key": "tamanho", "question": "Qual tamanho?", "position": 1, "active": "on"}
    typed = {f"parameters-1-{name}": value for name, value in row.items()}
    stale = inputs_of(browser.get(page_of(service))) | typed | {"parameters-TOTAL_FORMS": 2}
    Parameter.objects.create(service=service, key="tamanho", question="Que tamanho?")
    assert browser.post(page_of(service), stale).context["errors"]
    assert Parameter.objects.get(key="tamanho").question == "Que tamanho?"
