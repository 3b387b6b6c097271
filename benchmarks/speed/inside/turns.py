"""Times the turn alone: claim, model, commit. Intake and sending happen outside the clock."""

import gc
import json
import sys
import time
import uuid
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from benchmarks.speed import wire
from benchmarks.speed.outside import SCRIPT
from conversations import inbound, intake, turn
from conversations.models import Contact, Message, Number
from conversations.whatsapp.events import Incoming
from core.models import Job
from core.outbox import running


def new_phone() -> str:
    return f"55119{uuid.uuid4().int % 10**8:08}"


def one_turn(contact_id: int) -> None:
    turn.run_turn(contact_id)
    connection.close()  # as after every task


def play(conversations: int, threads: int) -> dict[str, float]:
    number, phones = Number.objects.get(), [new_phone() for _ in range(conversations)]
    wall = cpu = 0.0
    with ThreadPoolExecutor(threads) as pool:
        for text in SCRIPT:
            with transaction.atomic():
                events = [Incoming(uuid.uuid4().hex, (phone,), "text", text) for phone in phones]
                contacts = [inbound.receive(number, e, timezone.now()).contact_id for e in events]
            connection.close()
            wall, cpu = wall - time.perf_counter(), cpu - time.process_time()
            list(pool.map(one_turn, contacts))
            wall, cpu = wall + time.perf_counter(), cpu + time.process_time()
            if Message.objects.filter(status="queued").update(status="sent") != conversations:
                raise RuntimeError("A turn gave no reply")
            Job.objects.all().delete()
    if Message.objects.filter(session__handed_off_at__isnull=False).exists():
        raise RuntimeError("A turn fell back to a person")
    turns = conversations * len(SCRIPT)
    return {"turns_per_s": turns / wall, "cpu_ms_per_turn": cpu * 1000 / turns}


def queries_per_step() -> dict[str, int]:
    """Of an ordinary turn, from webhook to provider, without BEGIN, COMMIT and savepoints."""
    phone, client = new_phone(), Client(SERVER_NAME="127.0.0.1")

    def post() -> None:
        body, signature = wire.webhook_body(phone, "Oi")
        headers = {"X-Hub-Signature-256": signature}
        client.post(wire.WEBHOOK, body, "application/json", headers=headers)

    counts, ids = {}, {"contact": 0, "job": 0}
    steps: dict[str, Callable[[], None]] = {
        "webhook": post,
        "intake": lambda: intake.read_items(phone),
        "turn": lambda: turn.run_turn(ids["contact"]),
        "send": lambda: running.run(ids["job"]),
    }
    for name, step in [*steps.items()] * 2:  # the second time, the session exists
        ids["contact"] = Contact.objects.latest("id").pk
        ids["job"] = Job.objects.values_list("pk", flat=True).last() or 0
        with CaptureQueriesContext(connection) as queries:
            step()
        counts[name] = sum(q["sql"].startswith(("SELECT", "INSERT", "UPDATE")) for q in queries)
    return counts


if __name__ == "__main__":
    conversations, threads = map(int, sys.argv[1:])
    play(1, 1)  # lazy imports and caches
    gc.freeze()
    print(json.dumps({**play(conversations, threads), "queries": queries_per_step()}))
