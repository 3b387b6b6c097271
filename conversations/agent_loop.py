"""The agents' part of a turn: ask, dispatch, and go round for s=99, s=98 and a change of agent.

It writes nothing. The loop is bounded: states only advance, the subject changes once, one output
is repaired, and knowledge requests have a budget.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from agents.briefing import Briefing, Completion, Repair
from agents.parser import UnusableOutput, parse_reply
from conversations import merging
from conversations.dispatcher import ActionResult, Situation, Verdict, dispatch, fallback
from conversations.states import AGENT_OF_STATE, State
from core.reasons import HandoffReason

Ask = Callable[[Briefing], Completion]


@dataclass(frozen=True)
class Call:
    completion: Completion
    knowledge: tuple[str, ...]
    code: int | None
    verdict: Verdict
    detail: str


@dataclass
class TurnResult:
    steps: list[ActionResult] = field(default_factory=list)  # to apply in order
    calls: list[Call] = field(default_factory=list)

    @property
    def last(self) -> ActionResult:
        """The only step whose text is sent."""
        return self.steps[-1]


def run_agents(state: State, briefing: Briefing, ask: Ask, *, phone: str = "") -> TurnResult:
    turn, repaired, context_requests = TurnResult(), False, 0
    while True:
        briefing = replace(briefing, agent=AGENT_OF_STATE[state], confirming=state == State.CONFIRM)
        situation = Situation(
            state,
            briefing.facts,
            briefing.text,
            briefing.profile,
            just_arrived=briefing.just_arrived,
            may_change_subject=not any(step.new_subject for step in turn.steps),
            context_requests=context_requests,
            history=briefing.history,
        )
        completion = ask(briefing)
        code, result = _judge(situation, completion)
        loaded = tuple(article.code for article in briefing.knowledge)
        turn.calls.append(Call(completion, loaded, code, result.verdict, result.detail))

        if (problem := _problem(result)) and not repaired:
            repaired = True
            briefing = replace(briefing, repair=Repair(completion.output, problem))
        elif result.article:
            context_requests += 1
            knowledge = tuple(dict.fromkeys([*briefing.knowledge, result.article]))
            briefing = replace(briefing, knowledge=knowledge, repair=None)
        elif result.new_subject:
            turn.steps.append(result)
            state, briefing = State.TRIAGE, _for_new_subject(briefing, result)
        elif result.passes_turn:
            turn.steps.append(result := _with_known_details(result, briefing, phone))
            state = result.state
            briefing = replace(briefing, facts=result.facts, just_arrived=True, repair=None)
        else:
            turn.steps.append(result)
            return turn


def _judge(situation: Situation, completion: Completion) -> tuple[int | None, ActionResult]:
    facts, code = situation.facts, None
    if completion.over_budget:
        return code, fallback(facts, completion.failure, Verdict.BUDGET_SPENT)
    if completion.failure:
        return code, fallback(facts, completion.failure, Verdict.NO_OUTPUT, completion.detail)
    try:
        reply = parse_reply(completion.output)
        code = reply.code if 0 <= reply.code < 1000 else None
        return code, dispatch(situation, reply)
    except UnusableOutput as error:
        return code, fallback(facts, HandoffReason.INVALID_OUTPUT, Verdict.UNUSABLE, error.problem)


def _problem(result: ActionResult) -> str:
    """What to tell the model, if a second try could mend its output."""
    if result.verdict == Verdict.INVENTED_PRICE:
        return (
            f"Preço que não consta nos dados da empresa: {result.detail}. Não o escreva, nem para "
            "negá-lo. Cite só os preços da empresa, ou um deles vezes a quantidade que o cliente "
            "informou."
        )
    return result.detail if result.verdict == Verdict.UNUSABLE else ""


def _for_new_subject(briefing: Briefing, result: ActionResult) -> Briefing:
    facts = merging.for_new_subject(result.facts)
    returning = briefing.returning
    return replace(
        briefing,
        text=result.new_subject,
        facts=facts,
        history=(),
        customer_name=facts.cadastral_data.get(merging.NAME_KEY, briefing.customer_name),
        just_arrived=True,
        changed_subject=True,
        returning=returning and replace(returning, summary="", operator="", operator_message=""),
        repair=None,
    )


def _with_known_details(result: ActionResult, briefing: Briefing, phone: str) -> ActionResult:
    if result.state != State.DATA_COLLECT:
        return result
    earlier = briefing.returning.registration if briefing.returning else {}
    return replace(result, facts=merging.prefilled(result.facts, briefing.profile, phone, earlier))
