from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from agents.instructions import draft_profile
from agents.llm.traces import VERDICTS
from agents.profile import current_profile
from backoffice.evaluation import background, runs
from backoffice.evaluation.forms import RunForm
from backoffice.evaluation.judging import describe
from backoffice.evaluation.scores import compare, score_of
from backoffice.models import Case, Run, Trial
from conversations.states import State
from core.errors import Refusal
from core.models import User
from handoff.guards import supervisor_view

RUNS_PER_PAGE = 8


@supervisor_view
def index(request: HttpRequest, user: User) -> HttpResponse:
    form = RunForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            return redirect(background.start(**form.cleaned_data, user=user))
        except Refusal as refusal:
            form.add_error(None, refusal.detail)
    page = Paginator(Run.objects.all(), RUNS_PER_PAGE).get_page(request.GET.get("page"))
    cases = list(Case.objects.all())
    context = {
        "section": "studio",
        "form": form,
        "model": settings.MODEL,
        "has_draft": runs.setup_of(draft_profile()) != runs.setup_of(current_profile()),
        "cases": cases,
        "active": sum(case.active for case in cases),
        "page": page,
        "scores": [score_of(run) for run in page],
    }
    return render(request, "evaluation/index.html", context, status=400 if form.errors else 200)


@supervisor_view
def results(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    run = get_object_or_404(Run, pk=pk)
    score, both = score_of(run), list(runs.with_baseline(run))
    context = {
        "section": "studio",
        "run": run,
        "score": score,
        "comparison": compare(score),
        "cases": sorted(score.cases, key=lambda case: not case.failed),
        "running": any(each.status == Run.Status.RUNNING for each in both),
        "stopped": next((each for each in both if each.status == Run.Status.STOPPED), None),
    }
    return render(request, "evaluation/run.html", context)


@supervisor_view
def trials(request: HttpRequest, user: User, pk: int, position: int) -> HttpResponse:
    run = get_object_or_404(Run, pk=pk)
    if position >= len(run.cases):
        raise Http404
    played = run.trials.filter(position=position, passed__isnull=False)
    context = {
        "section": "studio",
        "run": run,
        "case": run.cases[position],
        "position": position,
        "stored": Case.objects.filter(name=run.cases[position]["name"]).first(),
        "trials": [_in_words(trial) for trial in played],
    }
    return render(request, "evaluation/trials.html", context)


@require_POST
@supervisor_view
def cancel(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    run = get_object_or_404(Run, pk=pk)
    runs.stop(runs.with_baseline(run))
    return redirect(run)


@require_POST
@supervisor_view
def resume(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    run = get_object_or_404(Run, pk=pk)
    try:
        background.resume(run, user)
    except Refusal as refusal:
        messages.error(request, refusal.detail)
    return redirect(run)


def _in_words(trial: Trial) -> dict[str, object]:
    turns = [
        {
            **turn,
            "state": State(turn["state"]).label,
            "calls": [{**c, "verdict": VERDICTS.get(c["verdict"], "")} for c in turn["calls"]],
        }
        for turn in trial.transcript
    ]
    return {"number": trial.number, "causes": list(map(describe, trial.failures)), "turns": turns}
