"""This app's jobs and periodic work, and the tasks that run every app's."""

from datetime import datetime

from celery import Task, shared_task
from django.conf import settings
from django.utils import timezone

from core import outbox
from core.auth import password_reset
from core.outbox import queueing, running
from core.outbox.bulkhead import Bulkhead
from core.work import heartbeats, lanes, ticks
from core.work.stopping import stopping


def _run_unless_stopping(job_id: int) -> None:
    if not stopping.is_set():
        running.run(job_id)


_bulkheads = {
    lane: Bulkhead(threads, _run_unless_stopping) for lane, threads in settings.LANE_THREADS.items()
}


@shared_task(name="core.run_job", bind=True)
def run_job(
    task: "Task[..., None]", /, *, job_id: int, provider: str = "", **unknown: object
) -> None:
    if provider:
        _bulkheads[lanes.of(task)].submit(provider, job_id)
    else:
        running.run(job_id)


@shared_task(name="core.sweep")
def sweep(*, name: str, **unknown: object) -> None:
    ticks.SWEEPS[name](timezone.now())


@shared_task(name="core.heartbeat")
def heartbeat(*, part: str, **unknown: object) -> None:
    """It travels through a lane's own queue and pool, so a jammed lane falls silent too."""
    heartbeats.record(part)


@outbox.handler(password_reset.JOB, give_up_after=password_reset.PERIOD)
def send_reset_link(*, user_id: int | None) -> None:
    password_reset.send_link(user_id=user_id)


@ticks.every_tick("core.outbox.queueing.requeue_missed")
def requeue_missed(now: datetime) -> None:
    queueing.requeue_missed(now)
