import re

import pytest
from django.test import Client
from django.utils import timezone

from core.auth.signing_in import PER_ACCOUNT, PER_ADDRESS, PER_CLIENT
from core.models import AuditEntry, Job, Tally, User
from tests.support.company import PASSWORD

NEW = "outra-senha-bem-longa"


def sign_in(password="errada", username="ana", address="192.0.2.1", client=None, url="/login/"):
    form = {"username": username, "password": password}
    return (client or Client()).post(url, form, REMOTE_ADDR=address)


@pytest.mark.parametrize("url", ["/login/", "/admin/login/"])
def test_it_makes_a_guesser_wait_a_few_minutes(ana, url):
    assert {sign_in(url=url).status_code for _ in range(PER_CLIENT)} == {200}
    refused = sign_in(PASSWORD, url=url)
    assert refused.status_code == 429
    assert 0 < int(refused["Retry-After"]) <= 300
    assert "Tente de novo em 5 minutos" in refused.text
    Tally.objects.update(expires_at=timezone.now())
    assert sign_in(PASSWORD, url=url).status_code == 302


def test_one_address_cannot_lock_an_account(ana):
    for _ in range(PER_ACCOUNT + 1):
        sign_in()
    assert sign_in(PASSWORD, address="192.0.2.2").status_code == 302


def test_many_addresses_do_not_lock_out_a_known_browser(ana, bia):
    hers, another = Client(), Client()
    sign_in(PASSWORD, client=hers)
    hers.post("/logout/")
    sign_in(PASSWORD, "bia", client=another)
    for host in range(PER_ACCOUNT):
        sign_in(address=f"198.51.100.{host}")
    assert sign_in(PASSWORD).status_code == 429
    assert sign_in(PASSWORD, client=another).status_code == 429
    assert sign_in(PASSWORD, client=hers).status_code == 302


def test_it_limits_an_address_that_tries_many_accounts(ana):
    for number in range(PER_ADDRESS):
        sign_in(username=f"nome{number}")
    assert sign_in(PASSWORD).status_code == 429


def test_signing_in_uses_up_nothing(ana):
    assert {sign_in(PASSWORD).status_code for _ in range(PER_CLIENT + 1)} == {302}


@pytest.fixture
def ask(ana, settings, client, worker):
    settings.EMAIL_ENABLED, settings.PUBLIC_URL = True, "https://balcao.example.com"
    User.objects.update(email="ana@example.com")
    return lambda email="ana@example.com": client.post("/password/reset/", {"email": email})


def test_a_mailed_link_sets_a_new_password_once(ask, ana, work, mailoutbox, client):
    ask("ANA@example.com")
    assert mailoutbox == []
    assert Job.objects.get().payload == {"user_id": ana.pk}
    work()
    [mail] = mailoutbox
    assert mail.to == ["ana@example.com"]
    link = re.search(r"https://balcao.example.com(/\S+)", mail.body)[1]
    form = {"new_password1": NEW, "new_password2": NEW}
    assert client.post(client.get(link).url, form).url == "/password/reset/done/"
    assert "já foi usado" in Client().get(link).text
    assert sign_in(NEW).status_code == 302
    assert AuditEntry.objects.get(action="PASSWORD_RESET").actor == ana


def test_a_reset_answers_alike_and_is_throttled_alike_for_any_mailbox(ask, work, mailoutbox):
    for email in ("ana@example.com", "ninguem@example.com"):
        assert [ask(email).url for _ in range(3)] == ["/password/reset/sent/"] * 3
        assert ask(email).status_code == 429
    work()
    assert [mail.to for mail in mailoutbox] == [["ana@example.com"]] * 3


def test_without_mail_it_says_to_ask_an_administrator(ask, settings):
    settings.EMAIL_ENABLED = False
    assert "administrador" in ask().text
    assert not Job.objects.exists()
