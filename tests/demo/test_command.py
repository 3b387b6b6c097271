import socket
import sqlite3
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from tests.demo.conftest import Demo
from tests.support.servers import free_port, wait_until

SCENES = """SELECT state, confirmed_at IS NOT NULL FROM conversations_session
            ORDER BY phone_number LIMIT 5"""
UNDER_WAY = [
    ("HANDOFF_PENDING", True),
    ("HANDOFF_PENDING", False),
    ("QUALIFYING", False),
    ("HUMAN", False),
    ("CLOSED", False),
]


@pytest.fixture
def refusing_model():
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            self.server.calls.append(self.rfile.read(int(self.headers["Content-Length"])))
            self.send_error(400)

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.calls = []
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


def test_it_starts_with_conversations_under_way_and_prints_the_way_in(demo):
    assert demo.sql(SCENES) == UNDER_WAY
    assert f"{demo.url}/demo/" in demo.output
    assert "balcao-demo" in demo.output
    assert demo.http.get("/").headers["Location"] == "/demo/"


def test_it_starts_with_something_for_the_reports_to_show(demo):
    ended = "SELECT outcome, rating FROM conversations_session WHERE outcome > '' ORDER BY outcome"
    charged = "SELECT DISTINCT price_category FROM conversations_message WHERE charged"

    assert demo.sql(ended) == [("answered", None), ("resolved", 5)]
    assert demo.sql(charged) == [("service",)]


def test_it_keeps_apart_from_the_installation_beside_it(demo):
    assert [path.name for path in (demo.folder / "data").iterdir()] == ["demo"]
    assert (demo.folder / "data/demo/secret-key").exists()


def test_it_explains_a_busy_port(demo):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        result = demo.run("--port", busy.getsockname()[1])
    assert result.returncode == 1
    assert "Try --port" in result.stderr


def test_it_does_not_reset_a_running_demo(demo):
    result = demo.run("--port", free_port(), "--reset")
    assert "already running" in result.stderr
    assert demo.sql(SCENES) == UNDER_WAY


def test_a_first_start_that_is_interrupted_stops_its_scenes_and_stays_unfinished(tmp_path):
    demo = Demo(tmp_path)

    def a_scene_has_begun():
        with suppress(sqlite3.OperationalError):  # no tables yet
            return demo.sql("SELECT 1 FROM conversations_session")

    log = demo.launch()
    try:
        wait_until(a_scene_has_begun, "a scene", timeout=180)
    finally:
        demo.stop()

    assert "confirmed_lead is incomplete" in log.read_text()  # it was not killed while it waited
    assert (demo.process.returncode, (tmp_path / "data/demo/seeded").exists()) == (0, False)


def test_it_follows_the_port_and_seeds_anew_only_on_reset(demo_copy, refusing_model):
    demo = demo_copy
    demo.env["BALCAO_MODEL"] = "some-model"
    demo.env["OPENAI_BASE_URL"] = f"http://127.0.0.1:{refusing_model.server_port}/v1"
    demo.sql("UPDATE core_company SET name = 'Outro nome'")
    written = "SELECT id FROM simulators_bubble WHERE NOT from_business"
    before = demo.sql(written)

    demo.start()
    assert demo.sql(written) == before
    assert demo.sql("SELECT name FROM core_company") == [("Outro nome",)]
    simulator = f"{demo.url}/demo/simulators/meli"
    assert demo.sql("SELECT api_url, auth_url FROM sac_application") == [(simulator, simulator)]
    assert demo.ask(demo.new_customer(), "Oi")
    assert refusing_model.calls
    demo.stop()

    refusing_model.calls.clear()
    demo.start("--reset")
    assert refusing_model.calls == []
    assert demo.sql("SELECT name FROM core_company") == [("Laboratório Exemplo",)]
    assert demo.sql("SELECT count(*) FROM conversations_session") == [(6,)]
    assert demo.sql(SCENES) == UNDER_WAY
    assert demo.sql("SELECT applied FROM sac_question ORDER BY asked_at") == [(True,), (False,)]
    assert demo.sql("SELECT kind, status FROM sac_draft ORDER BY kind") == [
        ("SAC_POST_SALE_DRAFT", "pending"),
        ("SAC_QUESTION_DRAFT", "pending"),
    ]
    assert demo.sql("SELECT status FROM sac_claim") == [("pending",)]


@pytest.mark.parametrize(
    "path", ["/demo/", "/demo/enter/", "/demo/simulators/graph/v25.0/200000000000001/messages"]
)
def test_it_has_no_route_in_an_installation(db, client, settings, path):
    assert client.post(path, {"role": "admin"}).status_code == 404
    assert not [app for app in settings.INSTALLED_APPS if app.startswith("demo")]
