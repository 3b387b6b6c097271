import pytest

from conversations.models import Number, WebhookItem
from tests.support.admin_pages import signed_in, submit

SECRETS = {"access_token": "hush-1", "app_secret": "hush-2", "verify_token": "hush-3"}


@pytest.fixture
def browser(db):
    return signed_in("admin")


@pytest.fixture
def page(browser):
    add = "/admin/conversations/number/add/"
    submit(browser, add, instance="loja", phone_number_id="1", **SECRETS)
    return f"/admin/conversations/number/{Number.objects.get().pk}"


def test_it_shows_the_webhook_address_and_which_secrets_are_set(browser, page):
    text = browser.get(f"{page}/change/").text
    assert "/webhooks/whatsapp/loja/" in text
    assert (text.count("A value is stored"), text.count("No value is stored")) == (3, 2)


def test_a_blank_secret_keeps_the_stored_one(browser, page):
    submit(browser, f"{page}/change/", bot="test", test_numbers="5511988887777", app_secret="new")
    number = Number.objects.get()
    assert (number.bot, number.test_numbers) == ("test", ["5511988887777"])
    assert (number.access_token, number.app_secret) == ("hush-1", "new")


def test_no_page_shows_a_secret_back(browser, page):
    refused = submit(browser, f"{page}/change/", api_url="nowhere", access_token="hush-typed")
    assert list(refused.context["adminform"].form.errors) == ["api_url"]
    for response in (refused, browser.get(f"{page}/change/"), browser.get(f"{page}/history/")):
        assert "hush" not in response.text


def test_it_shows_a_failed_item_as_text_and_retries_it(browser, page):
    items = "/admin/conversations/webhookitem/"
    item = WebhookItem.objects.create(
        number=Number.objects.get(), key="k", body=b"<b>\xff", status="failed", note="earlier"
    )
    assert "&lt;b&gt;" in browser.get(f"{items}{item.pk}/change/").text
    browser.post(items, {"action": "retry", "_selected_action": item.pk})
    item.refresh_from_db()
    assert (item.status, item.note) != ("failed", "earlier")
