import sqlite3
from contextlib import closing

from tests.live.conftest import installed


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
