import json

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from sac.models import Claim, ClaimAction
from tests.support.meli import CLAIMS

LIST = "/inbox/claims/"
MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture
def claim(store):
    return Claim.objects.get(external_id=store.claim())


def confirmation(claim, action):
    return f"{claim.get_absolute_url()}actions/{action}/"


def test_it_offers_the_override_only_after_the_rules_refuse(client, claim, sofia):
    client.force_login(sofia)
    url, typed = confirmation(claim, "send_message_to_complainant"), {"message": "Chama no zap"}
    assert 'name="override"' not in client.get(url).text
    refused = client.post(url, typed)
    assert (refused.status_code, ClaimAction.objects.count()) == (400, 0)
    assert 'name="override"' in refused.text
    assert "Chama no zap</textarea>" in refused.text
    assert client.post(url, typed | {"override": "on"}).status_code == 302
    assert ClaimAction.objects.get().message == "Chama no zap"


def test_it_asks_for_a_login(client, claim):
    for url in (LIST, claim.get_absolute_url(), confirmation(claim, "refund")):
        assert "login" in client.get(url).url


def test_it_lists_by_deadline_in_constant_queries(client, store, claim, ana):
    client.force_login(ana)
    client.get(LIST)
    with CaptureQueriesContext(connection) as few:
        client.get(LIST)
    queries = len(few)
    undated, later, closed = store.claim(actions=[]), store.claim(), store.claim()
    Claim.objects.filter(external_id=closed).update(status="resolved")
    with CaptureQueriesContext(connection) as many:
        rows = client.get(LIST).context["page"]
    assert len(many) == queries
    assert [row.external_id for row in rows] == [claim.external_id, later, undated]
    assert [row.external_id for row in client.get(f"{LIST}?view=resolved").context["page"]] == [
        closed
    ]


def test_it_says_why_guided_mode_gives_no_advice(client, store, ana, settings):
    settings.MODEL = ""
    client.force_login(ana)
    page = client.get(Claim.objects.get(external_id=store.claim()).get_absolute_url()).text
    assert "precisam de um modelo de linguagem" in page


def test_it_tells_an_operator_why_they_cannot_act(client, claim, ana, sofia):
    doubt = ClaimAction.objects.create(claim=claim, user=sofia, action="refund", status="unknown")
    client.force_login(ana)
    page = client.get(claim.get_absolute_url()).text
    assert "Só um supervisor" in page
    assert "/actions/" not in page
    assert client.get(confirmation(claim, "refund")).status_code == 403
    assert client.post(confirmation(claim, "refund")).status_code == 403
    assert client.post(f"{LIST}actions/{doubt.pk}/settle/", {"happened": "no"}).status_code == 403


def test_it_states_the_consequence_and_amount_before_a_refund(client, claim, sofia):
    client.force_login(sofia)
    page = client.get(confirmation(claim, "refund")).text
    assert "R$ 149,90" in page
    assert "Não é possível desfazer" in page
    assert not ClaimAction.objects.exists()
    assert client.post(confirmation(claim, "refund")).url == claim.get_absolute_url()
    assert ClaimAction.objects.get().amount == "149.90"


def test_it_offers_only_the_amount_that_the_supervisor_read(client, store, claim, sofia):
    client.force_login(sofia)
    url = confirmation(claim, "allow_partial_refund")
    assert "R$ 29,98 (20%)" in client.get(url).text
    assert client.post(url).status_code == 400
    offers = store.resources[f"{CLAIMS}/{claim.external_id}/partial-refund/available-offers"]
    offers["available_offers"][0]["amount"] = 40
    assert client.post(url, {"offer": "20:29.98"}).status_code == 409
    assert client.post(url, {"offer": "50:74.95"}).status_code == 302
    assert ClaimAction.objects.get().percentage == 50


def test_it_keeps_the_message_when_mercado_livre_is_down(client, claim, sofia, providers):
    providers.on("GET", "/meli/.+", (500, {}))
    client.force_login(sofia)
    url = confirmation(claim, "send_message_to_complainant")
    response = client.post(url, {"message": "Pode enviar uma foto?"})
    assert response.status_code == 503
    assert "Pode enviar uma foto?" in response.text


def test_it_lets_a_supervisor_settle_an_unknown_outcome(client, claim, sofia):
    doubt = ClaimAction.objects.create(claim=claim, user=sofia, action="refund", status="unknown")
    client.force_login(sofia)
    url = f"{LIST}actions/{doubt.pk}/settle/"
    assert url in client.get(claim.get_absolute_url()).text
    client.post(url, {"happened": "yes"})
    assert (ClaimAction.objects.get().status, Claim.objects.get().applied) == ("done", True)


def test_it_shows_markup_as_text(client, store, providers, sofia):
    providers.script(sac_claim=json.dumps({"recommendedAction": "refund", "rationale": MARKUP}))
    path = f"{CLAIMS}/{store.claim(notify=False)}"
    store.resources[f"{path}/detail"]["problem"] = MARKUP
    store.resources[f"{path}/messages"] = [{"message": MARKUP, "attachments": [MARKUP]}]
    store.notify("post_purchase", path, actions=["claims"])
    claim = Claim.objects.get()
    client.force_login(sofia)
    for url in (LIST, claim.get_absolute_url(), confirmation(claim, "refund")):
        page = client.get(url).text
        assert "&lt;img src=x" in page
        assert MARKUP not in page
