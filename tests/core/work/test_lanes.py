import threading
from dataclasses import replace
from datetime import timedelta
from functools import partial

import pytest
from django.utils import timezone

from core import outbox
from core.models import Job
from core.outbox import queueing
from core.outbox.bulkhead import Bulkhead
from core.outbox.registry import HANDLERS
from core.work import broker, lanes, ticks
from core.work.stopping import stopping
from tests.support.customer import cloud_body, post_webhook


def test_slow_providers_together_leave_threads_for_another():
    released, settled, running = threading.Event(), threading.Semaphore(0), []

    def hang(job_id):
        running.append(job_id)
        settled.release()
        released.wait()

    def submit(provider, job_id):
        bulkhead.submit(provider, job_id)
        settled.release()

    bulkhead = Bulkhead(32, hang)
    try:
        for job_id in range(64):
            threading.Thread(target=submit, args=(f"slow:{job_id % 3}", job_id)).start()
            settled.acquire()
        assert 16 <= len(running) <= 25
    finally:
        released.set()


@pytest.fixture
def chore():
    done = []
    outbox.handler("chore")(lambda name: done.append(name))
    yield done
    del HANDLERS["chore"]


def test_messages_are_read_and_chores_done_while_every_send_hangs(customer, worker, chore):
    worker.jammed = {"send", "model"}
    post_webhook(cloud_body(customer.value("Olá")))
    outbox.enqueue("chore", name="inside")
    outbox.enqueue("chore", provider="slow", name="outside")
    worker.work()
    assert (customer.session.messages.get().text, chore) == ("Olá", ["inside"])


@pytest.fixture
def a_workers_pools(worker, settings, monkeypatch):
    """One thread in each lane. What goes to the broker stays there until `worker` is asked."""
    settings.LANE_THREADS = dict.fromkeys(settings.LANE_THREADS, 1)
    monkeypatch.setattr(lanes, "_pools", {})
    lanes.open_pools()
    yield
    stopping.clear()
    assert lanes.wait_until_idle(30)


def test_a_worker_does_what_follows_from_its_work_without_the_broker(a_workers_pools, chore):
    outbox.enqueue("chore", name="at once")
    assert lanes.wait_until_idle(30)
    assert (chore, Job.objects.get().status) == (["at once"], "done")


def test_a_busy_lane_leaves_its_work_to_any_worker(a_workers_pools, chore, worker, monkeypatch):
    released = threading.Event()
    monkeypatch.setitem(HANDLERS, "long", replace(HANDLERS["chore"], run=released.wait))
    outbox.enqueue("long", timeout=30)
    outbox.enqueue("chore", name="overflow")
    released.set()
    assert lanes.wait_until_idle(30)
    assert chore == []
    worker.work()
    assert chore == ["overflow"]


def test_a_sweep_shares_a_backlog_among_the_workers(a_workers_pools, chore, worker):
    outbox.enqueue("chore", provider="slow", delay=3600, name="overdue")
    Job.objects.update(run_at=timezone.now() - timedelta(minutes=1))
    queueing.requeue_missed(timezone.now())
    assert lanes.wait_until_idle(30)
    assert chore == []
    worker.work()
    assert chore == ["overdue"]


def test_a_backlog_holds_each_call_once_however_often_it_is_woken(a_workers_pools, monkeypatch):
    begun, released, ran = threading.Event(), threading.Event(), []

    def sweep(name, now):
        ran.append(name)
        begun.set()
        released.wait(30)

    for name in ("first", "second"):
        monkeypatch.setitem(ticks.SWEEPS, name, partial(sweep, name))
    lanes.submit(lanes.Lane.LOCAL, "core.sweep", {"name": "first"})
    assert begun.wait(30)
    for name in ("second", "first") * 3:
        lanes.submit(lanes.Lane.LOCAL, "core.sweep", {"name": name})
    released.set()

    assert lanes.wait_until_idle(30)
    assert ran == ["first", "second", "first"]  # the one that had begun may have missed the news


def test_a_stopping_worker_leaves_new_work_to_the_others(a_workers_pools, chore, worker):
    stopping.set()
    outbox.enqueue("chore", name="for another")
    assert lanes.wait_until_idle(30)
    stopping.clear()
    assert chore == []
    worker.work()
    assert chore == ["for another"]


def test_a_task_that_raises_is_logged_and_frees_its_thread(a_workers_pools, chore, caplog):
    broker.wake("core.sweep", lanes.Lane.LOCAL, name="no such sweep")
    assert lanes.wait_until_idle(30)
    assert "core.sweep" in caplog.text
    assert "KeyError" in caplog.text
    outbox.enqueue("chore", name="next")
    assert lanes.wait_until_idle(30)
    assert chore == ["next"]
