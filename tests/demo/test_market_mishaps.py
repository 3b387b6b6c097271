"""The product against a simulated Mercado Livre that misbehaves, as the team meets it."""

import pytest
from playwright.sync_api import expect

from tests.support.servers import wait_until

SLOWLY = {"timeout": 40_000}
PIPETTE = "MLB4000000002"


def enter(demo, page, role):
    page.set_viewport_size({"width": 1440, "height": 900})
    page.goto(f"{demo.url}/demo/market/")
    with page.expect_navigation():
        page.locator(f"button[value={role}]").click()


def poll_now(demo):
    demo.sql("UPDATE sac_account SET polled_at = NULL")


@pytest.fixture
def claim(demo):
    """The buyer's page, and the address of the claim's review."""
    purchase = demo.post(f"/demo/market/listings/{PIPETTE}/buy/").headers["Location"]
    demo.post(f"{purchase}claim/", reason="PDD9549")
    query = (
        "SELECT review.id FROM sac_claim review JOIN simulators_complaint complaint"
        " ON review.external_id = complaint.id WHERE purchase_id = ?"
    )
    found = wait_until(lambda: demo.sql(query, int(purchase.split("/")[-2])), "the review")
    return purchase, f"{demo.url}/inbox/claims/{found[0][0]}/"


def offer(page, review, percentage):
    page.goto(f"{review}actions/allow_partial_refund/")
    expect(page.get_by_text("(10%)")).to_have_count(0)  # below the claim's minimum
    page.get_by_text(f"({percentage}%)").click()
    page.locator("form .button--danger").click()


def test_it_follows_a_declined_offer_with_a_better_one(demo, page, claim):
    purchase, review = claim
    enter(demo, page, "supervisor")
    with demo.mishap("mercadolivre", "decline"):
        offer(page, review, 20)
        expect(page.locator(".taken")).to_contain_text("Recusada pelo comprador", **SLOWLY)

    offer(page, review, 40)
    wait_until(lambda: "139,60" in demo.http.get(purchase).text, "the second offer")
    demo.post(f"{purchase}offer/", accept="")
    expect(page.locator(".taken").first).to_contain_text("Aceita pelo comprador", **SLOWLY)
    expect(page.locator("#claim")).to_contain_text("O comprador aceitou um reembolso parcial")
    expect(page.locator("dd", has_text="Devolver o produto")).not_to_contain_text("aceita")


def test_it_marks_a_refund_refused_from_the_demos_control(demo, page, claim):
    enter(demo, page, "supervisor")
    try:
        page.locator("#mishap-mercadolivre").select_option("refuse")
        expect(page.locator(".mishap--on")).to_be_visible()
        page.goto(f"{claim[1]}actions/refund/")
        page.locator("form .button--danger").click()
        expect(page.locator(".taken")).to_contain_text("não tem permissão", **SLOWLY)
    finally:
        demo.post("/demo/mishaps/mercadolivre/")
    page.goto(f"{demo.url}/inbox/claims/")
    expect(page.locator(f"#claim-{claim[1].split('/')[-2]}")).to_contain_text("Ação não realizada")


def test_it_records_a_refund_that_lands_late(demo, page, claim):
    enter(demo, page, "supervisor")
    with demo.mishap("mercadolivre", "late", seconds=20, times=1):
        page.goto(f"{claim[1]}actions/refund/")
        page.locator("form .button--danger").click()
        expect(page.locator(".taken")).to_contain_text("Concluído", timeout=90_000)
    claim_id = "SELECT external_id FROM sac_claim WHERE id = ?"
    trail = f"SELECT action FROM core_auditentry WHERE external_id = ({claim_id}) ORDER BY id"
    assert demo.sql(trail, int(claim[1].split("/")[-2]))[-2:] == [
        ("SAC_CLAIM_ACTION_UNKNOWN",),
        ("SAC_CLAIM_ACTION_DONE",),
    ]


def test_it_warns_of_a_revoked_grant_until_the_store_is_reconnected(demo, page):
    enter(demo, page, "admin")
    page.goto(f"{demo.url}/inbox/")
    banner = page.locator("#store-trouble")
    with demo.mishap("mercadolivre", "revoke"):
        demo.post(f"/demo/market/listings/{PIPETTE}/ask/", text="Vem com estojo azul?")
        expect(banner).to_contain_text("O Mercado Livre desconectou", **SLOWLY)

    banner.get_by_role("link", name="Reconectar").click()
    page.get_by_role("button", name="Reconectar").click()
    page.locator("button[name=allow]").click()
    expect(page.get_by_text("Conectada", exact=True)).to_be_visible(**SLOWLY)
    asked = "SELECT 1 FROM sac_draft WHERE buyer_text = 'Vem com estojo azul?'"
    wait_until(lambda: demo.sql(asked), "the question asked meanwhile", timeout=60)
    page.goto(f"{demo.url}/inbox/")
    expect(banner.locator("p")).to_have_count(0)


def test_it_names_the_cause_while_reads_are_forbidden(demo, page):
    enter(demo, page, "admin")
    page.goto(f"{demo.url}/inbox/claims/")
    banner = page.locator("#store-trouble")
    with demo.mishap("mercadolivre", "fail_reads", code=403):
        poll_now(demo)
        expect(banner).to_contain_text("não tem permissão", **SLOWLY)
        page.goto(f"{demo.url}/admin/sac/account/")
        expect(page.get_by_text("Consultas falhando")).to_be_visible()
    poll_now(demo)
    wait_until(lambda: not demo.sql("SELECT 1 FROM sac_outage"), "the recovery", timeout=60)
    page.reload()
    expect(page.get_by_text("Conectada", exact=True)).to_be_visible()
