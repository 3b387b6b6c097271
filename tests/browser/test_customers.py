import pytest
from openpyxl import load_workbook
from playwright.sync_api import expect

from conversations.models import Contact, Session
from tests.browser.test_accessibility import findings
from tests.support.quotes import price_the_catalog, quoted
from tests.support.signing_in import sign_in


def check(page, name):
    overflows = "frames => frames.some(frame => frame.scrollWidth > frame.clientWidth)"
    assert not page.locator("html, main").evaluate_all(overflows), name


@pytest.mark.parametrize("width", [1360, 390])
def test_a_supervisor_adds_merges_notes_and_exports(new_page, live_server, company, sofia, width):
    price_the_catalog()
    session = quoted(sofia)
    Session.objects.update(rating=5)
    page = new_page(viewport={"width": width, "height": 1100})
    sign_in(page, live_server, sofia)
    page.goto(f"{live_server.url}/inbox/customers/add/")
    expect(page.locator("#id_name")).to_be_focused()
    page.keyboard.type("Marina Costa Lima")
    page.keyboard.press("Tab")
    page.keyboard.type("(11) 98888-7777")
    page.get_by_label("E-mail").fill("marina@example.com")
    page.get_by_label("Etiquetas").fill("VIP, Atacado")
    check(page, "form")
    page.get_by_role("button", name="Salvar").click()

    page.get_by_role("link", name="Mesclar").click()
    page.get_by_role("searchbox").fill(session.contact.phone)
    page.get_by_role("button", name="Buscar").click()
    page.locator(".customers__rows a").click()
    expect(page.locator("del")).to_have_text(session.contact.name)
    check(page, "merge")
    page.get_by_role("button", name="Mesclar").click()

    page.get_by_label("Nota sobre este cliente").fill("Paga no Pix")
    page.get_by_role("button", name="Adicionar nota").click()
    expect(page.locator("#notes li")).to_contain_text("Paga no Pix")
    expect(page.locator("#conversations")).to_contain_text("R$ 337,40")
    check(page, "customer")
    assert findings(page) == []

    page.locator(".customers__back").click()
    check(page, "list")
    with page.expect_download() as download:
        page.get_by_role("button", name="Exportar").click()
    with download.value.path().open("rb") as file:
        assert load_workbook(file).active["A2"].value == "Marina Costa Lima"

    page.goto(live_server.url + session.get_absolute_url())
    if width < 940:
        page.locator("#show-details").click()
    page.get_by_role("link", name="Abrir a página do cliente").click()
    expect(page.get_by_role("heading", level=1)).to_have_text(
        Contact.objects.get(merged_into=None).name
    )
