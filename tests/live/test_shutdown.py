import sqlite3
from contextlib import closing

from tests.live.conftest import installed
from tests.support.servers import wait_until


def test_sigterm_hands_back_a_turn_that_does_not_end(tmp_path, outside, model, visit):
    with installed(tmp_path, outside, BALCAO_SHUTDOWN_SECONDS="1") as desk:
        desk.start()
        desk.wait_until(lambda: desk.http.get("/healthz?strict").is_success, "every heartbeat")
        with model.stalled() as called:
            visit(desk).writes("Oi")
            desk.wait_until(called, "the model call")
            assert desk.stop() == {"serve": 0}

    with closing(sqlite3.connect(tmp_path / "data" / "balcao.sqlite3")) as database:
        query = "SELECT lease_token, turn_due_at IS NOT NULL FROM conversations_contact"
        assert database.execute(query).fetchall() == [(None, 1)], desk.logs()


def test_sigterm_lets_a_turn_end_after_the_web_server_has(tmp_path, outside, model, visit):
    model.says("triagem", {"s": 1}, "Como posso ajudar?")
    with installed(tmp_path, outside) as desk:
        desk.start()
        with model.stalled(late=True) as called:
            visit(desk).writes("Oi")
            desk.wait_until(called, "the model call")
            desk.processes["serve"].terminate()
            wait_until(lambda: not desk.is_healthy(), "the web server to close")
        assert desk.stop() == {"serve": 0}
        assert "Traceback" not in desk.logs()

    with closing(sqlite3.connect(tmp_path / "data" / "balcao.sqlite3")) as database:
        query = "SELECT text FROM conversations_message WHERE author = 'bot'"
        assert "Como posso ajudar?" in str(database.execute(query).fetchall()), desk.logs()
