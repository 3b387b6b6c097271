"""axe-core on every kind of page. Each is loaded once and checked in both themes."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from sac.models import Claim
from tests.support.drafts import post_sale_draft
from tests.support.inbox import conversation, say
from tests.support.meli import Store
from tests.support.signing_in import sign_in


def findings(page):
    """The serious and critical ones, as lines that say where to look."""
    found = []
    for theme in ("light", "dark"):
        # Without motion, no colour is measured halfway through a transition.
        page.emulate_media(color_scheme=theme, reduced_motion="reduce")
        found += [
            f"{page.url} {theme}: {rule['id']} at {node['target']}: {node['failureSummary']}"
            for rule in Axe().run(page).response["violations"]
            if rule["impact"] in ("serious", "critical")
            for node in rule["nodes"]
        ]
    return found


def visit(page, url):
    assert page.goto(url).ok
    assert page.url == url
    return findings(page)


def test_it_has_an_accessible_login_and_inbox(page, live_server, company, ana):
    conversation("Marina Costa")
    mine = conversation("Paulo Lima", state="HUMAN", operator=ana)
    say(mine, "Bom dia, Paulo.", author="operator", status="sent")
    found = visit(page, f"{live_server.url}/login/")

    sign_in(page, live_server, ana)
    found += visit(page, f"{live_server.url}/inbox/")
    page.keyboard.press("?")
    expect(page.get_by_role("dialog", name="Atalhos de teclado")).to_be_visible()
    found += findings(page)
    found += visit(page, live_server.url + mine.get_absolute_url())
    found += visit(page, f"{live_server.url}/inbox/search/?q=paulo")

    assert not found, "\n".join(found)


def test_it_has_accessible_drafts_and_claims(page, live_server, company, providers, worker, sofia):
    claim = Claim.objects.get(external_id=Store(providers, worker).claim())
    paths = [post_sale_draft().get_absolute_url(), "/inbox/claims/", claim.get_absolute_url()]
    sign_in(page, live_server, sofia)

    found = [line for path in paths for line in visit(page, live_server.url + path)]

    assert not found, "\n".join(found)
