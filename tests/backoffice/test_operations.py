import pytest
from django.utils import timezone

from conversations.models import Message, WebhookItem
from core import outbox
from core.auth.tokens import issue_token
from core.models import AuditEntry, Job
from core.outbox.registry import HANDLERS
from core.work.stopping import stopping


@pytest.fixture
def done(db):
    runs = []
    outbox.handler("test.effect")(lambda: runs.append(1))
    yield runs
    del HANDLERS["test.effect"]


@pytest.fixture
def failed_job(done):
    return Job.objects.create(
        kind="test.effect", status="failed", error="<b>Recusado</b>", give_up_at=timezone.now()
    )


def scrape(client, token):
    return client.get("/metrics", headers={"Authorization": f"Bearer {token}"})


def test_an_administrator_retries_a_failed_job_once(client, root, failed_job, done, work):
    client.force_login(root)
    url = f"/operations/jobs/{failed_job.pk}/retry/"
    page = client.get("/operations/").text
    assert url in page
    assert "&lt;b&gt;Recusado" in page

    for _click in range(2):
        client.post(url)
        work()

    assert done == [1]
    assert AuditEntry.objects.filter(action="JOB_RETRIED", actor=root).count() == 1
    assert url not in client.get("/operations/").text


def test_a_supervisor_may_neither_look_nor_retry(client, sofia, failed_job):
    client.force_login(sofia)
    assert client.get("/operations/").status_code == 403
    assert client.post(f"/operations/jobs/{failed_job.pk}/retry/").status_code == 403
    assert client.post("/operations/items/1/retry/").status_code == 403


def test_it_lists_failed_items_and_sends_in_doubt(client, root, customer, settings):
    settings.MODEL = ""
    customer.write("Oi")
    WebhookItem.objects.update(status="failed")
    Message.objects.filter(author="bot").update(status="unknown")
    client.force_login(root)
    url = f"/operations/items/{WebhookItem.objects.first().pk}/retry/"

    page = client.get("/operations/").text
    client.post(url)

    assert url in page
    assert f"/inbox/{customer.session.pk}/" in page
    assert WebhookItem.objects.first().status == "pending"


def test_metrics_need_their_token_or_an_administrators(client, root, sofia, settings):
    assert scrape(client, "").status_code == 401
    settings.METRICS_TOKEN = "for-prometheus"
    tokens = ["for-prometheus", issue_token(root), issue_token(sofia), "errado é"]
    assert [scrape(client, token).status_code for token in tokens] == [200, 200, 401, 401]


def test_metrics_count_work_that_is_due_or_failed(client, root, failed_job):
    outbox.enqueue("test.effect")
    outbox.enqueue("test.effect", delay=600)

    lines = scrape(client, issue_token(root)).text.splitlines()

    assert 'balcao_queue_depth{queue="jobs"} 1' in lines
    assert 'balcao_failures{kind="jobs"} 1' in lines
    assert 'balcao_up{part="database"} 1' in lines


def test_a_stopping_worker_leaves_new_work_to_others(worker, done):
    outbox.enqueue("test.effect")
    stopping.set()
    try:
        worker.work()
    finally:
        stopping.clear()
    assert done == []

    worker.wait(5)

    assert done == [1]
