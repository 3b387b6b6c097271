"""Triggers that record what the database saw, so that the product is not its own judge."""

from pathlib import Path

import psycopg

from benchmarks.faults.people.librarian import CLAUSES
from tests.support.servers import wait_until

STALLED = "SELECT EXISTS (SELECT FROM pg_stat_activity WHERE wait_event = 'PgSleep')"


def install(database_url: str) -> None:
    triggers = Path(__file__).with_suffix(".sql").read_text(encoding="utf-8")
    with psycopg.connect(database_url) as database:
        database.execute(triggers.replace("$clauses", str(CLAUSES)))


def wait_for_stall(database_url: str, stalled: bool, seconds: float) -> bool:
    """Until a document is, or none is, stalled halfway. False if that did not come."""
    with psycopg.connect(database_url, autocommit=True) as database:
        try:
            wait_until(lambda: database.execute(STALLED).fetchall() == [(stalled,)], "", seconds)
        except TimeoutError:
            return False
    return True
