"""The embedded set-up, with its data and its log on a small disk that fills up."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.live.conftest import installed
from tests.support.disks import small_disk
from tests.support.servers import wait_until
from tests.support.staff import Smtp, listening

SET_UP = """
from core.models import User
from sac.models import Account, Application
User.objects.update(role="admin", email="ana@example.com")
Application.objects.create(api_url="{url}", client_id="71", webhook_secret="segredo")
Account.objects.create(seller_id="5")
"""
QUESTION = {"topic": "questions", "resource": "/questions/9", "user_id": 5, "application_id": 71}


@pytest.fixture(scope="module")
def disk(tmp_path_factory):
    with small_disk(tmp_path_factory.mktemp("disk"), 32) as disk:
        yield disk


@pytest.fixture(scope="module")
def mailbox():
    with listening(Smtp) as server:
        yield server


@pytest.fixture(scope="module")
def desk(disk, outside, mailbox):
    with installed(disk.folder, outside, EMAIL_URL=f"smtp://127.0.0.1:{mailbox.port}") as desk:
        desk.run("shell", "-c", SET_UP.format(url=outside.url))
        yield desk


def fill(disk):
    """SQLite would go on writing over its old log, so that is emptied first."""
    with closing(sqlite3.connect(disk.folder / "data/balcao.sqlite3", timeout=30)) as database:
        while database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
            pass
    disk.fill()


def test_it_refuses_webhooks_tells_the_admin_and_repeats_no_send(
    desk, disk, outside, mailbox, model, visit, monkeypatch
):
    class FillsTheDisk(list):
        def append(self, send):
            if not self:
                fill(disk)
            super().append(send)

    monkeypatch.setattr(outside, "sent", FillsTheDisk())
    model.says("triagem", {"s": 1}, "Como posso ajudar?")
    desk.start()
    first, second = visit(desk), visit(desk)
    first.writes("Oi")
    desk.wait_until(first.received, "the send that cannot be recorded")

    assert second.posts("Olá").status_code == 507
    assert desk.http.post("/webhooks/mercadolivre/segredo", json=QUESTION).status_code == 507
    assert desk.http.get("/healthz").json()["parts"]["disk"] == "down"
    desk.wait_until(lambda: mailbox.received, "the alert")
    replies = f"sessions/{first.session()['id']}/messages/"
    assert desk.api("GET", replies)["results"][-1]["status"] == "sending"

    disk.make_room()

    model.says("triagem", {"s": 1}, "Sigo aqui.")
    assert second.asks("Olá") == "Sigo aqui."
    with closing(sqlite3.connect(disk.folder / "data/balcao.sqlite3")) as database:
        unfinished = "SELECT 1 FROM core_job WHERE kind = 'whatsapp.send' AND status = 'pending'"
        desk.wait_until(lambda: not database.execute(unfinished).fetchall(), "the send's job")
    assert first.received() == ["Como posso ajudar?"]
    assert [mail["Subject"].partition("] ")[2] for mail in mailbox.received] == [
        "O disco está cheio"
    ]


def test_it_starts_once_there_is_room_to_open_the_database(desk, disk, tmp_path):
    desk.stop()
    fill(disk)
    desk.folder = tmp_path  # for a log that can be read
    with ThreadPoolExecutor() as pool:
        starting = pool.submit(desk.start)
        wait_until(lambda: "The disk is full" in desk.logs(), "the reason")

        disk.make_room()

        starting.result()
    assert desk.is_healthy()
