import json
import logging
import threading

import pytest
from django.db import IntegrityError

from config.celery import app
from config.log_formats import Json, Plain
from core.models import User
from core.web import health
from core.work import heartbeats
from tests.support.product import Product
from tests.support.servers import free_port

PHONE = "5511988887777"


@pytest.fixture
def alive(worker, monkeypatch):
    monkeypatch.setattr(heartbeats, "_embedded", {})
    heartbeats.record(heartbeats.BEAT)
    for lane, part in heartbeats.WORKERS.items():
        app.send_task("core.heartbeat", kwargs={"part": part}, queue=lane.value)
    worker.work()


def test_only_the_strict_check_fails_when_a_part_falls_silent(client, alive, worker):
    assert client.get("/healthz?strict").status_code == 200
    worker.wait(heartbeats.SILENT_AFTER_SECONDS)
    heartbeats.record("worker_send")

    answer = client.get("/healthz")

    down = [name for name, state in answer.json()["parts"].items() if state == "down"]
    assert (answer.status_code, down) == (200, ["worker_local", "worker_model", "beat"])
    assert client.get("/healthz?strict").status_code == 503


def test_it_stays_up_without_the_broker(client, alive, settings):
    settings.REDIS_URL = f"redis://127.0.0.1:{free_port()}/0"
    answer = client.get("/healthz")
    assert (answer.status_code, answer.json()["parts"]["broker"]) == (200, "down")


def test_it_does_not_wait_for_a_database_that_hangs(client, alive, monkeypatch):
    released = threading.Event()
    monkeypatch.setattr(health, "_query", released.wait)
    monkeypatch.setattr(health, "DATABASE_TIMEOUT_SECONDS", 0.01)
    try:
        assert client.get("/healthz").status_code == 503
    finally:
        released.set()


def test_the_deploy_check_names_each_gap_and_is_clean_without_them(tmp_path):
    production = {
        "BALCAO_PUBLIC_URL": "https://atendimento.example.com",
        "BALCAO_SECRET_KEY": "0123456789" * 6,
        "DATABASE_URL": f"postgres://balcao@127.0.0.1:{free_port()}/balcao",
        "REDIS_URL": f"redis://127.0.0.1:{free_port()}/0",
    }
    check = ("check", "--deploy", "--fail-level", "WARNING")
    with Product(tmp_path) as product:
        assert "no issues" in product.run(*check, **production)
        with pytest.raises(AssertionError) as failure:
            product.run(*check)
    assert [name for name in production if f") {name} " not in str(failure.value)] == []


@pytest.mark.parametrize("formatter", [Json(), Plain()])
def test_a_log_names_an_error_without_quoting_the_row(db, caplog, formatter):
    User.objects.create(username=PHONE)
    try:
        try:
            User.objects.create(username=PHONE)
        except IntegrityError as error:
            raise ValueError(PHONE) from error
    except ValueError as error:
        logging.getLogger("core").exception("Job %s failed: %s", 7, error)

    line = formatter.format(caplog.records[-1])

    assert PHONE not in line
    assert "Job 7 failed: ValueError" in line
    assert "IntegrityError" in line
    assert "test_health.py" in line


@pytest.mark.parametrize("formatter", [Json(), Plain(), logging.Formatter()])
def test_a_log_hides_a_password_reset_link(client, db, caplog, formatter):
    client.get("/password/reset/MQ/the-token/mistyped")
    line = formatter.format(caplog.records[-1])
    assert "/password/reset/[hidden]" in line
    assert "the-token" not in line


def test_a_failed_task_is_logged_without_its_arguments(caplog, monkeypatch):
    monkeypatch.setattr("conversations.receive.intake.read_items", lambda sender: {}[sender])
    app.tasks["conversations.read_items"].apply(kwargs={"sender": PHONE})

    line = Json().format(caplog.records[-1])

    assert PHONE in caplog.text
    assert PHONE not in line
    assert "conversations.read_items" in json.loads(line)["message"]
