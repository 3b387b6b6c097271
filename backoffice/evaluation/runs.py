"""A run's life: it is created with all its trials, which are then played and stored one by one."""

import hashlib
import json
import uuid
from collections.abc import Sequence
from dataclasses import replace

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from agents import engine, prompts
from agents.instructions import draft_profile
from agents.llm import budget
from agents.llm.traces import trace_of
from agents.models import Trace
from agents.profile import Profile, current_profile
from backoffice.evaluation.case_format import CaseSpec, parse_case
from backoffice.evaluation.playing import Outcome, play
from backoffice.evaluation.scores import score_of
from backoffice.models import Case, Run, Trial
from conversations.models import Contact
from conversations.states import AGENT_OF_STATE
from core.errors import Conflict, Invalid
from core.models import User

TRACE_SUBJECT = "evaluation"
MAX_K = 20


@transaction.atomic
def create_run(cases: Sequence[CaseSpec], k: int, *, draft: bool, user: User | None = None) -> Run:
    """A draft's run gets a baseline: a stored run of the published version, or else a new one."""
    if not cases:
        raise Invalid("no_cases", _("There is no case to run."))
    plain = [case.plain() for case in cases]
    setup, baseline = setup_of(_profile(draft)), None
    if draft:
        published = setup_of(current_profile())
        if published == setup:
            raise Invalid("no_draft", _("No draft differs from the published version."))
        alike = Run.objects.filter(status=Run.Status.DONE, setup=published, k=k)
        baseline = next((run for run in alike if run.cases == plain and _is_sound(run)), None)
        baseline = baseline or create_run(cases, k, draft=False, user=user)
    run = Run.objects.create(
        k=k,
        draft=draft,
        model=settings.MODEL or engine.GUIDED,
        cases=plain,
        setup=setup,
        baseline=baseline,
        started_by=user,
    )
    stored = Case.objects.filter(name__in=[case.name for case in cases])
    run.customers.set(Contact.objects.filter(pk__in=stored.values("customer")))
    Trial.objects.bulk_create(
        Trial(run=run, position=position, number=number)
        for position in range(len(cases))
        for number in range(1, k + 1)
    )
    return run


def _is_sound(run: Run) -> bool:
    return not any(case.provider_failed for case in score_of(run).cases)


def setup_of(profile: Profile) -> str:
    versions = [prompts.prompt_version(profile, agent) for agent in AGENT_OF_STATE.values()]
    setup = json.dumps([settings.MODEL, settings.MODEL_OPTIONS, versions], sort_keys=True)
    return hashlib.sha256(setup.encode()).hexdigest()


def with_baseline(run: Run) -> QuerySet[Run]:
    return Run.objects.filter(pk__in=[pk for pk in (run.pk, run.baseline_id) if pk])


def unplayed(run: Run) -> QuerySet[Trial]:
    return run.trials.filter(passed=None)


def profile_for(run: Run) -> Profile:
    """Refuses to go on with other prompts: the score would describe neither version."""
    profile = _profile(run.draft)
    if setup_of(profile) != run.setup:
        message = _("The instructions, the company's data or the model changed. Start a new run.")
        raise Conflict("setup_changed", message)
    return profile


def play_trial(trial: Trial, profile: Profile) -> Outcome:
    spent = Conflict("budget_spent", _("Today's token budget is spent, so the run stopped."))
    if settings.MODEL and budget.is_spent_with_rehearsals(profile.company, timezone.now()):
        raise spent
    outcome = play(parse_case(trial.run.cases[trial.position]), profile)
    if any(call.completion.over_budget for call in outcome.calls):  # it says nothing of the agents
        raise spent
    return outcome


@transaction.atomic
def record(trial: Trial, outcome: Outcome) -> bool:
    """False if another worker stored this trial first. Its calls were paid for all the same."""
    turn, completions = uuid.uuid4(), [call.completion for call in outcome.calls]
    # The traces keep the figures. The words are in the trial alone, and are erased with its run.
    Trace.objects.bulk_create(
        trace_of(
            replace(call.completion, output="", detail=""),
            turn,
            TRACE_SUBJECT,
            knowledge=call.knowledge,
            code=call.code,
            verdict=call.verdict,
        )
        for call in outcome.calls
    )
    stored = Trial.objects.filter(pk=trial.pk, passed=None).update(
        passed=not outcome.failures,
        answered=outcome.answered,
        failures=outcome.failures,
        transcript=outcome.transcript,
        calls=len(completions),
        input_tokens=sum(completion.input_tokens for completion in completions),
        output_tokens=sum(completion.output_tokens for completion in completions),
    )
    if not unplayed(trial.run).exists():
        Run.objects.filter(pk=trial.run_id).update(status=Run.Status.DONE, error="")
    return bool(stored)


def stop(runs: QuerySet[Run], error: str = "") -> None:
    runs.filter(status=Run.Status.RUNNING).update(status=Run.Status.STOPPED, error=error)


def _profile(draft: bool) -> Profile:
    return draft_profile() if draft else current_profile()
