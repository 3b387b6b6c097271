"""Whether a store can be read, and taking its work up again once it can."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from core import outbox
from core.errors import Conflict, PermanentFailure, ProviderFailure
from core.models import Job
from sac.meli import api
from sac.models import Account
from sac.models.accounts import Outage

ANNOUNCE_AFTER = timedelta(minutes=10)  # an outage; a refusal is announced at once
AFTER_A_FAILURE = timedelta(hours=1)  # polls leave a failed reading alone for this long
READINGS = ("sac.question", "sac.message", "sac.thread", "sac.claim")


def resume_work(account: Account) -> None:
    """The store answers again: what is backing off, or has just failed, need wait no longer."""
    now = timezone.now()
    jobs = Job.objects.filter(provider=api.PROVIDER, payload__account_id=account.pk)
    jobs.filter(status=Job.Status.PENDING, attempts__gt=0).update(run_at=now)  # a sweep wakes them
    failed = jobs.filter(status=Job.Status.FAILED, finished_at__gt=now - AFTER_A_FAILURE)
    for job in failed.filter(kind__in=READINGS):
        with suppress(Conflict):
            outbox.retry(job.pk)


@contextmanager
def watching(account: Account, part: Outage.Part) -> Iterator[None]:
    """Polls run whatever else happens, so they are what tells how the store is doing."""
    try:
        yield
    except ProviderFailure as failure:
        if failure.code != "needs_reconnect":  # which has a warning of its own
            _note_failure(account, part, failure)
        raise
    with transaction.atomic():
        row = Account.objects.filter(pk=account.pk)
        row.select_for_update().get()
        if outage := account.outages.filter(part=part).first():
            outage.delete()
            if outage.is_serious:
                resume_work(account)
        if not account.outages.exists():
            row.update(read_at=timezone.now())


@transaction.atomic
def _note_failure(account: Account, part: Outage.Part, failure: ProviderFailure) -> None:
    Account.objects.select_for_update().get(pk=account.pk)
    outage = account.outages.get_or_create(part=part)[0]
    outage.cause = failure.detail or failure.code
    outage.refused = isinstance(failure, PermanentFailure)
    outage.failures += 1
    lasting = outage.is_serious and timezone.now() - outage.since >= ANNOUNCE_AFTER
    if outage.refused or lasting:
        if not account.outages.filter(announced=True).exists():
            at = outage.since.isoformat()
            outbox.emit("sac.account_unreadable", account_id=account.pk, at=at)
        outage.announced = True
    outage.save()
