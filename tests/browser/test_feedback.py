from django.urls import reverse
from playwright.sync_api import expect

from tests.support.inbox import conversation
from tests.support.servers import wait_until
from tests.support.signing_in import sign_in


def test_it_shows_a_slow_request_and_then_its_failure(page, live_server, company, ana):
    conversation()
    sign_in(page, live_server, ana)
    page.goto(f"{live_server.url}/inbox/")
    held = []
    page.route(lambda url: reverse("inbox:take_next") in url, lambda route: held.append(route))
    button, bar = page.get_by_role("button", name="Assumir a próxima"), page.locator("#progress")

    button.click()
    expect(button).to_have_attribute("aria-busy", "true")
    expect(bar).to_be_visible()

    wait_until(lambda: page.wait_for_timeout(10) or held, "the request")
    held[0].fulfill(status=500)
    expect(page.get_by_text("Algo deu errado no servidor")).to_be_visible()
    expect(button).not_to_have_attribute("aria-busy", "true")
    expect(bar).to_be_hidden()
