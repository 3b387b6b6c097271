import logging
import random
import uuid
from datetime import timedelta

from django.db import InterfaceError, OperationalError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from core import disk, sql
from core.errors import PermanentFailure, ProviderFailure, TemporaryFailure
from core.models import Job
from core.outbox.queueing import wake
from core.outbox.registry import HANDLERS
from core.work import leases

logger = logging.getLogger(__name__)

FIRST_RETRY = 2
ATTEMPTS_AFTER_A_BUG = 5
WAIT_FOR_ROOM = timedelta(seconds=30)
_JOB = sql.Columns(Job, "j", "kind", "payload", "provider", "attempts", "give_up_at")
_DUE = "status = 'pending' AND run_at <= %s"
_FINISH = """UPDATE core_job
    SET status = 'done', finished_at = %s, error = '', lease_token = NULL, lease_until = NULL
    WHERE id = %s AND lease_token = %s"""


def run(job_id: int) -> None:
    if not (token := leases.claim_due(Job, job_id, timezone.now(), due=_DUE, counter="attempts")):
        return
    [row] = sql.rows(f"SELECT {_JOB} FROM core_job j WHERE id = %s", job_id)
    job = _JOB.read(row)
    try:
        with leases.holding(Job, job_id, token):
            HANDLERS[job.kind].run(**job.payload)
    except ProviderFailure as failure:
        _record_failure(job, token, failure)
    except Exception as error:
        if disk.ran_out(error):
            _wait_for_room(job, token)
            return
        logger.exception("Job %s crashed", job)
        outage = isinstance(error, OperationalError | InterfaceError)
        kind = (
            TemporaryFailure if outage or job.attempts < ATTEMPTS_AFTER_A_BUG else PermanentFailure
        )
        detail = _("Internal error (%(name)s). See the log.") % {"name": type(error).__name__}
        _record_failure(job, token, kind("internal", detail))
    else:
        sql.write(_FINISH, timezone.now(), job_id, token)


def _release(job: Job, token: uuid.UUID, **changes: object) -> bool:
    mine = Job.objects.filter(pk=job.pk, lease_token=token)
    return bool(mine.update(**leases.RELEASED, **changes))


def _wait_for_room(job: Job, token: uuid.UUID) -> None:
    """A full disk uses up neither the job's attempts nor its time."""
    logger.warning("Job %s waits, because the disk is full", job)
    run_at = timezone.now() + WAIT_FOR_ROOM
    _release(
        job,
        token,
        attempts=job.attempts - 1,
        run_at=run_at,
        give_up_at=run_at + HANDLERS[job.kind].give_up_after,
        error=_("The disk is full"),
    )


@transaction.atomic
def _record_failure(job: Job, token: uuid.UUID, failure: ProviderFailure) -> None:
    now, error = timezone.now(), failure.detail or failure.code
    delay = _backoff(job, failure)
    run_at = now + timedelta(seconds=delay)
    if not isinstance(failure, PermanentFailure) and run_at <= job.give_up_at:
        if _release(job, token, run_at=run_at, error=error):
            wake(job, delay)
    elif _release(job, token, status=Job.Status.FAILED, finished_at=now, error=error):
        logger.warning("Job %s failed for good: %s", job, failure.code)
        if on_failure := HANDLERS[job.kind].on_failure:
            on_failure(failure, **job.payload)


def _backoff(job: Job, failure: ProviderFailure) -> float:
    longest = HANDLERS[job.kind].longest_retry.total_seconds()
    delay = min(FIRST_RETRY * 2.0 ** min(job.attempts - 1, 16), longest)
    asked = failure.wait if isinstance(failure, TemporaryFailure) else 0
    return max(delay * random.uniform(0.75, 1.25), asked)
