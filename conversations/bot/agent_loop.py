"""The agents' part of a turn: ask, dispatch, and go round for s=99, s=98 and a change of agent.

It writes nothing. The loop is bounded: states only advance, the subject changes once, one output
is repaired, and articles, searches and lookups share a budget.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial

from agents import retrieval
from agents.briefing import Briefing, Completion, Consultation, Excerpt, Facts, Repair, Search
from agents.lookups.definitions import Lookup
from agents.lookups.running import Outcome, consult
from agents.parser import UnusableOutput, parse_reply
from agents.profile import Profile
from conversations.bot import gathering, ordering
from conversations.bot.dispatcher import dispatch
from conversations.bot.results import ActionResult, Situation, Verdict, fallback
from conversations.models.contacts import NAME_KEY
from conversations.states import AGENT_OF_STATE, State
from core.reasons import HandoffReason

Ask = Callable[[Briefing], Completion]
LookUp = Callable[[Lookup, Mapping[str, object]], Consultation]

CUT_SHORT = "A resposta foi cortada no limite de tokens; escreva uma mais curta."


@dataclass(frozen=True)
class Call:
    completion: Completion
    knowledge: tuple[str, ...]
    code: int | None
    verdict: Verdict
    detail: str
    passages: tuple[Excerpt, ...] = ()
    searches: tuple[Search, ...] = ()
    lookups: tuple[Consultation, ...] = ()
    gap: str = ""  # a question that the company's knowledge did not answer
    opts_out: bool = False


@dataclass
class TurnResult:
    steps: list[ActionResult] = field(default_factory=list)  # to apply in order
    calls: list[Call] = field(default_factory=list)

    @property
    def last(self) -> ActionResult:
        """The only step whose text is sent."""
        return self.steps[-1]

    @property
    def opts_out(self) -> bool:
        """The customer's wish stands, whatever became of the output that told of it."""
        return any(call.opts_out for call in self.calls)


def run_agents(
    state: State, briefing: Briefing, ask: Ask, *, phone: str = "", look_up: LookUp | None = None
) -> TurnResult:
    """`phone` is the contact's WhatsApp number. `look_up` stands in for the company's systems."""
    look_up = look_up or partial(consult, phone=phone)
    turn, repaired, context_requests = TurnResult(), False, 0
    briefing = retrieval.prepared(briefing)
    while True:
        briefing = replace(
            briefing,
            agent=AGENT_OF_STATE[state],
            confirming=state == State.CONFIRM,
            context_requests=context_requests,
        )
        situation = _situation(state, briefing, turn)
        call, result, profile = _judge(situation, ask(briefing))
        _record(turn, call, briefing)

        if (problem := _problem(result)) and not repaired:
            repaired = True
            output = call.completion.cut_output or call.completion.output
            briefing = replace(briefing, profile=profile, repair=Repair(output, problem))
        elif result.article or result.search or result.lookup:
            context_requests += 1
            briefing = replace(_enriched(briefing, result, look_up), repair=None)
        elif result.new_subject:
            turn.steps.append(result)
            state, briefing = State.TRIAGE, retrieval.prepared(_for_new_subject(briefing, result))
        elif result.passes_turn:
            turn.steps.append(result := _with_known_details(result, briefing, phone))
            state = result.state
            briefing = replace(
                briefing, profile=profile, facts=result.facts, just_arrived=True, repair=None
            )
        else:
            turn.steps.append(result)
            return turn


def _situation(state: State, briefing: Briefing, turn: TurnResult) -> Situation:
    passages = (f"{passage.title}\n{passage.text}" for passage in briefing.passages)
    answers = (lookup.text for lookup in briefing.lookups if lookup.outcome == Outcome.FOUND)
    return Situation(
        state,
        briefing.facts,
        briefing.text,
        briefing.profile,
        just_arrived=briefing.just_arrived,
        may_change_subject=not any(step.new_subject for step in turn.steps),
        context_requests=briefing.context_requests,
        history=briefing.history,
        read=(*passages, *answers, *briefing.notices),
        old_press=briefing.old_press,
    )


def _judge(situation: Situation, completion: Completion) -> tuple[Call, ActionResult, Profile]:
    """The profile comes back with those items of a large catalog that the reply named."""
    profile, code, gap, opts_out = situation.profile, None, "", False
    try:
        if not (result := _without_output(situation.facts, completion)):
            reply = parse_reply(completion.output)
            code = reply.code if 0 <= reply.code < 1000 else None
            gap = gathering.phrase(reply.fields.get(gathering.GAP_KEY))
            opts_out = reply.fields.get("opt_out") is True
            profile = retrieval.with_named(profile, ordering.names_in(reply.fields), reply.text)
            result = dispatch(replace(situation, profile=profile), reply)
    except UnusableOutput as error:
        reason = HandoffReason.INVALID_OUTPUT
        result = fallback(situation.facts, reason, Verdict.UNUSABLE, error.problem)
    call = Call(completion, (), code, result.verdict, result.detail, gap=gap, opts_out=opts_out)
    return call, result, profile


def _without_output(facts: Facts, completion: Completion) -> ActionResult | None:
    if completion.over_budget:
        return fallback(facts, completion.failure, Verdict.BUDGET_SPENT)
    if completion.failure:
        return fallback(facts, completion.failure, Verdict.NO_OUTPUT, completion.detail)
    if completion.cut_output is not None:
        return fallback(facts, HandoffReason.INVALID_OUTPUT, Verdict.UNUSABLE, CUT_SHORT)
    return None


def _record(turn: TurnResult, call: Call, briefing: Briefing) -> None:
    """With what it was given. A turn has one gap at most, however often it is noticed."""
    in_vain = next((search.query for search in briefing.searches if not search.found), "")
    is_counted = any(earlier.gap for earlier in turn.calls)
    call = replace(
        call,
        knowledge=tuple(article.code for article in briefing.knowledge),
        passages=briefing.passages,
        searches=briefing.searches,
        lookups=briefing.lookups,
        gap="" if is_counted else call.gap or in_vain,
    )
    turn.calls.append(call)


def _enriched(briefing: Briefing, result: ActionResult, look_up: LookUp) -> Briefing:
    if result.lookup:
        return replace(
            briefing, lookups=(*briefing.lookups, look_up(result.lookup, result.arguments))
        )
    if result.article:
        knowledge = tuple(dict.fromkeys([*briefing.knowledge, result.article]))
        return replace(briefing, knowledge=knowledge)
    return retrieval.searched(briefing, result.search)


def _problem(result: ActionResult) -> str:
    """What to tell the model, if a second try could mend its output."""
    if result.verdict == Verdict.INVENTED_PRICE:
        return (
            f"Isto não é o preço desse item nem está nos dados da empresa: {result.detail}. "
            "Não o escreva, nem para negá-lo. Cite só os preços da empresa, cada um com o seu item."
        )
    return result.detail if result.verdict in (Verdict.UNUSABLE, Verdict.UNQUOTABLE) else ""


def _for_new_subject(briefing: Briefing, result: ActionResult) -> Briefing:
    facts = gathering.for_new_subject(result.facts)
    returning = briefing.returning
    return replace(
        briefing,
        text=result.new_subject,
        facts=facts,
        history=(),
        customer_name=facts.cadastral_data.get(NAME_KEY, briefing.customer_name),
        just_arrived=True,
        changed_subject=True,
        returning=returning and replace(returning, summary="", operator="", operator_message=""),
        repair=None,
    )


def _with_known_details(result: ActionResult, briefing: Briefing, phone: str) -> ActionResult:
    if result.state != State.DATA_COLLECT:
        return result
    earlier = briefing.returning.registration if briefing.returning else {}
    return replace(
        result, facts=gathering.prefilled(result.facts, briefing.profile, phone, earlier)
    )
