"""A run in the background: each trial's job queues the next, so a run holds one model thread."""

from django.db import transaction
from django.utils.translation import gettext as _

from backoffice.evaluation import runs
from backoffice.evaluation.cases import active_cases
from backoffice.models import Run, Trial
from core import audit, outbox
from core.errors import Conflict, ProviderFailure
from core.models import Company, User

PLAY = "evaluation.play"
PROVIDER = "evaluation"


@transaction.atomic
def start(k: int, *, draft: bool, user: User) -> Run:
    _refuse_a_second_run()
    run = runs.create_run(active_cases(), k, draft=draft, user=user)
    for each in runs.with_baseline(run):
        _queue_next(each)
    audit.record("test_run_started", actor=user, external_id=run.pk)
    return run


@transaction.atomic
def resume(run: Run, user: User) -> None:
    _refuse_a_second_run()
    for each in runs.with_baseline(run).filter(status=Run.Status.STOPPED):
        runs.profile_for(each)
        Run.objects.filter(pk=each.pk).update(status=Run.Status.RUNNING, error="", started_by=user)
        _queue_next(each)


def _refuse_a_second_run() -> None:
    Company.objects.select_for_update().first()  # two clicks at once take turns here
    if Run.objects.filter(status=Run.Status.RUNNING, started_by__isnull=False).exists():
        raise Conflict("already_running", _("A run is in progress. Wait for it, or cancel it."))


def _queue_next(run: Run) -> None:
    if trial := runs.unplayed(run).first():
        outbox.enqueue(PLAY, provider=PROVIDER, trial_id=trial.pk)


def give_up(failure: ProviderFailure, trial_id: int) -> None:
    runs.stop(Run.objects.filter(trials=trial_id), failure.detail or failure.code)


def play(trial_id: int) -> None:
    due = Trial.objects.filter(pk=trial_id, passed=None, run__status=Run.Status.RUNNING)
    if not (trial := due.select_related("run").first()):
        return
    try:
        outcome = runs.play_trial(trial, runs.profile_for(trial.run))
    except Conflict as conflict:
        runs.stop(Run.objects.filter(pk=trial.run_id), conflict.detail)
        return
    with transaction.atomic():
        if runs.record(trial, outcome):
            _queue_next(trial.run)
