import pytest

from core.errors import TemporaryFailure
from sac.meli import api
from sac.models import Account
from tests.support.meli_api import refusal


def revoke(store):
    store.access_token = store.refresh_token = "revoked"


def reconnect(store):
    store.refresh_token = "TG-new"
    Account.objects.update(refresh_token="TG-new", access_token="", needs_reconnect=False)


def test_it_tells_the_team_once_for_each_dead_grant(store, hook, smtp, worker, settings):
    for deaths in (1, 2):
        reconnect(store)
        revoke(store)
        store.question()
        worker.wait(180)
        worker.wait(180)
        assert len(hook.received) == len(smtp.received) == deaths

    first, second = (call.body for call in hook.received)
    assert first["id"] != second["id"]
    assert first["type"] == "sac.account_disconnected"
    assert first["data"] == {"seller_id": store.account.seller_id}
    link = f"{settings.PUBLIC_URL}/admin/sac/account/{store.account.pk}/change/"
    assert first["text"].endswith(f"precisa ser reconectada: {link}")


def test_it_says_nothing_of_a_store_that_was_reconnected_meanwhile(store, hook, work):
    revoke(store)
    with pytest.raises(TemporaryFailure, match="needs_reconnect"):
        api.get(store.account, "/users/me")
    reconnect(store)
    work()
    assert not hook.received


def test_it_does_not_take_an_outage_for_a_dead_grant(store, hook, work):
    store.fail("POST", "/oauth/token", refusal(503, "unavailable"))
    with pytest.raises(TemporaryFailure):
        api.get(store.account, "/users/me")
    work()
    assert not hook.received
