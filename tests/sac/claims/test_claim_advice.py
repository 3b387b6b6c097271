import pytest

from sac.models import Claim
from tests.sac.claims.test_claims import advice


def recommended():
    return Claim.objects.get().recommended_action


def test_it_advises_once_the_model_is_back(store, providers, worker, client, ana):
    providers.script(sac_claim=400)
    store.claim()
    client.force_login(ana)
    assert "nova tentativa" in client.get(Claim.objects.get().get_absolute_url()).text
    providers.script(sac_claim=advice())
    worker.wait(121)
    assert recommended() == "refund"
    worker.wait(121)
    assert len(providers.model_calls("sac_claim")) == 2


def test_it_advises_once_a_model_is_set(store, providers, worker, settings):
    model, settings.MODEL = settings.MODEL, ""
    store.claim()
    settings.MODEL = model
    providers.script(sac_claim=advice())
    worker.wait(121)
    assert recommended() == "refund"


def test_it_does_not_keep_paying_for_unusable_advice(store, providers, worker):
    providers.script(sac_claim="Reembolse.")
    store.claim()
    worker.wait(121)
    assert len(providers.model_calls("sac_claim")) == 1


@pytest.mark.parametrize("first", [400, "Reembolse.", advice("allow_partial_refund")])
def test_it_asks_once_however_often_the_button_is_pressed(
    store, providers, work, client, ana, first
):
    providers.script(sac_claim=first)
    store.claim()
    providers.script(sac_claim=advice())
    client.force_login(ana)
    for _ in range(2):
        assert client.post(f"{Claim.objects.get().get_absolute_url()}advice/").status_code == 302
    work()
    assert (recommended(), len(providers.model_calls("sac_claim"))) == ("refund", 2)


def test_it_keeps_its_advice_when_the_next_is_unusable(store, providers, work, client, ana):
    providers.script(sac_claim=advice())
    store.claim()
    providers.script(sac_claim="Reembolse.")
    client.force_login(ana)
    client.post(f"{Claim.objects.get().get_absolute_url()}advice/")
    work()
    assert (recommended(), len(providers.model_calls("sac_claim"))) == ("refund", 2)
