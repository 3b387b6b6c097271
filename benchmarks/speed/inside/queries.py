"""Counts the queries that each webhook causes, with real workers, by the task that makes them."""

import json
import logging
import os
import threading
import time
import uuid
from collections import Counter
from typing import Any

import psycopg
from celery import current_task
from django.conf import settings
from django.test import Client

from benchmarks.speed import wire
from config import workers
from tests.support.servers import wait_until

STEPS = {
    "conversations.read_items": "intake",
    "conversations.turn": "turn",
    "conversations.show_typing": "typing",
    "core.run_job": "send",
}
NOT_COUNTED = ("BEGIN", "COMMIT", "SAVEPOINT", "RELEASE")
QUIET_SECONDS = 1  # without a query: what follows a commit is over too
UNFINISHED = """
    SELECT (SELECT count(*) FROM conversations_webhookitem WHERE status IN ('pending', 'waiting'))
    + count(*) FROM conversations_message
    WHERE handled_by = 'pending' OR status IN ('queued', 'sending')
"""
LAST_REPLY = """
    SELECT provider_id, id::text, status FROM conversations_message WHERE author = 'bot'
    ORDER BY id DESC LIMIT 1
"""


class Tally(logging.Handler):
    """Django logs a query in the thread that made it."""

    def __init__(self) -> None:
        super().__init__()
        self.counts: Counter[str] = Counter()
        self.last_at = 0.0

    def emit(self, record: logging.LogRecord) -> None:
        if current_task:
            step = STEPS.get(current_task.name, current_task.name)
        else:
            step = "webhook" if threading.current_thread() is threading.main_thread() else "other"
        sql = vars(record)["sql"] or "prepared"
        if step != "core.heartbeat" and not sql.startswith(NOT_COUNTED):
            self.counts[step] += 1
            self.last_at = time.monotonic()


def row(query: str) -> tuple[Any, ...]:
    with psycopg.connect(os.environ["DATABASE_URL"]) as database:  # unseen by Django
        return database.execute(query).fetchall()[0]


def count(tally: Tally, body: bytes) -> dict[str, int]:
    tally.counts.clear()
    headers = {"X-Hub-Signature-256": wire.signature(body)}
    Client(SERVER_NAME="127.0.0.1").post(wire.WEBHOOK, body, "application/json", headers=headers)
    wait_until(lambda: row(UNFINISHED) == (0,), "the webhook's work")
    wait_until(lambda: time.monotonic() > tally.last_at + QUIET_SECONDS, "the last query")
    return dict(tally.counts)


def count_a_turn(tally: Tally, phone: str, text: str) -> dict[str, dict[str, int]]:
    counts = {"message": count(tally, wire.message(phone, text))}
    reply = wire.Reply(phone, *row(LAST_REPLY)[:2])
    for status in wire.STATUSES:
        counts[status] = count(tally, wire.status(reply, status))
        if row(LAST_REPLY)[2] != status:
            raise RuntimeError(f"The reply was not marked as {status}")
    return counts


if __name__ == "__main__":
    tally, logger = Tally(), logging.getLogger("django.db.backends")
    settings.DEBUG, logger.propagate = True, False
    logger.setLevel(logging.DEBUG)
    logger.addHandler(tally)
    stop = workers.start_workers()
    phone = f"55119{uuid.uuid4().int % 10**8:08}"
    count_a_turn(tally, phone, "Oi")  # it opens the session, and fills the caches
    print(json.dumps(count_a_turn(tally, phone, "Quero um orçamento")))
    stop()
