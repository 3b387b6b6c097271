from playwright.sync_api import expect

from sac.models import Claim
from tests.sac.claims.test_claims import advice
from tests.support.signing_in import sign_in


def test_it_asks_for_advice_from_the_claims_page(page, live_server, store, providers, work, ana):
    providers.script(sac_claim=400)
    store.claim()
    sign_in(page, live_server, ana)
    page.goto(live_server.url + Claim.objects.get().get_absolute_url())
    panel = page.locator(".advice")
    expect(panel).to_contain_text("nova tentativa")

    providers.script(sac_claim=advice(rationale="Veio quebrada."))
    with page.expect_navigation():
        page.locator("#ask-advice").click()
    expect(panel).to_contain_text("A IA está lendo")
    work()
    expect(panel).to_contain_text("Veio quebrada.", timeout=20_000)
