from playwright.sync_api import expect

from tests.support.company import REGISTRATION
from tests.support.inbox import conversation, say
from tests.support.signing_in import sign_in


def test_it_keeps_a_correction_through_polls_and_copies_it(new_page, live_server, company, ana):
    session = conversation(state="HUMAN", operator=ana, cadastral_data=REGISTRATION)
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    sign_in(page, live_server, ana)
    page.goto(live_server.url + session.get_absolute_url())

    page.get_by_role("button", name="Corrigir: CEP").click()
    box = page.get_by_role("textbox", name="CEP")
    expect(box).to_have_value("01001-000")
    box.fill("8001")
    say(session, "Mudei de endereço")
    expect(page.locator("#thread")).to_contain_text("Mudei de endereço")
    expect(box).to_be_focused()
    box.press("Enter")
    expect(page.locator("#correction-error")).to_contain_text("8 dígitos")
    expect(box).to_have_value("8001")

    box.fill("80010000")
    box.press("Enter")
    expect(page.locator("#card")).to_contain_text("Corrigido por Ana")
    page.get_by_role("button", name="Copiar: CEP").click()
    expect(page.locator("#copied")).to_have_text("Copiado")
    assert page.evaluate("navigator.clipboard.readText()") == "80010-000"
