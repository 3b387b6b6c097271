from playwright.sync_api import expect

from tests.support.inbox import say
from tests.support.providers import says
from tests.support.signing_in import sign_in


def test_it_keeps_the_explanation_open_through_polls(page, live_server, customer, ana):
    customer.ask("Quanto custa?", triagem=says(5, "Custa R$ 9,90."))
    sign_in(page, live_server, ana)
    page.goto(live_server.url + customer.session.get_absolute_url())

    page.locator(".message--bot").get_by_role("link", name="Por quê?").click()
    sheet = page.get_by_role("dialog", name="Por que esta resposta?")
    expect(sheet).to_contain_text("Custa R$ 9,90.")
    say(customer.session, "Alguém aí?")
    expect(page.locator("#thread")).to_contain_text("Alguém aí?")
    assert page.locator(".toast").count() == 0
    sheet.get_by_role("link", name="Abrir como página").click()
    expect(page.locator("main")).to_contain_text("GENERAL_QUESTION_ANSWERED")
