import pytest
from django.db import transaction
from django.utils import timezone

from core import outbox
from sac.models import Account, Claim, Draft
from tests.support.meli import CLAIMS
from tests.support.meli_api import refusal

PAGES = ["/inbox/", "/inbox/claims/", "/inbox/drafts/"]
STORES = "/admin/sac/account/"
FORBIDDEN = refusal(403, "PA_UNAUTHORIZED_RESULT_FROM_POLICIES")


def notices(hook, kind):
    return [call.body for call in hook.received if call.body["type"] == kind]


@pytest.mark.parametrize("death", [{"needs_reconnect": True}, {"refresh_token": ""}])
def test_it_shows_a_dead_grant_wherever_the_team_works(store, client, ana, death):
    client.force_login(ana)
    store.configure(**death)
    for page in PAGES:
        assert client.get(page).text.count("O Mercado Livre desconectou") == 1


@pytest.mark.parametrize(
    ("answer", "cause"), [(FORBIDDEN, "não tem permissão"), (refusal(503, "down"), "(503)")]
)
def test_it_names_the_cause_while_every_read_fails(
    hook, store, providers, worker, client, root, answer, cause
):
    client.force_login(root)
    providers.on("GET", "/meli/.*", answer)
    for _ in range(8):
        worker.wait(121)
    for page in (*PAGES, STORES, f"{STORES}{store.account.pk}/change/"):
        assert cause in client.get(page).text
    assert "Conectada<" not in client.get(STORES).text
    assert Account.objects.get().read_at is None
    (notice,) = notices(hook, "sac.account_unreadable")
    assert notice["data"] == {"seller_id": store.account.seller_id}

    providers.on("GET", "/meli/.*", store.respond)
    worker.wait(600)
    assert cause not in client.get("/inbox/").text
    assert "Conectada<" in client.get(STORES).text
    assert Account.objects.get().read_at


def test_it_keeps_warning_of_one_part_while_the_others_work(store, worker, client, ana):
    client.force_login(ana)
    store.fail("GET", f"{CLAIMS}/search", FORBIDDEN, times=99)
    worker.wait(121)
    worker.wait(121)
    assert "(reclamações)" in client.get("/inbox/").text


def test_it_says_nothing_of_one_failed_read(hook, store, worker, client, ana):
    client.force_login(ana)
    store.fail("GET", "/questions/search", refusal(503, "down"))
    worker.tick()
    assert "(503)" not in client.get("/inbox/").text
    worker.wait(900)
    assert not hook.received


def test_it_takes_up_at_once_what_failed_during_the_trouble(store, providers, worker):
    providers.on("GET", "/meli/.*", refusal(400, "bad_request"))
    claim_id = store.claim()
    worker.tick()
    providers.on("GET", "/meli/.*", store.respond)
    worker.wait(121)
    assert Claim.objects.get().external_id == claim_id


def test_it_announces_each_failed_send_without_the_buyers_words(hook, store, work):
    store.message("Sou a Marta, cadê o pedido?")
    Draft.objects.update(error="Recusado: Marta")
    draft = Draft.objects.get()
    for _ in range(2):
        with transaction.atomic():
            outbox.emit("sac.send_failed", draft_id=draft.pk, at=timezone.now().isoformat())
        work()
    first, second = notices(hook, "sac.send_failed")
    assert (first["data"]["id"], first["id"] != second["id"]) == (draft.pk, True)
    assert "Marta" not in first["text"]


def test_it_gives_the_true_reason_for_a_draft_when_no_model_is_set(hook, store, settings):
    settings.MODEL = ""
    store.question()
    (notice,) = notices(hook, "sac.draft_created")
    assert "nenhum modelo" in notice["text"].lower()
