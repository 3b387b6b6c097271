from playwright.sync_api import expect

from agents.models import Service
from core.models import User
from tests.support.signing_in import sign_in


def test_it_previews_what_it_skips_and_spares_a_colleagues_change(page, live_server, company):
    sign_in(page, live_server, User.objects.create_user("dona", role="admin"))
    page.goto(f"{live_server.url}/admin/agents/service/import/")
    content = "Nome;Preço\nIMPRESSOS;\nBanner em lona;90\nObs.: até 31/12;".encode()
    file = {"name": "lista.csv", "mimeType": "text/csv", "buffer": content}
    page.locator("[name=file]").set_input_files(file)
    page.locator(".sheet button").click()
    expect(page.get_by_role("listitem").filter(has_text="IMPRESSOS")).to_be_visible()

    Service.objects.filter(code="Banner").update(price="R$ 85,00")
    page.locator(".sheet button").click()
    expect(page.locator("del")).to_have_text("R$ 85,00")
    assert Service.objects.get(code="Banner").price == "R$ 85,00"
