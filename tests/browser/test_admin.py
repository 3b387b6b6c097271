"""The admin in a browser, where a violation of its Content-Security-Policy fails the test."""

from playwright.sync_api import expect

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
