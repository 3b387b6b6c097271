from playwright.sync_api import expect

from tests.agents.knowledge.files import pdf
from tests.support.signing_in import sign_in

MANUAL = pdf(
    ["Os banners saem com ilhoses nos quatro cantos."],
    ["A garantia da lona é de 18 meses, e cobre o desbotamento pelo sol."],
)


def test_a_customer_is_answered_from_an_uploaded_pdf(
    page, live_server, customer, sofia, work, settings
):
    settings.MODEL = ""
    sign_in(page, live_server, sofia)
    page.goto(f"{live_server.url}/admin/agents/document/add/")
    file = {"name": "manual.pdf", "mimeType": "application/pdf", "buffer": MANUAL}
    page.locator("#id_files").set_input_files(file)
    page.locator("[name=internal][value=False]").check()
    with page.expect_navigation():
        page.get_by_role("button", name="Enviar documentos").click()
    work()
    expect(page.locator(".reading--ready")).to_be_visible()

    customer.write("A garantia cobre desbotamento?")

    assert "18 meses" in customer.received[-1]
    page.goto(live_server.url + customer.session.get_absolute_url())
    expect(page.locator(".message--bot")).to_contain_text("cobre o desbotamento pelo sol")
    page.locator(".message--bot").get_by_role("link", name="Por quê?").click()
    sheet = page.get_by_role("dialog", name="Por que esta resposta?")
    sheet.locator("summary", has_text="manual.pdf · página 2").click()
    expect(sheet.locator("details[open] > p")).to_contain_text("18 meses")
