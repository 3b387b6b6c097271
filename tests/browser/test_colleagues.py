"""Snoozing, labels, mentions and onlookers, with several operators at once."""

from datetime import timedelta

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.utils import timezone
from playwright.sync_api import expect

from conversations.customers.labels import labels_named
from conversations.models import Session
from handoff.actions import snoozing
from tests.support.inbox import conversation
from tests.support.signing_in import sign_in
from tests.support.teams import department

PHONE = {"viewport": {"width": 390, "height": 800}}


@pytest.fixture
def desk_of(new_page, live_server, company):
    def open_desk(user, session=None, **options):
        page = new_page(**options)
        sign_in(page, live_server, user)
        page.goto(live_server.url + (session.get_absolute_url() if session else "/inbox/"))
        return page

    return open_desk


def press(page, key):
    page.keyboard.press("Escape")
    page.keyboard.press(key)


def assert_usable(page):
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    found = Axe().run(page).response["violations"]
    assert [each["id"] for each in found if each["impact"] in ("serious", "critical")] == []


def test_a_snoozed_conversation_leaves_the_work_and_returns(desk_of, ana, bia):
    session = conversation(state="HUMAN", operator=ana)
    anas, bias = desk_of(ana, session, **PHONE), desk_of(bia, session)
    press(bias, "z")
    expect(bias.locator("#toasts")).to_contain_text("Esta conversa está com Ana")

    press(anas, "z")
    expect(anas.get_by_role("button", name="Daqui a 1 hora")).to_be_focused()
    assert_usable(anas)
    for key in ["ArrowDown"] * 4:
        anas.keyboard.press(key)
    expect(anas.locator(":focus")).to_contain_text("Só modelo")
    anas.keyboard.press("Enter")
    expect(anas.locator("#snoozed")).to_contain_text("só poderá enviar um modelo")
    expect(bias.locator("#snoozed")).to_contain_text("Adiada até")
    expect(bias.locator("#unsnooze")).to_have_count(0)
    expect(anas.locator("#tab-todo")).to_have_attribute("data-count", "0")
    assert_usable(anas)

    anas.locator("#unsnooze").click()
    expect(anas.locator("#tab-todo")).to_have_attribute("data-count", "1")
    press(anas, "z")
    until = timezone.localtime() + timedelta(days=3)
    anas.get_by_label("Outro horário").fill(f"{until:%Y-%m-%dT%H:%M}")
    expect(anas.locator("#snooze-window")).to_have_class("notice notice--warning")
    anas.keyboard.press("Enter")
    expect(anas.locator("#tab-snoozed")).to_have_attribute("data-count", "1")

    snoozing.wake_due(until)
    expect(anas.locator("#thread")).to_contain_text("O adiamento terminou")
    expect(anas.locator("#tab-todo")).to_have_attribute("data-count", "1")
    expect(anas.locator("#tab-snoozed")).to_have_count(0)


def test_two_people_label_at_once_and_one_keeps_a_filter(desk_of, ana, bia):
    session = conversation(department=department("vendas", ana, bia))
    conversation("Outro Cliente").labels.set(labels_named(["Orçamento"]))
    anas, bias = desk_of(ana, session), desk_of(bia, session, **PHONE)
    for page, typed in ((anas, "atacado, <b>vip"), (bias, "orca")):
        press(page, "l")
        expect(page.locator("#new-labels")).to_be_focused()
        page.keyboard.type(typed)
    anas.keyboard.press("Enter")
    expect(anas.locator("#card-labels")).to_contain_text("<b>vip")
    bias.keyboard.press("Tab")
    bias.keyboard.press("Space")
    assert_usable(bias)
    bias.keyboard.press("Enter")
    expect(anas.locator("#card-labels .badge")).to_have_text(["<b>vip", "atacado", "Orçamento"])
    assert Session.objects.get(pk=session.pk).labels.count() == 3

    anas.reload()
    anas.get_by_role("button", name="Filtros").click()
    anas.locator("#filter-label").select_option(label="atacado")
    anas.get_by_role("button", name="Aplicar filtros").click()
    expect(anas.locator(".row")).to_have_count(1)
    anas.get_by_role("button", name="Filtros").first.click()
    anas.get_by_label("Salvar os filtros aplicados como").fill("Atacadistas")
    anas.keyboard.press("Enter")
    expect(anas.get_by_role("link", name="Atacadistas")).to_be_visible()
    assert_usable(anas)


def test_a_mention_calls_a_colleague_who_is_then_seen_looking(desk_of, ana, bia, sofia):
    session = conversation(state="HUMAN", operator=ana, department=department("vendas", ana))
    session.labels.set(labels_named(["atacado"]))
    anas, sofias = desk_of(ana, session), desk_of(sofia)
    press(anas, "p")
    anas.keyboard.type("Desconto, @so")
    expect(anas.locator("#mentionable").get_by_role("option")).to_have_text(["Sofia @sofia"])
    assert_usable(anas)
    anas.keyboard.press("Enter")
    anas.keyboard.type("e @bia?")
    anas.keyboard.press("Enter")
    expect(anas.locator("#thread")).to_contain_text("Desconto, @sofia e @bia?")
    expect(anas.locator("#toasts")).to_contain_text("não tem acesso a esta conversa: Bia.")

    sofias.locator("#tab-mentions").click()
    sofias.get_by_role("link", name="Menciona você").click()
    expect(sofias.locator("#onlookers")).to_have_text("Ana também está vendo")
    expect(sofias.locator("#tab-mentions")).to_have_attribute("data-count", "0")
    expect(anas.locator("#onlookers")).to_have_text("Sofia também está vendo", timeout=20_000)
    assert_usable(sofias)
    sofias.locator("#rail-inbox").click()
    expect(anas.locator("#onlookers")).to_be_empty(timeout=20_000)
