"""What a run's trials add up to."""

from collections import Counter
from dataclasses import dataclass

from backoffice.evaluation.judging import describe, is_providers
from backoffice.models import Run, Trial


@dataclass(frozen=True)
class CaseScore:
    position: int
    name: str
    tags: list[str]
    trials: list[Trial]

    @property
    def passes(self) -> int:
        return sum(trial.passed is True for trial in self.trials)

    @property
    def passed(self) -> bool:
        return self.passes == len(self.trials)

    @property
    def failed(self) -> bool:
        """Neither this nor `passed` while the case may still pass."""
        return any(trial.passed is False for trial in self.trials)

    @property
    def provider_failed(self) -> bool:
        return any(is_providers(failure) for trial in self.trials for failure in trial.failures)

    @property
    def failed_by_itself(self) -> bool:
        failed = (trial for trial in self.trials if trial.passed is False)
        return any(not any(map(is_providers, trial.failures)) for trial in failed)

    @property
    def causes(self) -> dict[str, int]:
        """In how many trials each occurred."""
        return dict(Counter(describe(f) for trial in self.trials for f in trial.failures))


@dataclass(frozen=True)
class Score:
    run: Run
    cases: list[CaseScore]
    trials: int
    played: int
    passes: int
    answered: int
    calls: int
    input_tokens: int
    output_tokens: int

    @property
    def cases_passed(self) -> int:
        return sum(case.passed for case in self.cases)

    @property
    def pass_k(self) -> float:
        """The share of cases that passed all k times."""
        return self.cases_passed / len(self.cases)

    @property
    def pass_rate(self) -> float:
        return self.passes / self.played if self.played else 0


@dataclass(frozen=True)
class Comparison:
    published: Score
    fixed: list[CaseScore]
    broken: list[CaseScore]
    not_compared: list[CaseScore]  # the provider's failures hide how one version does


def score_of(run: Run) -> Score:
    cases = [CaseScore(i, case["name"], case["tags"], []) for i, case in enumerate(run.cases)]
    trials = list(run.trials.defer("transcript"))
    for trial in trials:
        cases[trial.position].trials.append(trial)
    return Score(
        run,
        cases,
        trials=len(trials),
        played=sum(trial.passed is not None for trial in trials),
        passes=sum(case.passes for case in cases),
        answered=sum(trial.answered for trial in trials),
        calls=sum(trial.calls for trial in trials),
        input_tokens=sum(trial.input_tokens for trial in trials),
        output_tokens=sum(trial.output_tokens for trial in trials),
    )


def compare(score: Score) -> Comparison | None:
    if not score.run.baseline:
        return None
    published = score_of(score.run.baseline)
    comparison = Comparison(published, fixed=[], broken=[], not_compared=[])
    for now, before in zip(score.cases, published.cases, strict=True):
        if any(case.provider_failed and not case.failed_by_itself for case in (now, before)):
            comparison.not_compared.append(now)
        elif now.passed and before.failed:
            comparison.fixed.append(now)
        elif now.failed and before.passed:
            comparison.broken.append(now)
    return comparison
