"""A score for the terminal, and for programs."""

from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _

from backoffice.evaluation.scores import Comparison, Score


def as_data(score: Score, comparison: Comparison | None = None) -> dict[str, Any]:
    data = {
        "model": score.run.model,
        "draft": score.run.draft,
        "k": score.run.k,
        "cases": len(score.cases),
        "cases_passed": score.cases_passed,
        "pass_k": score.pass_k,
        "trials": score.trials,
        "trials_passed": score.passes,
        "pass_rate": score.pass_rate,
        "answered": score.answered,
        "calls": score.calls,
        "input_tokens": score.input_tokens,
        "output_tokens": score.output_tokens,
        "results": [
            {"name": case.name, "tags": case.tags, "passes": case.passes, "causes": case.causes}
            for case in score.cases
        ],
    }
    if comparison:
        data["published"] = as_data(comparison.published)
        data["fixed"] = [case.name for case in comparison.fixed]
        data["broken"] = [case.name for case in comparison.broken]
        data["not_compared"] = [case.name for case in comparison.not_compared]
    return data


def as_lines(score: Score, comparison: Comparison | None) -> Iterator[str]:
    for case in score.cases:
        if case.failed:
            yield f"✗ {case.name} ({case.passes}/{score.run.k})"
            yield from (f"    {times}× {cause}" for cause, times in case.causes.items())
    rows = [
        (_("Model"), score.run.model),
        (f"pass^{score.run.k}", _share(score.cases_passed, len(score.cases))),
        (_("Trials passed"), _share(score.passes, score.trials)),
        (_("Ended in a reply or a handoff"), _share(score.answered, score.trials)),
        (_("Calls"), str(score.calls)),
        (_("Tokens in / out"), f"{score.input_tokens} / {score.output_tokens}"),
    ]
    if comparison:
        before = comparison.published
        rows += [
            (_("Published version"), _share(before.cases_passed, len(before.cases))),
            (_("Fixed by the draft"), "; ".join(case.name for case in comparison.fixed) or "—"),
            (_("Broken by the draft"), "; ".join(case.name for case in comparison.broken) or "—"),
        ]
        if unknown := "; ".join(case.name for case in comparison.not_compared):
            rows.append((_("Not compared: the model did not answer"), unknown))
    width = max(len(label) for label, _value in rows)
    yield ""
    yield from (f"{label:<{width}}  {value}" for label, value in rows)


def _share(part: int, whole: int) -> str:
    return f"{part / whole:.0%} ({part}/{whole})"
