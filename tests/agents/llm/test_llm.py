import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from agents import engine
from agents.briefing import Facts, Line
from agents.llm import chat
from agents.profile import Profile
from core.models import Company

MESSAGES = [{"role": "user", "content": "Oi"}]
KEY = "sk-test-secret"


def answer(content="Olá", **message):
    usage = {
        "prompt_tokens": 12,
        "completion_tokens": 3,
        "prompt_tokens_details": {"cached_tokens": 8},
    }
    return 200, {"choices": [{"message": {"content": content, **message}}], "usage": usage}


class Handler(BaseHTTPRequestHandler):
    """Plays the server's script, repeating its last step."""

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append((self.headers, body))
        script = self.server.script
        step = script.pop(0) if len(script) > 1 else script[0]
        if step == "silence":
            self.server.finished.wait()
        elif step == "trickle":
            with suppress(OSError):
                self.wfile.write(b"HTTP/1.0 200 OK\r\n\r\n")
                while not self.server.finished.wait(0.05):
                    self.wfile.write(b" ")
        elif step != "hang up":
            self.reply(*step)

    def reply(self, status, body, retry_after=""):
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Retry-After", retry_after)
        self.end_headers()
        self.wfile.write(body if isinstance(body, bytes) else json.dumps(body).encode())

    def log_message(self, *args):
        pass


@pytest.fixture
def server(settings, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.script, server.requests, server.finished = [answer()], [], threading.Event()
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        settings.OPENAI_BASE_URL = f"http://127.0.0.1:{server.server_port}/v1"
        settings.MODEL, settings.OPENAI_API_KEY = "some-model", KEY
        monkeypatch.setattr(chat, "BACKOFF_SECONDS", [0.01] * len(chat.BACKOFF_SECONDS))
        yield server
        server.finished.set()
        server.shutdown()


def complete(timeout=20):
    return chat.complete("triagem", MESSAGES, timeout=timeout, prompt_version="abc")


def test_it_sends_only_the_model_and_messages(server):
    result = complete()
    ((headers, body),) = server.requests
    assert body == {"model": "some-model", "messages": MESSAGES}
    assert (headers["X-Balcao-Task"], headers["Authorization"]) == ("triagem", f"Bearer {KEY}")
    assert (result.output, result.failure, result.prompt_version) == ("Olá", "", "abc")
    assert (result.input_tokens, result.cached_tokens, result.output_tokens) == (12, 8, 3)


def test_it_adds_configured_options_and_needs_no_key(server, settings):
    settings.OPENAI_API_KEY = ""
    settings.MODEL_OPTIONS = {"temperature": 0.2, "stream": True, "messages": []}
    assert complete().output == "Olá"
    ((_, body),) = server.requests
    assert body == {"model": "some-model", "messages": MESSAGES, "temperature": 0.2}


@pytest.mark.parametrize(
    "fault",
    [
        (429, {}),
        (408, {}),
        (503, b"<html>", "soon"),
        "hang up",
        (200, {"error": {"code": 429, "message": KEY}}),
        (200, {"error": {"type": "overloaded_error"}}),
        (200, {"choices": [{"error": {"code": "502"}, "message": {"content": "Ol"}}]}),
        (200, {"choices": [{"finish_reason": "error", "message": {"content": "Ol"}}]}),
    ],
)
def test_it_retries_a_passing_fault_while_there_is_time(server, fault, caplog):
    server.script = [*[fault] * 8, answer()]
    assert complete().output == "Olá"
    assert caplog.text.count("retrying") == 1
    assert KEY not in caplog.text


def test_it_blames_the_outage_when_the_time_runs_out(server):
    assert complete().output  # the first call loads the SDK, which takes a while
    server.script = [(500, {"error": {"message": KEY}})]
    result = complete(timeout=3)
    assert (result.failure, result.detail) == ("api_failure", "HTTP 500.")


@pytest.mark.parametrize(
    ("status", "error"),
    [
        (429, {"type": "insufficient_quota", "code": None}),
        (429, {"code": "credit_balance_exhausted"}),
        (429, {"code": "project_spend_limit_exceeded"}),
        (429, {"code": "organization_usage_limit_exceeded"}),
        (402, {}),
        (200, {"code": 402}),
    ],
)
def test_it_names_a_billing_refusal_and_does_not_insist(server, status, error):
    server.script = [(status, {"error": error}), answer()]
    result = complete()
    assert (result.failure, "billing" in result.detail) == ("api_failure", True)


@pytest.mark.parametrize(
    ("step", "attempts"),
    [
        ((429, {}, "3600"), 1),
        ((429, {}, "Fri, 01 Jan 2100 00:00:00 GMT"), 1),
        ((429, {"error": {"code": "insufficient_quota"}}), 1),
        ((401, {"error": {"message": f"Bad key {KEY}", "code": KEY}}), 1),
        ((200, {"error": {"message": KEY, "code": 401}}), 1),
        ((200, b"<html>"), 1),
        ((200, {"choices": []}), 1),
        ((200, ["choices"]), 1),
        (answer(None, refusal="Não posso."), 1),
    ],
)
def test_it_reports_a_failure_without_the_providers_words(server, step, attempts):
    server.script = [step]
    result = complete()
    assert (result.failure, result.output, len(server.requests)) == ("api_failure", "", attempts)
    assert result.detail
    assert KEY not in result.detail


@pytest.mark.parametrize("step", ["silence", "trickle"])
def test_it_gives_up_on_a_slow_model(server, step):
    server.script = [step]
    assert complete(timeout=0.3).failure == "llm_timeout"


@pytest.mark.parametrize(
    ("content", "output"),
    [("a\x00b\ud800", "ab"), (None, ""), ([{"type": "text", "text": "ab"}, {"type": "x"}], "ab")],
)
def test_it_returns_storable_text(server, content, output):
    server.script = [answer(content)]
    result = complete()
    assert (result.output, result.failure) == (output, "")


def test_it_summarizes_in_plain_text(server):
    server.script = [answer("<think>hum</think> Quer um orçamento.")]
    history = [Line("customer", "Quanto custa?")]
    result = engine.summarize(Profile(Company(), (), (), ()), Facts(), history)
    ((headers, body),) = server.requests
    assert (result.output, headers["X-Balcao-Task"]) == ("Quer um orçamento.", "summary")
    assert "<cliente>Quanto custa?</cliente>" in body["messages"][-1]["content"]
