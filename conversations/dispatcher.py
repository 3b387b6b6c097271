"""Maps an agent's reply to what should happen. Pure: it reads no database, network or clock."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import StrEnum

from agents.briefing import Facts, Line
from agents.codes import (
    SERVICE_INTENT,
    Agent,
    ColetaCode,
    GlobalCode,
    QualificacaoCode,
    TriagemCode,
)
from agents.parser import AgentReply, UnusableOutput
from agents.price_sources import unsourced_prices, unsourced_values
from agents.profile import Article, Profile
from agents.validation import invalid_fields
from conversations import merging, replies
from conversations.states import AGENT_OF_STATE, State
from core.reasons import HandoffReason

MAX_VALIDATION_FAILURES = 3


class Verdict(StrEnum):
    """What code made of an output. Stored in its trace."""

    ACCEPTED = "accepted"
    UNUSABLE = "unusable"
    INVENTED_PRICE = "invented_price"
    NO_OUTPUT = "no_output"
    BUDGET_SPENT = "budget_spent"
    UNKNOWN_SERVICE = "unknown_service"
    INCOMPLETE_SERVICE = "incomplete_service"
    INVALID_FIELDS = "invalid_fields"
    SUMMARY_FIRST = "summary_first"
    SUBJECT_UNCONFIRMED = "subject_unconfirmed"
    KNOWLEDGE_MISSING = "knowledge_missing"
    KNOWLEDGE_BUDGET = "knowledge_budget"
    TOO_MANY_ATTEMPTS = "too_many_attempts"
    TOO_MANY_TURNS = "too_many_turns"
    UNHEARD_AUDIO = "unheard_audio"
    DROPPED = "dropped"


@dataclass(frozen=True)
class Situation:
    state: State
    facts: Facts
    text: str  # what the customer wrote
    profile: Profile
    just_arrived: bool = False
    may_change_subject: bool = True
    context_requests: int = 0
    history: tuple[Line, ...] = ()


@dataclass(frozen=True)
class ActionResult:
    state: State
    facts: Facts
    text: str = ""  # for the customer; on a handoff, empty means the company's fixed text
    handoff_reason: str = ""
    confirmed: bool = False
    passes_turn: bool = False  # the next state's agent answers the same input
    article: Article | None = None  # load it and ask again
    new_subject: str = ""  # the request that opens the next session
    out_of_scope_service: str = ""
    verdict: Verdict = Verdict.ACCEPTED
    detail: str = ""


def dispatch(situation: Situation, reply: AgentReply) -> ActionResult:
    """Raises UnusableOutput."""
    result = _act(situation, reply)
    if prices := _invented_prices(situation, reply, result):
        return fallback(situation.facts, HandoffReason.UNCERTAINTY, Verdict.INVENTED_PRICE, prices)
    return result


def _invented_prices(situation: Situation, reply: AgentReply, result: ActionResult) -> str:
    """In the agent's text, and in the values that it stores, which the summary reads back."""
    known = (situation.profile, situation.facts, situation.history, situation.text)
    sent = reply.text if result.text == reply.text else ""  # otherwise code wrote the reply
    stored = merging.new_values(situation.facts, result.facts)
    return unsourced_prices(sent, *known) or unsourced_values(stored, *known)


def _act(situation: Situation, reply: AgentReply) -> ActionResult:
    if action := _GLOBAL_ACTIONS.get(reply.code):
        return action(situation, reply)
    if action := _ACTIONS[AGENT_OF_STATE[situation.state]].get(reply.code):
        # An ordinary reply means that the customer stayed on the subject.
        facts = replace(situation.facts, pending_subject_change_text="")
        return action(replace(situation, facts=facts), reply)
    raise UnusableOutput(f"O código s={reply.code} não existe para este agente.")


def fallback(facts: Facts, reason: str, verdict: Verdict, detail: str = "") -> ActionResult:
    """A handoff that code chose, so the customer reads the fixed text."""
    return ActionResult(
        State.HANDOFF_PENDING, facts, handoff_reason=reason, verdict=verdict, detail=detail
    )


def _required_text(reply: AgentReply) -> str:
    if not reply.text:
        raise UnusableOutput("Faltou, depois do objeto JSON, a mensagem para o cliente.")
    return reply.text


def _answer(situation: Situation, reply: AgentReply) -> ActionResult:
    return ActionResult(situation.state, situation.facts, _required_text(reply))


def _hand_off(situation: Situation, reply: AgentReply) -> ActionResult:
    facts, default = situation.facts, HandoffReason.UNCERTAINTY
    if situation.state == State.TRIAGE:
        facts = merging.classification(facts, reply.fields, situation.profile)
        default = HandoffReason.CUSTOMER_REQUEST
    reason = merging.choice(reply.fields.get("handoff_reason"), HandoffReason.values) or default
    return ActionResult(State.HANDOFF_PENDING, facts, reply.text, handoff_reason=reason)


def _classify(situation: Situation, reply: AgentReply) -> ActionResult:
    company = situation.profile.company
    for key, options in (("segment", company.segments), ("intent", company.intents)):
        if options and not merging.choice(reply.fields.get(key), options):
            raise UnusableOutput(f'Com s=2, "{key}" deve ser um destes: {", ".join(options)}.')
    facts = merging.classification(situation.facts, reply.fields, situation.profile)
    if facts.intent == SERVICE_INTENT:
        return ActionResult(State.QUALIFYING, facts, passes_turn=True)
    return ActionResult(State.TRIAGE, facts, _required_text(reply))


def _decline(situation: Situation, reply: AgentReply) -> ActionResult:
    wanted = merging.phrase(reply.fields.get("out_of_scope_service")) or situation.text
    text = _required_text(reply)
    return ActionResult(State.OUT_OF_SCOPE, situation.facts, text, out_of_scope_service=wanted)


def _qualify(situation: Situation, reply: AgentReply) -> ActionResult:
    facts = merging.qualification(situation.facts, reply.fields, situation.profile)
    return ActionResult(State.QUALIFYING, facts, _required_text(reply))


def _identify_service(situation: Situation, reply: AgentReply) -> ActionResult:
    facts = merging.qualification(situation.facts, reply.fields, situation.profile)
    named = merging.named_service(reply.fields) or facts.service
    if not (service := situation.profile.service(named)):
        detail = merging.phrase(named)
        return fallback(facts, HandoffReason.UNCERTAINTY, Verdict.UNKNOWN_SERVICE, detail)
    for parameter in service.parameters:
        if parameter.key not in facts.qualification_data:
            question, verdict = replies.question(parameter), Verdict.INCOMPLETE_SERVICE
            return ActionResult(
                State.QUALIFYING, facts, question, verdict=verdict, detail=parameter.key
            )
    return ActionResult(State.DATA_COLLECT, facts, passes_turn=True)


def _collect(situation: Situation, reply: AgentReply) -> ActionResult:
    facts = merging.registration(situation.facts, reply.fields, situation.profile)
    return ActionResult(State.DATA_COLLECT, facts, _required_text(reply))


def _answer_and_collect(situation: Situation, reply: AgentReply) -> ActionResult:
    return ActionResult(State.DATA_COLLECT, situation.facts, _required_text(reply))


def _present_summary(situation: Situation, reply: AgentReply) -> ActionResult:
    facts = merging.registration(situation.facts, reply.fields, situation.profile)
    return ActionResult(State.CONFIRM, facts, replies.summary(facts, situation.profile))


def _confirm(situation: Situation, reply: AgentReply) -> ActionResult:
    facts, profile = situation.facts, situation.profile
    if invalid := invalid_fields(profile.fields, facts.cadastral_data):
        facts = replace(facts, validation_failures=facts.validation_failures + 1)
        verdict, detail = Verdict.INVALID_FIELDS, ", ".join(field.key for field in invalid)
        if facts.validation_failures >= MAX_VALIDATION_FAILURES:
            return fallback(facts, HandoffReason.UNCERTAINTY, verdict, detail)
        text = replies.invalid_fields(invalid, profile)
        return ActionResult(situation.state, facts, text, verdict=verdict, detail=detail)
    if situation.just_arrived:  # the data was prefilled, and the customer has not seen it yet
        text = replies.summary(facts, profile)
        return ActionResult(State.CONFIRM, facts, text, verdict=Verdict.SUMMARY_FIRST)
    return ActionResult(State.HANDOFF_PENDING, facts, reply.text, confirmed=True)


def _ask_about_subject(situation: Situation, reply: AgentReply) -> ActionResult:
    facts = replace(situation.facts, pending_subject_change_text=situation.text)
    text = reply.text or situation.profile.company.text_subject_change
    return ActionResult(situation.state, facts, text)


def _change_subject(situation: Situation, reply: AgentReply) -> ActionResult:
    pending = situation.facts.pending_subject_change_text
    confirmed = pending or reply.fields.get("subject_change_confirmed") is True
    if not (confirmed and situation.may_change_subject):
        question = _ask_about_subject(situation, replace(reply, text=""))
        return replace(question, verdict=Verdict.SUBJECT_UNCONFIRMED)
    facts = replace(situation.facts, pending_subject_change_text="")
    return ActionResult(State.CLOSED, facts, new_subject=pending or situation.text)


def _load_context(situation: Situation, reply: AgentReply) -> ActionResult:
    wanted, reason = merging.phrase(reply.fields.get("context_needed")), HandoffReason.UNCERTAINTY
    if not (article := situation.profile.article(wanted)):
        return fallback(situation.facts, reason, Verdict.KNOWLEDGE_MISSING, wanted)
    if situation.context_requests >= situation.profile.company.context_requests:
        return fallback(situation.facts, reason, Verdict.KNOWLEDGE_BUDGET, wanted)
    return ActionResult(situation.state, situation.facts, article=article, detail=article.code)


_Action = Callable[[Situation, AgentReply], ActionResult]

_GLOBAL_ACTIONS: dict[int, _Action] = {
    GlobalCode.SUBJECT_CHANGE_CONFIRMATION: _ask_about_subject,
    GlobalCode.SUBJECT_CHANGE: _change_subject,
    GlobalCode.CONTEXT_NEEDED: _load_context,
}
_ACTIONS: dict[Agent, dict[int, _Action]] = {
    Agent.TRIAGEM: {
        TriagemCode.NEED_MORE_INFO: _answer,
        TriagemCode.SEGMENT_INTENT_OK: _classify,
        TriagemCode.HANDOFF: _hand_off,
        TriagemCode.OUT_OF_PORTFOLIO: _decline,
        TriagemCode.GENERAL_QUESTION_ANSWERED: _answer,
    },
    Agent.QUALIFICACAO: {
        QualificacaoCode.QUALIFYING: _qualify,
        QualificacaoCode.SERVICE_IDENTIFIED: _identify_service,
        QualificacaoCode.QUESTION_ANSWERED: _answer,
        QualificacaoCode.HANDOFF: _hand_off,
        QualificacaoCode.AMBIGUOUS_OPTIONS: _answer,
    },
    Agent.COLETA: {
        ColetaCode.COLLECTING: _collect,
        ColetaCode.SUMMARY_PRESENTED: _present_summary,
        ColetaCode.CORRECTION: _collect,
        ColetaCode.CONFIRMATION_OK: _confirm,
        ColetaCode.HANDOFF: _hand_off,
        ColetaCode.QUESTION_ANSWERED: _answer_and_collect,
    },
}
