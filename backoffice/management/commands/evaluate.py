import json
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser
from django.utils.translation import gettext as _

from backoffice.evaluation import reporting, runs
from backoffice.evaluation.case_files import read_file
from backoffice.evaluation.case_format import CaseSpec, InvalidCases
from backoffice.evaluation.cases import active_cases
from backoffice.evaluation.scores import compare, score_of
from backoffice.models import Run
from core.errors import Refusal
from core.management.base import DatabaseCommand
from core.text import fold

MAX_JOBS = 32


class Command(DatabaseCommand):
    help = "Replays the test cases k times against the configured model, and reports pass^k."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("file", nargs="?", type=Path, help="a YAML file, in place of the stored cases")
        add("-k", type=int, default=3, metavar="N", help="trials of each case (default: 3)")
        add("--draft", action="store_true", help="run the drafts; compare with the published")
        add("--only", default="", metavar="TEXT", help="cases with this in their name or a tag")
        add("--jobs", type=int, default=1, metavar="N", help="trials at once (default: 1)")
        add("--min-pass", type=float, default=0, metavar="F", help="fail if pass^k is lower (0-1)")
        add("--json", action="store_true", help="print the report as JSON")

    def handle(self, *args: Any, k: int, jobs: int, min_pass: float, **options: Any) -> None:
        _check_range("-k", k, 1, runs.MAX_K)
        _check_range("--jobs", jobs, 1, MAX_JOBS)
        _check_range("--min-pass", min_pass, 0, 1)
        cases = _chosen(options["file"], options["only"])
        try:
            run = runs.create_run(cases, k, draft=options["draft"])
            self._play_with_baseline(run, jobs)
        except Refusal as refusal:
            raise CommandError(refusal.detail) from None
        except KeyboardInterrupt:
            raise CommandError(_("Interrupted"), returncode=130) from None
        score = score_of(run)
        if options["json"]:
            data = reporting.as_data(score, compare(score))
            self.stdout.write(json.dumps(data, ensure_ascii=False, indent=2))
        else:
            self.stdout.write("\n".join(reporting.as_lines(score, compare(score))))
        if score.pass_k < min_pass:
            raise CommandError(f"pass^{k} = {score.pass_k:.3f} < --min-pass {min_pass:g}")

    def _play_with_baseline(self, run: Run, jobs: int) -> None:
        try:
            for each in runs.with_baseline(run).filter(status=Run.Status.RUNNING).order_by("pk"):
                self._play(each, jobs)
        finally:
            runs.stop(runs.with_baseline(run))

    def _play(self, run: Run, jobs: int) -> None:
        """The threads only talk to the model; this one writes."""
        profile, trials = runs.profile_for(run), list(runs.unplayed(run))
        self._progress(f"{_('Draft') if run.draft else _('Published version')} · {run.model}")
        pool = ThreadPoolExecutor(jobs)
        try:
            playing = {pool.submit(runs.play_trial, trial, profile): trial for trial in trials}
            for done, future in enumerate(as_completed(playing), 1):
                trial, outcome = playing[future], future.result()
                runs.record(trial, outcome)
                mark, name = "✗" if outcome.failures else "✓", run.cases[trial.position]["name"]
                self._progress(f"[{done}/{len(trials)}] {mark} {name}")
                if Run.objects.filter(pk=run.pk, status=Run.Status.STOPPED).exists():
                    raise CommandError(_("Interrupted"))  # from the page
        finally:
            pool.shutdown(wait=False, cancel_futures=True)

    def _progress(self, line: str) -> None:
        self.stderr.write(line, style_func=str)


def _check_range(option: str, value: float, lowest: int, highest: int) -> None:
    if not lowest <= value <= highest:
        limits = {"option": option, "lowest": lowest, "highest": highest}
        raise CommandError(_("%(option)s must be between %(lowest)d and %(highest)d.") % limits)


def _chosen(file: Path | None, only: str) -> list[CaseSpec]:
    try:
        cases = read_file(file) if file else active_cases()
    except InvalidCases as error:
        raise CommandError("\n  ".join([f"{file}:", *error.problems])) from None
    if not cases:
        raise CommandError(_("No active case is stored. Name a file, or run “import_cases”."))
    return [c for c in cases if any(fold(only) in fold(text) for text in (c.name, *c.tags))]
