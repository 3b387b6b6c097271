import threading
import uuid
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from core.errors import TemporaryFailure, UnknownOutcome
from sac.meli import api, tokens
from sac.models import Account
from tests.support.meli_api import refusal
from tests.support.providers import HANG_UP
from tests.support.races import race

TOKEN = "/oauth/token"


def me(store):
    return api.get(store.account, "/users/me")["nickname"]


def test_it_reuses_a_token_for_as_long_as_expires_in_says(store, worker):
    store.configure(active=False)  # no polling
    store.expires_in = 600
    me(store)
    worker.wait(500)
    me(store)
    assert store.renewals == 1
    worker.wait(101)
    me(store)
    assert store.renewals == 2
    assert {read.status for read in store.reads("/users/me")} == {200}


def test_it_renews_once_for_workers_that_meet_a_rejected_token_together(store, providers):
    me(store)
    store.access_token, together = "revoked", threading.Barrier(5, timeout=20)
    store.fail("GET", "/users/me", lambda _: (together.wait(), refusal(401, "x"))[1], times=5)
    assert race(*[lambda: me(store)] * 5) == ["CASA_FICTICIA"] * 5
    assert [call.status for call in providers.seen(f"/meli{TOKEN}")] == [200, 200]


def test_it_keeps_the_new_pair_encrypted_even_if_the_call_then_fails(store):
    with pytest.raises(api.Refused):
        api.get(store.account, "/nothing")
    assert Account.objects.get().refresh_token == "TG-1"
    with connection.cursor() as cursor:
        cursor.execute("SELECT access_token, refresh_token FROM sac_account")
        assert not {"TG-1", "APP_USR-1"} & set(cursor.fetchone())


def test_it_repeats_a_call_only_once_after_a_401(store):
    store.fail("POST", "/answers", refusal(401, "unauthorized"), times=9)
    with pytest.raises(api.Refused):
        api.post(store.account, "/answers", json={})
    assert len(store.writes) == 2


def test_it_waits_out_the_lease_of_a_dead_worker(store, monkeypatch):
    monkeypatch.setattr(tokens, "PATIENCE_SECONDS", 0)
    store.configure(lease_token=uuid.uuid4(), lease_until=timezone.now() + timedelta(minutes=1))
    with pytest.raises(TemporaryFailure):
        me(store)
    store.configure(lease_until=timezone.now())
    assert me(store)


def test_it_stops_asking_once_the_grant_is_dead(store, providers):
    store.refresh_token = "revoked"
    for _ in range(2):
        with pytest.raises(TemporaryFailure, match="needs_reconnect"):
            me(store)
    assert Account.objects.get().needs_reconnect
    assert len(providers.seen(f"/meli{TOKEN}")) == 1


@pytest.mark.parametrize("late", [refusal(400, "invalid_grant"), (200, {"access_token": "old"})])
def test_it_lets_a_reconnection_win_over_a_renewal_in_flight(store, late):
    def reconnect(request):
        store.refresh_token = "TG-new"
        Account.objects.update(refresh_token="TG-new")
        return late

    store.fail("POST", TOKEN, reconnect)
    assert me(store)
    assert not Account.objects.get().needs_reconnect


@pytest.mark.parametrize(
    "answer",
    [HANG_UP, (500, b""), refusal(429, "local_rate_limited"), refusal(400, "invalid_client")],
)
def test_it_knows_that_nothing_was_sent_when_the_renewal_fails(store, answer):
    store.fail("POST", TOKEN, answer)
    with pytest.raises(TemporaryFailure):
        api.post(store.account, "/answers", json={})
    assert not store.writes
    assert me(store)


@pytest.mark.parametrize("answer", [HANG_UP, (503, {}), (302, {})])
def test_it_may_repeat_a_failed_read_but_not_a_failed_write(store, answer):
    store.fail("GET|POST", "/thing", answer, times=2)
    with pytest.raises(TemporaryFailure):
        api.get(store.account, "/thing")
    with pytest.raises(UnknownOutcome):
        api.post(store.account, "/thing")


def test_it_backs_off_on_a_429(store):
    store.fail("POST", "/thing", (429, {}, {"Retry-After": "40"}))
    with pytest.raises(TemporaryFailure) as failure:
        api.post(store.account, "/thing")
    assert failure.value.wait == 40


def test_it_does_not_blame_the_token_for_a_403(store):
    store.fail("POST", "/thing", (403, {"code": "PA_UNAUTHORIZED", "message": "No APP_USR-1"}))
    with pytest.raises(api.Refused) as refused:
        api.post(store.account, "/thing")
    assert (refused.value.status, refused.value.code) == (403, "PA_UNAUTHORIZED")
    assert "APP_USR" not in refused.value.detail
    assert store.renewals == 1
