from playwright.sync_api import expect

from tests.support.inbox import conversation
from tests.support.signing_in import sign_in


def test_it_works_a_conversation_by_keyboard(page, live_server, company, ana):
    first, _ = conversation("Marina Costa"), conversation("Paulo Lima")
    sign_in(page, live_server, ana)
    page.goto(f"{live_server.url}/inbox/")
    press = page.keyboard.press

    page.keyboard.type("jj")
    expect(page.get_by_role("link", name="Paulo Lima")).to_be_focused()
    press("k")
    with page.expect_navigation():
        press("Enter")
    press("a")
    box = page.get_by_label("Sua resposta")
    expect(box).to_be_visible()
    first.refresh_from_db()
    assert first.operator == ana

    # In a field, the keys are only letters.
    box.focus()
    page.keyboard.type("tej?")
    press("Escape")
    expect(box).not_to_be_focused()
    press("r")
    expect(box).to_be_focused()
    expect(box).to_have_value("tej?")
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_it_remembers_that_shortcuts_are_off(page, live_server, company, ana):
    sign_in(page, live_server, ana)
    page.goto(f"{live_server.url}/inbox/")
    overlay = page.get_by_role("dialog", name="Atalhos de teclado")

    page.keyboard.press("?")
    overlay.get_by_label("Usar atalhos de uma tecla").uncheck()
    page.keyboard.press("Escape")
    expect(overlay).to_be_hidden()
    page.reload()
    page.keyboard.press("?")
    expect(overlay).to_be_hidden()

    page.get_by_role("button", name="Sua conta").click()
    page.get_by_role("button", name="Atalhos de teclado").click()
    expect(overlay.get_by_role("checkbox")).not_to_be_checked()
