"""What leaves for the company's system, and what becomes of a bad answer."""

import gzip
import json
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import unquote

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from agents.lookups import fetching, showing
from agents.lookups.running import consult
from agents.models.lookups import Lookup
from tests.support.erp import TOKEN, order, order_lookup, serve
from tests.support.providers import HANG_UP, Providers
from tests.support.servers import wait_until

MINE = "11988887777"
SIGNS = ["..", ".", "/", "\\", "?", "#", "&", "=", "@", ":", ";", "%2f", "%2e", "{n}", " ", "\r\n"]
ARGUMENTS = st.lists(st.sampled_from(SIGNS) | st.text(max_size=3), max_size=4).map("".join)


@given(value=ARGUMENTS)
@example(value="..")
@example(value=".")
@example(value="1?todos=1")
@example(value="123/2024&de=5521977776666")
def test_no_argument_changes_the_path_or_another_parameter(ask, providers, value):
    providers.reset()
    outcome = ask(value, url=f"{providers.url}/erp/{{numero}}/itens?de=eu").outcome
    assert len(providers.requests) == (outcome != "bad_arguments")
    for call in providers.requests:
        # As a server that decodes twice would route it.
        first, middle, last = unquote(unquote(call.path)).replace("\\", "/").split("/")[1:]
        assert (first, last, call.query) == ("erp", "itens", {"de": "eu"})
        assert middle not in ("", ".", "..")

    providers.reset()
    seen = ask(value, url=f"{providers.url}/erp?n={{numero}}&de=eu")
    expected = [("GET", "/erp", {"n": seen.arguments["numero"], "de": "eu"})]
    sent = [(call.method, call.path, call.query) for call in providers.requests]
    assert sent == (
        expected if seen.arguments["numero"].isprintable() and value.strip("\0").strip() else []
    )


@pytest.mark.parametrize("value", [None, "", ["1"], {"a": 1}, True, "1" * 201])
def test_it_asks_nothing_without_a_usable_argument(ask, providers, value):
    seen = ask(value)
    assert (seen.outcome, providers.requests) == ("bad_arguments", [])
    assert "numero" in seen.text


def test_an_agent_cannot_say_who_the_contact_is(providers):
    url = f"{providers.url}/erp/{{contact.phone}}/{{numero}}"
    lookup = Lookup(**order_lookup(providers, url=url)).definition()
    arguments = {"numero": 4471, "contact.phone": "5521977776666", "todos": "1"}
    assert consult(lookup, arguments, phone="5511988887777").arguments == {"numero": "4471"}
    assert [(r.path, r.query) for r in providers.requests] == [("/erp/5511988887777/4471", {})]


@pytest.mark.parametrize(
    ("answer", "outcome"),
    [
        ((404, b"<html>margem-oculta</html>"), "not_found"),
        ((422, {"erro": "margem-oculta"}), "not_found"),
        ((200, b""), "not_found"),
        ((200, "margem-oculta"), "not_found"),
        ((401, order(MINE)), "failed"),
        ((500, order(MINE)), "failed"),
        ((302, order(MINE), {"Location": "/erp/outro"}), "failed"),
        ((200, b"<html>margem-oculta</html>"), "failed"),
        ((200, b"\xff\xd8\xff\x00margem-oculta"), "failed"),
        ((200, order(MINE, "x" * fetching.MAX_BYTES)), "failed"),
        ((200, gzip.compress(b" " * 5_000_000), {"Content-Encoding": "gzip"}), "failed"),
        ((200, b"[" * 200_000 + b"]" * 200_000), "failed"),
        (HANG_UP, "failed"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_answer_is_an_outcome_and_reaches_no_log(ask, providers, caplog, answer, outcome):
    providers.on("GET", "/erp/.*", answer)
    seen = ask()
    assert (seen.outcome, len(providers.requests)) == (outcome, 1)
    assert ("PEDIDO" in caplog.text) == (outcome == "failed")
    for private in ("margem-oculta", "A caminho", TOKEN, "4471"):
        assert private not in seen.text + caplog.text


def test_an_expression_that_does_not_fit_quotes_nothing(ask, providers, caplog):
    serve(providers, order(MINE))
    seen = ask(show=["abs(custo)"])
    assert seen.outcome == "failed"
    assert "margem-oculta" not in seen.text + caplog.text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252"])
def test_it_reads_what_older_systems_write(ask, providers, encoding):
    body = json.dumps(order(MINE, "Em produção, já separado"), ensure_ascii=False)
    serve(providers, body.encode(encoding))
    assert "Em produção, já separado" in ask().text


def test_a_long_answer_is_cut_and_says_so(ask, providers):
    serve(providers, [order(MINE, "longo " * 900)] * 100)
    text = ask().text
    assert len(text) <= showing.MAX_TEXT
    assert json.loads(text)[-1] == "[mais 97 omitidos]"


def test_it_gives_up_on_headers_that_never_end(ask, monkeypatch):
    monkeypatch.setattr(fetching, "SECONDS", 0.3)
    over = threading.Event()

    def trickle(server):
        with server.accept()[0] as client:
            client.sendall(b"HTTP/1.1 200 OK\r\nX-Slow: ")
            while not over.wait(0.05):
                client.send(b"x")

    with socket.create_server(("127.0.0.1", 0)) as server:
        threading.Thread(target=trickle, args=[server], daemon=True).start()
        outcome = ask(url=f"http://127.0.0.1:{server.getsockname()[1]}/{{numero}}").outcome
        over.set()
    assert outcome == "failed"


def test_a_slow_system_takes_only_its_share_of_threads(ask, providers, settings, monkeypatch):
    settings.LANE_THREADS = settings.LANE_THREADS | {"model": 8}
    monkeypatch.setattr(fetching, "SECONDS", 60)
    monkeypatch.setattr(fetching, "SEAT_SECONDS", 0)
    slow, wake = Providers(), threading.Event()
    slow.on("GET", ".*", lambda _: wake.wait(60) and (200, order(MINE)))
    serve(providers, order(MINE))
    url = f"{slow.url}/{{numero}}"
    with ThreadPoolExecutor() as pool:
        try:
            waiting = [pool.submit(ask, url=url) for _ in range(2)]
            wait_until(lambda: len(slow.requests) == 2, "the slow system's calls")
            assert ask(url=url).outcome == "failed"
            assert ask().outcome == "found"
        finally:
            wake.set()
    assert [call.result().outcome for call in waiting] == ["found", "found"]
    assert (ask(url=url).outcome, len(slow.requests)) == ("found", 3)
    slow.stop()
