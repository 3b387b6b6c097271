"""The admin in a browser, where a violation of its Content-Security-Policy fails the test."""

from playwright.sync_api import expect

from agents.models import Service
from conversations.models import Number
from core.models import User
from tests.support.signing_in import sign_in


def test_it_shares_the_login_and_the_theme_with_the_inbox(page, live_server, company):
    page.goto(f"{live_server.url}/admin/")
    expect(page.get_by_role("button", name="English")).to_be_visible()

    sign_in(page, live_server, User.objects.create_user("dona", role="admin"))
    page.goto(f"{live_server.url}/inbox/")
    page.get_by_role("button", name="Sua conta").click()
    page.get_by_role("radio", name="Escuro").check()
    expect(page.locator("html")).to_have_css("color-scheme", "dark")

    for path in ("core/user/", "conversations/number/add/"):
        response = page.goto(f"{live_server.url}/admin/{path}")
        assert response.ok
        assert "script-src 'self' 'unsafe-eval';" in response.headers["content-security-policy"]
        expect(page.locator("html")).to_have_css("color-scheme", "dark")


def save(page):
    page.get_by_role("button", name="Salvar", exact=True).click()


def test_two_people_edit_one_service_and_both_changes_stay(new_page, live_server, company, root):
    service = Service.objects.create(code="faixa", name="Faixa", price="R$ 10")
    first, second = new_page(), new_page()
    for page in (first, second):
        sign_in(page, live_server, root)
        page.goto(f"{live_server.url}/admin/agents/service/{service.pk}/change/")
    first.locator("#id_price").fill("R$ 12")
    save(first)
    expect(first.get_by_text("foi alterado")).to_be_visible()

    second.locator("#id_turnaround").fill("2 dias")
    save(second)
    expect(second.get_by_role("alert")).to_contain_text("R$ 12")
    expect(second.locator("#id_turnaround")).to_have_value("2 dias")
    save(second)
    expect(second.get_by_text("foi alterado")).to_be_visible()
    service.refresh_from_db()
    assert (service.price, service.turnaround) == ("R$ 12", "2 dias")
    second.goto(f"{live_server.url}/admin/core/auditentry/")
    expect(second.get_by_text("Preço: R$ 10 → R$ 12")).to_be_visible()


def test_an_error_keeps_the_secrets_just_typed(page, live_server, company, root):
    sign_in(page, live_server, root)
    page.goto(f"{live_server.url}/admin/conversations/number/add/")
    page.locator("#id_instance").fill("loja")
    for name in ("access_token", "app_secret", "verify_token"):
        page.locator(f"#id_{name}").fill(f"hush-{name}")
    for _ in range(2):
        with page.expect_navigation():
            save(page)
        assert "hush" not in page.content()
    page.locator("#id_phone_number_id").fill("1")
    page.locator("#id_app_secret").fill("another")
    with page.expect_navigation():
        save(page)
    secrets = Number.objects.filter(instance="loja").values_list("access_token", "app_secret")
    assert list(secrets) == [("hush-access_token", "another")]


def test_its_messages_suit_a_noun_of_either_gender(page, live_server, company, root):
    sign_in(page, live_server, root)
    page.goto(f"{live_server.url}/admin/core/company/")
    save(page)
    expect(page.get_by_text("O cadastro de empresa")).to_be_visible()
