import base64
import hashlib
from urllib.parse import parse_qsl, urlsplit

import pytest
from django.utils import translation

from core.models import AuditEntry
from sac.admin.accounts import AccountForm
from sac.meli.oauth import EXPLANATIONS
from sac.models import Account, Application, Draft
from tests.support.admin_pages import signed_in, submit
from tests.support.meli import SELLER
from tests.support.meli_api import refusal

ACCOUNTS = "/admin/sac/account/"


@pytest.fixture
def admin(db):
    return signed_in("admin")


def begin(client, **form):
    return dict(parse_qsl(urlsplit(client.post(f"{ACCOUNTS}connect/", form).url).query))


def come_back(client, link, **changes):
    answer = {"state": link["state"], "code": "TG-code", **changes}
    return client.get(urlsplit(link["redirect_uri"]).path, answer, follow=True).text


def test_it_connects_a_store_with_pkce(store, admin, providers):
    store.account.delete()
    assert "CASA_FICTICIA is connected" in come_back(admin, link := begin(admin))
    form = dict(parse_qsl(providers.seen("/meli/oauth/token")[0].raw.decode()))
    digest = hashlib.sha256(form["code_verifier"].encode()).digest()
    assert base64.urlsafe_b64decode(link["code_challenge"] + "=") == digest
    assert form["redirect_uri"] == link["redirect_uri"]
    account = Account.objects.get()
    assert (account.seller_id, account.refresh_token) == (str(SELLER), "TG-1")
    assert not account.auto_answer
    assert AuditEntry.objects.get(action="SAC_ACCOUNT_CONNECTED").actor == admin.user


def test_it_takes_only_its_own_state_once_and_in_time(store, admin, worker):
    store.configure(active=False)
    assert "Start again" in come_back(admin, begin(admin), state="other")
    link = begin(admin)
    worker.wait(31 * 60)
    assert "Start again" in come_back(admin, link)
    come_back(admin, link := begin(admin))
    assert "Start again" in come_back(admin, link)
    assert store.renewals == 1


def test_it_explains_each_refusal(store, admin):
    for code in [*EXPLANATIONS, "something_new"]:
        store.fail("POST", "/oauth/token", refusal(400, code, "segredo-do-cliente"))
        page = come_back(admin, begin(admin)).replace("&#x27;", "'")
        with translation.override("en"):
            assert str(EXPLANATIONS.get(code, "did not grant access")) in page
        assert "segredo-do-cliente" not in page


def test_it_explains_a_seller_who_said_no(store, admin):
    assert "did not authorise" in come_back(admin, begin(admin), code="", error="access_denied")


def test_it_resumes_waiting_work_when_a_store_is_reconnected(store, admin, worker):
    store.refresh_token = "revoked"
    question = store.question()
    assert ">Reconnect<" in admin.get(ACCOUNTS).text
    come_back(admin, begin(admin, seller_id=SELLER))
    assert ">Reconnect<" not in admin.get(ACCOUNTS).text
    kept = Account.objects.values_list("pk", "auto_answer", "policies", "connected_at").get()
    assert kept == (store.account.pk, True, store.account.policies, store.account.connected_at)
    worker.wait(3)
    assert Draft.objects.get().external_id == question


def test_it_warns_when_another_store_signed_in(store, admin):
    Account.objects.create(seller_id="77", needs_reconnect=True)
    assert "not the store that you chose" in come_back(admin, begin(admin, seller_id="77"))
    assert Account.objects.get(seller_id="77").needs_reconnect


def test_it_lets_supervisors_edit_answers_but_not_connect(store):
    sofia, page = signed_in("supervisor"), f"{ACCOUNTS}{store.account.pk}/change/"
    submit(sofia, page, auto_answer="", policies="Trocas em 7 dias.", active="")
    settings = Account.objects.values_list("auto_answer", "policies", "active").get()
    assert settings == (False, "Trocas em 7 dias.", True)
    assert sofia.post(f"{ACCOUNTS}connect/").status_code == 403
    assert sofia.get(f"{ACCOUNTS}callback/").status_code == 403
    assert sofia.get("/admin/sac/application/").status_code == 403
    assert signed_in("operator").get(page).status_code == 403


def test_it_does_not_put_back_a_token_spent_while_saving(store, admin, monkeypatch):
    def renew_meanwhile(form):
        Account.objects.update(refresh_token="TG-newer")
        return form.cleaned_data

    monkeypatch.setattr(AccountForm, "clean", renew_meanwhile)
    submit(admin, f"{ACCOUNTS}{store.account.pk}/change/", policies="Nova.")
    assert Account.objects.values_list("policies", "refresh_token").get() == ("Nova.", "TG-newer")


def test_it_asks_for_the_application_first_and_never_shows_its_secrets(admin):
    page = admin.post(f"{ACCOUNTS}connect/", follow=True)
    assert "application first" in page.text
    form, values = page.request["PATH_INFO"], {"client_id": "71", "client_secret": "hush-client"}
    assert "16 or more" in submit(admin, form, **values, webhook_secret="a/b").text
    submit(admin, form, **values, webhook_secret="hush-hush-hush-hush")
    page = admin.get("/admin/sac/application/", follow=True)
    assert Application.objects.get().redirect_uri in page.text
    assert "hush" not in page.text
    submit(admin, page.request["PATH_INFO"], client_id="72")
    assert Application.objects.values_list("client_id", "client_secret").get() == (
        "72",
        "hush-client",
    )
