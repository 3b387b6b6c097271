import socket
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from tests.support.servers import free_port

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


def test_it_seeds_once_without_the_model_and_follows_the_port(own_demo, refusing_model):
    demo = own_demo
    demo.env["BALCAO_MODEL"] = "some-model"
    demo.env["OPENAI_BASE_URL"] = f"http://127.0.0.1:{refusing_model.server_port}/v1"
    demo.start()
    assert demo.sql(SCENES) == UNDER_WAY
    assert refusing_model.calls == []
    demo.stop()
    demo.sql("UPDATE core_company SET name = 'Outro nome'")
    messages = demo.sql("SELECT id FROM conversations_message")

    demo.start()
    assert demo.sql("SELECT id FROM conversations_message") == messages
    assert demo.sql("SELECT name FROM core_company") == [("Outro nome",)]
    assert demo.ask(demo.new_customer(), "Oi")
    assert refusing_model.calls
    demo.stop()

    demo.start("--reset")
    assert demo.sql("SELECT name FROM core_company") == [("Laboratório Exemplo",)]
    assert demo.sql("SELECT count(*) FROM conversations_session") == [(5,)]


@pytest.mark.parametrize(
    "path", ["/demo/", "/demo/enter/", "/demo/simulators/graph/v25.0/200000000000001/messages"]
)
def test_it_has_no_route_in_an_installation(db, client, settings, path):
    assert client.post(path, {"role": "admin"}).status_code == 404
    assert not [app for app in settings.INSTALLED_APPS if app.startswith("demo")]
