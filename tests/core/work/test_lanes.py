import threading

import pytest

from core import outbox
from core.outbox.bulkhead import Bulkhead
from core.outbox.registry import HANDLERS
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
