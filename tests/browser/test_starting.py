import pytest
from playwright.sync_api import expect

from conversations.models import Contact, Session
from tests.support import evolution, templates
from tests.support.announcing import announce
from tests.support.inbox import conversation
from tests.support.providers import SEND
from tests.support.signing_in import sign_in


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.parametrize("width", [1280, 390])
def test_it_starts_a_conversation_from_the_keyboard(
    new_page, live_server, company, providers, ana, work, width
):
    evolution.create_number(providers)
    templates.stored(components=[{"type": "BODY", "text": "Olá! Podemos conversar?"}])
    conversation("Marina Costa", "CLOSED")
    Contact.objects.update(opted_out="all")
    page = new_page(viewport={"width": width, "height": 800})
    sign_in(page, live_server, ana)
    page.goto(f"{live_server.url}/inbox/")

    page.keyboard.press("c")
    expect(page.locator("#recipient")).to_be_focused()
    page.keyboard.type("marina")
    expect(page.locator("#matches .badge--danger")).to_be_visible()
    page.locator("#instance").select_option("principal")
    page.locator("#recipient").fill("(11) 95555-0001")
    expect(page.locator("#matches")).to_contain_text("+55 11 95555-0001")
    page.keyboard.press("Tab")
    page.keyboard.type("Dona Nova")
    assert fits(page)
    page.keyboard.press("Enter")

    expect(page.locator("#contact-name")).to_contain_text("Dona Nova")
    page.locator("#template-choice").select_option(index=1)
    page.locator(".templates__form:visible button").click()
    expect(page.locator("#thread")).to_contain_text("Podemos conversar?")
    work()
    assert [call.json["type"] for call in providers.seen(SEND)] == ["template"]
    assert Session.objects.get(state="HUMAN").operator == ana


def test_a_supervisor_deals_with_a_notice_that_failed(
    new_page, live_server, api, providers, sofia, work
):
    evolution.create_number(providers)
    providers.on("POST", evolution.SEND, evolution.error_answer(400, [{"exists": False}]))
    announce(api, sofia)
    work()
    page = new_page(viewport={"width": 390, "height": 800})
    sign_in(page, live_server, sofia)
    page.goto(f"{live_server.url}/inbox/")

    page.locator("#undelivered a").click()
    expect(page.locator(".starting__failure")).to_contain_text("Seu pedido saiu.")
    assert fits(page)
    page.locator(".starting__failure button").click()

    expect(page.locator(".starting .empty")).to_be_visible()
