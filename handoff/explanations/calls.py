"""A turn's traces, made readable."""

from dataclasses import dataclass
from decimal import Decimal
from uuid import UUID

from django_stubs_ext import StrOrPromise

from agents.codes import CODES, Agent
from agents.engine import GUIDED
from agents.llm.traces import VERDICTS
from agents.models import Trace
from agents.profile import Profile, current_profile
from handoff.explanations import wording
from handoff.explanations.decisions import decisions_in
from handoff.explanations.findings import Findings, findings_of


@dataclass(frozen=True)
class Call:
    trace: Trace
    agent: StrOrPromise
    guided: bool
    code_name: str
    code_meaning: StrOrPromise
    verdict: StrOrPromise
    passed: bool
    knowledge: list[str]
    findings: Findings
    decisions: list[str]


@dataclass(frozen=True)
class Calls:
    calls: list[Call]
    currency: str = ""

    @property
    def milliseconds(self) -> int:
        return sum(call.trace.milliseconds for call in self.calls)

    @property
    def tokens(self) -> int:
        return sum(call.trace.input_tokens + call.trace.output_tokens for call in self.calls)

    @property
    def cost(self) -> Decimal | None:
        costs = [call.trace.cost for call in self.calls if call.trace.cost is not None]
        return sum(costs, Decimal(0)) if costs else None


def calls_of(turn: UUID | None) -> Calls:
    if turn is None:
        return Calls([])
    profile, traces = current_profile(), Trace.objects.filter(turn=turn).order_by("pk")
    return Calls([_readable(trace, profile) for trace in traces], profile.company.currency)


def _readable(trace: Trace, profile: Profile) -> Call:
    codes = CODES[Agent(trace.task)] if trace.task in CODES else ()
    name = next((code.name for code in codes if code == trace.code), "")
    titles = {article.code: article.title for article in profile.knowledge}
    return Call(
        trace,
        agent=wording.AGENTS.get(trace.task, trace.task),
        guided=trace.model == GUIDED,
        code_name=name,
        code_meaning=wording.CODES.get(name, ""),
        verdict=VERDICTS.get(trace.verdict, trace.verdict),
        passed=trace.verdict in wording.PASSED,
        knowledge=[titles.get(code, code) for code in trace.knowledge],
        findings=findings_of(trace.passages, trace.searches, trace.lookups),
        decisions=decisions_in(trace.output, profile) if codes else [],
    )
