from datetime import timedelta
from unittest.mock import Mock

import pytest
from django.db import transaction
from django.utils import timezone

from config.celery import app
from core import outbox
from core.errors import Conflict, PermanentFailure, TemporaryFailure
from core.models import Job
from core.outbox.bulkhead import Bulkhead
from core.outbox.registry import HANDLERS
from core.work import broker, leases


@pytest.fixture
def effect(worker):
    effect = Mock()
    options = {"give_up_after": timedelta(hours=1), "on_failure": effect.failed}
    outbox.handler("effect", on=["happened"], **options)(effect)
    yield effect
    del HANDLERS["effect"]


def test_it_runs_only_what_was_committed(effect, worker):
    with transaction.atomic():
        outbox.emit("happened", row=1)
        transaction.set_rollback(True)
    with transaction.atomic():
        outbox.emit("happened", row=2)
    worker.wait(60)
    effect.assert_called_once_with(row=2)


def test_it_runs_a_key_once(effect, work):
    for row in (1, 2):
        outbox.enqueue("effect", key="once", row=row)
        outbox.enqueue("effect", key="once", row=row)
        work()
    effect.assert_called_once_with(row=1)


def test_it_waits_longer_after_each_failure_or_as_long_as_asked(effect, worker):
    failure, patient = TemporaryFailure("busy", "Busy"), TemporaryFailure("busy", "Busy")
    patient.wait = 200
    effect.side_effect = [failure, failure, failure, patient, None]
    outbox.enqueue("effect")
    worker.work()
    for shortest, longest in [(1, 2.5), (2.5, 5), (5, 10), (190, 200)]:
        wait = (Job.objects.get().run_at - timezone.now()).total_seconds()
        assert shortest < wait <= longest
        worker.wait(wait + 3)
    assert (Job.objects.get().status, effect.call_count) == ("done", 5)


def test_it_resumes_the_job_of_a_dead_worker_once_its_lease_ends(effect, worker):
    outbox.enqueue("effect")
    assert leases.claim(Job.objects.all(), timezone.now(), counter="attempts")
    worker.wait(10)
    effect.assert_not_called()
    worker.wait(15)
    effect.assert_called_once()


@pytest.mark.parametrize(
    ("error", "calls"),
    [(PermanentFailure("no", "No"), 1), (TemporaryFailure("busy", "Busy"), 9), (KeyError(), 5)],
)
def test_it_fails_for_good_and_can_be_retried_by_hand(effect, worker, error, calls):
    effect.side_effect = error
    outbox.enqueue("effect", row=1)
    worker.work()
    for _ in range(9):
        worker.wait(450)
    job = Job.objects.get()
    assert (job.status, effect.call_count, effect.failed.call_count) == ("failed", calls, 1)
    assert job.error
    effect.side_effect = None
    outbox.retry(job.pk)
    worker.work()
    assert Job.objects.get().status == "done"
    with pytest.raises(Conflict):
        outbox.retry(job.pk)


def test_it_loses_nothing_while_the_broker_is_down(effect, worker, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(broker, "_paused_until", 0.0)
        patch.setattr(app, "producer_or_acquire", publish := Mock(side_effect=ConnectionError))
        outbox.enqueue("effect")
        outbox.enqueue("effect")
    assert publish.call_count == 1  # the second did not wait for it again
    worker.wait(5)
    assert effect.call_count == 2


def test_it_lines_up_a_busy_providers_jobs_and_lets_others_pass():
    finished = []

    def run(job_id):
        if job_id == 1:  # while it is in flight
            for provider, other in [("slow", 2), ("slow", 2), ("quick", 3)]:
                bulkhead.submit(provider, other)
        finished.append(job_id)

    bulkhead = Bulkhead(2, run)
    bulkhead.submit("slow", 1)
    assert finished == [3, 1, 2]


def test_it_frees_a_providers_place_after_a_crash():
    bulkhead = Bulkhead(1, run := Mock(side_effect=[KeyError, None]))
    with pytest.raises(KeyError):
        bulkhead.submit("slow", 1)
    bulkhead.submit("slow", 2)
    run.assert_called_with(2)
