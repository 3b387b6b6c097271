from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from core.errors import Conflict
from core.models import Job
from core.outbox.registry import HANDLERS, ROUTERS
from core.work import broker, leases
from core.work.lanes import Lane

SWEEP_LIMIT = 1000
WAKE_GRACE = timedelta(seconds=2)  # for the job's own wake-up to arrive


def enqueue(
    kind: str, *, provider: str = "", key: str | None = None, delay: float = 0, **payload: object
) -> None:
    """Call it in the transaction that causes the effect. A `key` is enqueued only once.

    `provider` names the outside party, which gets only a share of the threads. A job that
    names none must call none.
    """
    run_at = timezone.now() + timedelta(seconds=delay)
    job = Job(kind=kind, payload=payload, provider=provider, key=key, run_at=run_at)
    job.give_up_at = run_at + HANDLERS[kind].give_up_after
    if key is None:
        job.save()
    else:
        Job.objects.bulk_create([job], ignore_conflicts=True)
        job = Job.objects.get(key=key)
    if job.status == Job.Status.PENDING:
        wake(job, delay)


def emit(event: str, **payload: str | int) -> None:
    """One job for each subscriber: how a lower package reaches a higher one."""
    for kind, handler in HANDLERS.items():
        if event in handler.events:
            enqueue(kind, provider="", key=None, delay=0, **payload)
    for route in ROUTERS.get(event, ()):
        route(**payload)


@transaction.atomic
def retry(job_id: int) -> None:
    """Give a job that failed for good a fresh start."""
    job = Job.objects.select_for_update().get(pk=job_id)
    if job.status != Job.Status.FAILED or job.kind not in HANDLERS:
        raise Conflict("not_failed", _("Only a failed job can be retried."))
    if not HANDLERS[job.kind].retriable:
        raise Conflict(
            "not_retriable", _("This one was passed to a person: retry it in the inbox.")
        )
    job.status, job.attempts, job.finished_at = Job.Status.PENDING, 0, None
    job.run_at = timezone.now()
    job.give_up_at = job.run_at + HANDLERS[job.kind].give_up_after
    job.save()
    wake(job)


@transaction.atomic
def absorb(kind: str) -> None:
    """For a running job that is about to do all that the waiting ones of its kind would."""
    now = timezone.now()
    waiting = Job.objects.filter(
        kind=kind, status=Job.Status.PENDING, run_at__lte=now, lease_token=None
    )
    unclaimed = waiting.select_for_update(skip_locked=True)
    Job.objects.filter(pk__in=unclaimed.values("pk")).update(
        status=Job.Status.DONE, finished_at=now
    )


def wake(job: Job, delay: float = 0, *, spread: bool = False) -> None:
    lane = HANDLERS[job.kind].lane or (Lane.SEND if job.provider else Lane.LOCAL)
    broker.wake(
        "core.run_job", lane, delay=delay, spread=spread, job_id=job.pk, provider=job.provider
    )


def requeue_missed(now: datetime) -> None:
    """Wake the jobs whose wake-up was lost or whose worker died."""
    due = Job.objects.filter(
        leases.is_free_by_next_tick(now),
        status=Job.Status.PENDING,
        run_at__lte=now - WAKE_GRACE,
        kind__in=HANDLERS,
    )
    # Provider by provider, so that one's backlog cannot hide another's jobs.
    for provider in due.values_list("provider", flat=True).distinct():
        for job in due.filter(provider=provider).order_by("run_at")[:SWEEP_LIMIT]:
            # In one worker, a provider's backlog would stand in line.
            wake(job, leases.seconds_left(job.lease_until, now), spread=True)
