import io
import json
from ipaddress import ip_network

import pytest
from django.test import RequestFactory

from config.wsgi import application
from core.auth.throttling import client_address
from core.auth.tokens import issue_token
from core.payloads import MAX_DEPTH
from core.web.body_limits import MB, SMALL
from sac.models import Application
from tests.support.customer import post_webhook

API, JSON = "/api/v1/sessions/take-next/", "application/json"


def token_of(user):
    return {"Authorization": f"Token {issue_token(user)}"}


def nested(depth):
    return b'{"a":' * depth + b"1" + b"}" * depth


def post_in_chunks(url, stream):
    """The status. Django's test client would skip the WSGI application."""
    environ = RequestFactory().post(url, b" ", JSON).environ | {
        "HTTP_TRANSFER_ENCODING": "chunked",
        "CONTENT_LENGTH": "",
        "wsgi.input": stream,
        "wsgi.input_terminated": True,
    }
    response = application(environ, lambda status, headers: None)
    response.close()
    return response.status_code


@pytest.fixture
def notifications(db):
    Application.objects.update_or_create(defaults={"webhook_secret": "segredo-do-endereco"})
    return "/webhooks/mercadolivre/segredo-do-endereco"


@pytest.mark.parametrize(
    ("url", "limit"),
    [
        ("/webhooks/whatsapp/x", 4 * MB),
        ("/webhooks/mercadolivre/x", SMALL),
        (API, MB),
        ("/login/", SMALL),
    ],
)
def test_it_refuses_a_large_body_reading_no_more_than_it_must(client, db, url, limit):
    assert client.post(url, b" " * limit, JSON).status_code != 413
    body = io.BytesIO(b" " * (limit + MB))
    assert client.post(url, b" " * (limit + 1), JSON, **{"wsgi.input": body}).status_code == 413
    assert body.tell() == 0
    assert post_in_chunks(url, body) == 413
    assert body.tell() == limit + 1


@pytest.mark.parametrize(("body", "status"), [(b"{}", 200), (b"{", 400)])
def test_it_reads_a_chunked_body(notifications, body, status):
    assert post_in_chunks(notifications, io.BytesIO(body)) == status


def test_it_takes_the_largest_webhook_that_meta_sends(company):
    assert post_webhook(json.dumps({"entry": [], "x": "x" * 3 * MB}).encode()).status_code == 200


def test_only_the_team_may_upload_and_only_up_to_the_media_limit(client, ana, settings):
    def upload(size):
        return client.post("/language/", {"file": io.BytesIO(b"x" * size)}).status_code

    settings.MEDIA_MAX_BYTES = 5 * MB
    assert upload(MB) == 413
    client.force_login(ana)
    assert (upload(5 * MB), upload(6 * MB)) == (302, 413)


@pytest.mark.parametrize("depth", [MAX_DEPTH, MAX_DEPTH + 1, 900, 40_000])
def test_it_refuses_deep_json(company, client, ana, notifications, depth):
    answers = [
        post_webhook(nested(depth)),
        client.post(notifications, nested(depth), JSON),
        client.post(API, nested(depth), JSON, headers=token_of(ana)),
    ]
    refused = [got.status_code == 400 and str(MAX_DEPTH) in got.text for got in answers]
    assert refused == [depth > MAX_DEPTH] * 3


def test_it_limits_each_token_by_itself(client, ana, settings):
    settings.API_REQUESTS_PER_MINUTE, token = 2, token_of(ana)
    answers = [client.get("/api/v1/sessions/", headers=token) for _ in range(3)]
    assert [got.status_code for got in answers] == [200, 200, 429]
    assert 0 < int(answers[-1]["Retry-After"]) <= 60
    assert answers[-1].json()["code"] == "throttled"
    assert client.get("/api/v1/sessions/", headers=token_of(ana)).status_code == 200


def test_it_limits_wrong_credentials_and_never_right_ones(company, client, ana, settings):
    settings.FAILURES_PER_MINUTE, wrong = 2, {"Authorization": "Token errado"}
    assert post_webhook(b"{}", secret="errado").status_code == 403
    assert client.get("/api/v1/sessions/", headers=wrong).status_code == 401
    for got in (
        post_webhook(b"{}", secret="errado"),
        client.get("/api/v1/sessions/", headers=wrong),
    ):
        assert (got.status_code, "Retry-After" in got) == (429, True)
    assert post_webhook(b"{}").status_code == 200
    assert client.get("/api/v1/sessions/", headers=token_of(ana)).status_code == 200


@pytest.mark.parametrize(
    ("peer", "forwarded", "expected"),
    [
        ("192.0.2.1", "198.51.100.7", "192.0.2.1"),
        ("10.0.0.2", "203.0.113.9, 198.51.100.7, 10.0.0.3", "198.51.100.7"),
        ("::ffff:10.0.0.2", "198.51.100.7", "198.51.100.7"),
        ("10.0.0.2", "nonsense", "10.0.0.2"),
        ("2001:db8::1:2", "", "2001:db8::/64"),
    ],
)
def test_it_believes_only_our_own_proxies(rf, settings, peer, forwarded, expected):
    settings.TRUSTED_PROXIES = [ip_network("10.0.0.0/8")]
    request = rf.get("/", REMOTE_ADDR=peer, headers={"X-Forwarded-For": forwarded})
    assert client_address(request) == expected
