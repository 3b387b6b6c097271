import logging
import random
import uuid
from datetime import datetime, timedelta

from django.db import InterfaceError, OperationalError, transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from core import compiled, leases
from core.errors import PermanentFailure, ProviderFailure, TemporaryFailure
from core.models import Job
from core.outbox.queueing import wake
from core.outbox.registry import HANDLERS

logger = logging.getLogger(__name__)

FIRST_RETRY = 2
LONGEST_RETRY = 900
ATTEMPTS_AFTER_A_BUG = 5


def _due(now: datetime) -> QuerySet[Job]:
    return Job.objects.filter(status=Job.Status.PENDING, run_at__lte=now)


_claim = leases.claimer(_due, counter="attempts")


def run(job_id: int) -> None:
    if not (token := _claim(job_id, timezone.now())):
        return
    job = _job(job_id)
    try:
        with leases.holding(Job, job_id, token):
            HANDLERS[job.kind].run(**job.payload)
    except ProviderFailure as failure:
        _record_failure(job, token, failure)
    except Exception as error:
        logger.exception("Job %s crashed", job)
        outage = isinstance(error, OperationalError | InterfaceError)
        kind = (
            TemporaryFailure if outage or job.attempts < ATTEMPTS_AFTER_A_BUG else PermanentFailure
        )
        detail = _("Internal error (%(name)s). See the log.") % {"name": type(error).__name__}
        _record_failure(job, token, kind("internal", detail))
    else:
        _finish(job_id, token, timezone.now())


@compiled.get
def _job(job_id: int) -> QuerySet[Job]:
    return Job.objects.filter(pk=job_id)


@compiled.update
def _finish(job_id: int, token: uuid.UUID, now: datetime) -> compiled.Update:
    done = {"status": Job.Status.DONE, "finished_at": now, "error": ""}
    return Job.objects.filter(pk=job_id, lease_token=token), done | leases.RELEASED


def _release(job: Job, token: uuid.UUID, **changes: object) -> bool:
    mine = Job.objects.filter(pk=job.pk, lease_token=token)
    return bool(mine.update(**leases.RELEASED, **changes))


@transaction.atomic
def _record_failure(job: Job, token: uuid.UUID, failure: ProviderFailure) -> None:
    now, error = timezone.now(), failure.detail or failure.code
    delay = _backoff(job.attempts, failure)
    run_at = now + timedelta(seconds=delay)
    if not isinstance(failure, PermanentFailure) and run_at <= job.give_up_at:
        if _release(job, token, run_at=run_at, error=error):
            wake(job, delay)
    elif _release(job, token, status=Job.Status.FAILED, finished_at=now, error=error):
        logger.warning("Job %s failed for good: %s", job, failure.code)
        if on_failure := HANDLERS[job.kind].on_failure:
            on_failure(failure, **job.payload)


def _backoff(attempts: int, failure: ProviderFailure) -> float:
    delay = min(FIRST_RETRY * 2.0 ** min(attempts - 1, 16), LONGEST_RETRY)
    asked = failure.wait if isinstance(failure, TemporaryFailure) else 0
    return max(delay * random.uniform(0.75, 1.25), asked)
