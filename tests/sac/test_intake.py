import pytest
from django.test import Client

from core.models import Job
from sac import intake
from tests.support.meli import SELLER, WEBHOOK

MESSAGE = "ab12" * 8


def post(path, body="{}"):
    client = Client(enforce_csrf_checks=True, raise_request_exception=False)
    return client.post(path, body, content_type="application/json").status_code


@pytest.mark.parametrize(
    ("topic", "resource", "kind", "resource_id"),
    [
        ("questions", "/questions/9100000000077", "question", "9100000000077"),
        ("messages", MESSAGE, "message", MESSAGE),
        ("post_purchase", "/post-purchase/v1/claims/77", "claim", "77"),
        ("post_purchase", "post-purchase/v1/claims/77/actions-history", "claim", "77"),
        ("claims", "/v1/claims/77", "claim", "77"),
    ],
)
def test_it_stores_only_an_id_and_calls_nobody(
    store, providers, topic, resource, kind, resource_id
):
    store.notify(topic, resource, work=False, user_id=str(SELLER))
    job = Job.objects.get()
    assert job.kind == f"sac.{kind}"
    assert job.payload == {"account_id": store.account.pk, f"{kind}_id": resource_id}
    assert not providers.requests


@pytest.mark.parametrize(
    ("topic", "resource", "extra"),
    [
        ("questions", "/users/me", {}),
        ("questions", None, {}),
        ("questions", "/questions/7", {"user_id": 5}),
        ("questions", "/questions/7", {"application_id": 5}),
        ("messages", "../users/me", {}),
        ("messages", MESSAGE, {"actions": ["read"]}),
        ("orders_v2", "/orders/7", {}),
        (["questions"], "/questions/7", {}),
    ],
)
def test_it_acknowledges_and_ignores_the_rest(store, topic, resource, extra):
    store.notify(topic, resource, work=False, **extra)
    assert not Job.objects.exists()


def test_it_ignores_an_inactive_store(store):
    store.configure(active=False)
    store.notify("questions", "/questions/7", work=False)
    assert not Job.objects.exists()


def test_it_wants_the_secret_and_json(store):
    assert post("/webhooks/mercadolivre/ção/") == 404
    assert (post(WEBHOOK, "{"), post(WEBHOOK, b"\xff"), post(WEBHOOK, "[]")) == (400, 400, 200)
    assert post(WEBHOOK.rstrip("/")) == 200


def test_it_accepts_nothing_without_an_application(db):
    assert post("/webhooks/mercadolivre//") == 404


def test_it_keeps_the_secret_out_of_the_log(store, caplog, monkeypatch):
    def crash(*args):
        raise RuntimeError(f"at {WEBHOOK}")

    monkeypatch.setattr(intake, "accept", crash)
    statuses = post(WEBHOOK, "{"), post(f"{WEBHOOK}x"), Client().get(WEBHOOK).status_code
    assert (*statuses, post(WEBHOOK)) == (400, 404, 405, 500)
    assert caplog.text.count("/webhooks/mercadolivre/[hidden]") == 5
    assert store.application.webhook_secret not in caplog.text
