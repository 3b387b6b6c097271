from playwright.sync_api import expect

from agents.profile import current_profile
from tests.support.providers import says
from tests.support.signing_in import sign_in


def test_it_drafts_tries_and_publishes(page, live_server, company, providers, sofia):
    providers.script(triagem=[says(1, "*Bom dia*, senhor."), says(3, "Vou chamar alguém.")])
    sign_in(page, live_server, sofia)
    page.goto(f"{live_server.url}/studio/")
    page.fill("#text", "Trate por senhor.")
    expect(page.locator("#unsaved")).to_be_visible()
    page.get_by_role("button", name="Salvar rascunho").click()
    expect(page.locator("ins")).to_have_text("Trate por senhor.")
    page.wait_for_load_state()

    for message, reply in (("oi", "Bom dia, senhor."), ("uma pessoa", "Vou chamar alguém.")):
        page.fill("#message", message)
        page.press("#message", "Enter")
        expect(page.locator(".trial").last).to_contain_text(reply)
    assert "Trate por senhor." in providers.model_calls()[0].text
    expect(page.locator("#message")).to_be_disabled()
    page.click("#restart")
    expect(page.locator("#message")).to_be_enabled()

    page.get_by_role("button", name="Publicar").click()
    expect(page.get_by_text("Versão 1 em uso", exact=True)).to_be_visible()
    assert current_profile().instructions == {"triagem": "Trate por senhor."}
