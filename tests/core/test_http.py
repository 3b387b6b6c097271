import gzip
import socket
import threading

import pytest
from django.db import transaction

from core import http
from core.errors import PermanentFailure, TemporaryFailure, UnknownOutcome
from tests.support.providers import HANG_UP


@pytest.fixture
def call(db, providers):
    def call(answer, **options):
        providers.on("POST", "/thing", answer)
        return http.request("POST", f"{providers.url}/thing", **options)

    return call


def test_it_returns_any_answer_decoded(call):
    response = call((500, gzip.compress(b'{"a": 1}'), {"Content-Encoding": "gzip"}))
    assert (response.status_code, http.json_body(response)) == (500, {"a": 1})
    assert http.json_body(call((200, b"<html>\xff"))) is None


def test_it_follows_no_redirect_and_keeps_no_cookie(call, providers):
    answer = (307, b"", {"Location": "/elsewhere", "Set-Cookie": "a=1"})
    assert [call(answer).status_code, call(answer).status_code] == [307, 307]
    assert [request.headers["Cookie"] for request in providers.requests] == [None, None]


def test_it_knows_that_a_refused_connection_sent_nothing(db):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        with pytest.raises(TemporaryFailure):
            http.request("POST", f"http://127.0.0.1:{not_listening.getsockname()[1]}/")


@pytest.mark.parametrize("answer", [HANG_UP, (200, b"x" * 101)], ids=["hang up", "too large"])
def test_it_doubts_a_call_without_a_usable_answer(call, answer):
    with pytest.raises(UnknownOutcome):
        call(answer, max_bytes=100)


def test_it_stops_waiting_for_an_answer(call):
    gave_up = threading.Event()
    with pytest.raises(UnknownOutcome):
        call(lambda request: HANG_UP if gave_up.wait(5) else (200, {}), timeout=0.05)
    gave_up.set()


@pytest.mark.parametrize("token", ["secret\nx", "secret€"])
def test_it_refuses_a_credential_that_cannot_be_sent_without_quoting_it(call, providers, token):
    with pytest.raises(PermanentFailure) as raised:
        call((200, {}), headers={"Authorization": token})
    assert "secret" not in raised.value.detail
    assert providers.requests == []


def test_it_refuses_to_call_inside_a_transaction(call, providers):
    with transaction.atomic(), pytest.raises(RuntimeError):
        call((200, {}))
    assert providers.requests == []
