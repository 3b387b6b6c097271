from celery import Task, shared_task
from django.conf import settings
from django.utils import timezone

from core import password_reset  # noqa: F401 (registers its job)
from core.outbox import queueing, running
from core.outbox.bulkhead import Bulkhead
from core.stopping import stopping
from core.ticks import SWEEPS, every_tick


def _run_unless_stopping(job_id: int) -> None:
    if not stopping.is_set():
        running.run(job_id)


# A provider gets half of a pool at most.
_bulkheads = {
    lane: Bulkhead(max(1, threads // 2), _run_unless_stopping)
    for lane, threads in settings.LANE_THREADS.items()
}


@shared_task(name="core.run_job", bind=True)
def run_job(
    task: "Task[..., None]", /, *, job_id: int, provider: str = "", **unknown: object
) -> None:
    if provider:
        lane = str((task.request.delivery_info or {})["routing_key"])
        _bulkheads[lane].submit(provider, job_id)
    else:
        running.run(job_id)


@shared_task(name="core.sweep")
def sweep(*, name: str, **unknown: object) -> None:
    SWEEPS[name](timezone.now())


every_tick(queueing.requeue_missed)
