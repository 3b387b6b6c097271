"""Maps an agent's reply to what should happen. Pure: it reads no database, network or clock."""

from collections.abc import Callable
from dataclasses import replace

from agents.briefing import Facts
from agents.codes import (
    SERVICE_INTENT,
    UNKNOWN_SEGMENT,
    Agent,
    ColetaCode,
    GlobalCode,
    QualificacaoCode,
    TriagemCode,
)
from agents.parser import AgentReply, UnusableOutput
from agents.prices.items import Unquotable
from agents.prices.quotes import PLACEHOLDER, Quote
from agents.prices.sources import unsourced_prices, unsourced_values
from agents.prices.wording import fill_in
from agents.profile import Profile
from agents.promises import promises_transfer
from conversations.bot import collecting, gathering, offering, ordering
from conversations.bot.results import (
    ActionResult,
    Situation,
    fallback,
    required_text,
)
from conversations.bot.results import Verdict as Verdict
from conversations.states import AGENT_OF_STATE, BOT_STATES, State
from core.payloads import dict_at
from core.reasons import HandoffReason
from core.text import fold

MAX_QUERY = 200


def dispatch(situation: Situation, reply: AgentReply) -> ActionResult:
    """Raises UnusableOutput."""
    fields = gathering.without_placeholders(reply.fields, situation.text)
    reply = AgentReply(reply.code, fields, ordering.with_plain_placeholder(reply.text))
    try:
        result = _act(situation, reply)
        sent = reply.text if result.text == reply.text else ""  # otherwise code wrote the reply
        if sent and result.state in BOT_STATES and not result.passes_turn:
            result = replace(result, options=result.options or offering.options_in(reply.fields))
        if PLACEHOLDER in sent:
            result = _with_quote(result, situation.profile)
    except Unquotable as error:
        return fallback(situation.facts, HandoffReason.UNCERTAINTY, Verdict.UNQUOTABLE, str(error))
    if situation.facts.quote_edited and not ordering.same_order(situation.facts, result.facts):
        return fallback(situation.facts, HandoffReason.UNCERTAINTY, Verdict.QUOTE_EDITED)
    shown = "\n".join([sent, *result.options]) if sent else ""
    if prices := _invented_prices(situation, shown, result.facts):
        return fallback(situation.facts, HandoffReason.UNCERTAINTY, Verdict.INVENTED_PRICE, prices)
    if result.state != State.HANDOFF_PENDING and promises_transfer(sent):
        raise UnusableOutput(
            "O texto prometeu passar a conversa a uma pessoa, mas o código não faz isso. Use o "
            "código de chamar uma pessoa, ou não prometa."
        )
    return result


def _with_quote(result: ActionResult, profile: Profile) -> ActionResult:
    facts = ordering.requoted(result.facts, profile, required=True)
    text = fill_in(result.text, Quote.from_json(facts.quote or {}))
    return replace(result, facts=replace(facts, seen_quote=facts.quote), text=text)


def _invented_prices(situation: Situation, sent: str, facts: Facts) -> str:
    """In the agent's text, and in the values that it stores, which the summary reads back."""
    profile, said = situation.profile, (situation.history, situation.text, situation.read)
    stored = gathering.new_values(situation.facts, facts)
    # An amount being stored cannot vouch for itself, but the new quote may be cited.
    before = replace(situation.facts, quote=facts.quote)
    return unsourced_prices(sent, profile, facts, *said) or unsourced_values(
        stored, profile, before, *said
    )


def _act(situation: Situation, reply: AgentReply) -> ActionResult:
    if action := _GLOBAL_ACTIONS.get(reply.code):
        return action(situation, replace(reply, text=_unless_quoting(reply.text)))
    if action := _ACTIONS[AGENT_OF_STATE[situation.state]].get(reply.code):
        # An ordinary reply means that the customer stayed on the subject.
        facts = replace(situation.facts, pending_subject_change_text="")
        try:
            facts = ordering.ordered(facts, reply.fields, situation.profile)
        except Unquotable:
            if action is not _hand_off or PLACEHOLDER in reply.text:  # else a person sorts it out
                raise
        reordered = not ordering.same_order(situation.facts, facts)
        return action(replace(situation, facts=facts, reordered=reordered), reply)
    raise UnusableOutput(f"O código s={reply.code} não existe para este agente.")


def _unless_quoting(text: str) -> str:
    """A global code stores no items, so its quote would be that of the former subject."""
    return "" if PLACEHOLDER in text else text


def _answer(situation: Situation, reply: AgentReply) -> ActionResult:
    return ActionResult(situation.state, situation.facts, required_text(reply))


def _answer_or_end(situation: Situation, reply: AgentReply) -> ActionResult:
    answer = _answer(situation, reply)
    # A new subject's first words and an old button say nothing of whether that was all.
    if reply.fields.get("resolved") is not True or situation.just_arrived or situation.old_press:
        return answer
    return replace(answer, state=State.CLOSED, resolved=True)


def _hand_off(situation: Situation, reply: AgentReply) -> ActionResult:
    facts, default = situation.facts, HandoffReason.UNCERTAINTY
    if situation.state == State.TRIAGE:
        facts = gathering.classification(facts, reply.fields, situation.profile)
        default = HandoffReason.CUSTOMER_REQUEST
    reason = gathering.choice(reply.fields.get("handoff_reason"), HandoffReason.values) or default
    department = situation.profile.department(reply.fields.get("department"))
    return ActionResult(
        State.HANDOFF_PENDING, facts, reply.text, handoff_reason=reason, department=department
    )


def _classify(situation: Situation, reply: AgentReply) -> ActionResult:
    company = situation.profile.company
    segments = company.segments and [*company.segments, UNKNOWN_SEGMENT]
    for key, options in (("segment", segments), ("intent", company.intents)):
        if options and not gathering.choice(reply.fields.get(key), options):
            raise UnusableOutput(f'Com s=2, "{key}" deve ser um destes: {", ".join(options)}.')
    facts = gathering.classification(situation.facts, reply.fields, situation.profile)
    if facts.intent == SERVICE_INTENT:
        return ActionResult(State.QUALIFYING, facts, passes_turn=True)
    return ActionResult(State.TRIAGE, facts, required_text(reply))


def _decline(situation: Situation, reply: AgentReply) -> ActionResult:
    wanted = gathering.phrase(reply.fields.get("out_of_scope_service")) or situation.text
    text = required_text(reply)
    return ActionResult(State.OUT_OF_SCOPE, situation.facts, text, out_of_scope_service=wanted)


def _qualify(situation: Situation, reply: AgentReply) -> ActionResult:
    facts = ordering.qualified(situation.facts, reply.fields, situation.profile)
    return ActionResult(State.QUALIFYING, facts, required_text(reply))


def _identify_service(situation: Situation, reply: AgentReply) -> ActionResult:
    profile, listed = situation.profile, ordering.gives_items(reply.fields)
    facts = ordering.qualified(situation.facts, reply.fields, profile)
    named = gathering.named_service(reply.fields) or facts.service
    if not (service := profile.service(named)):
        detail = gathering.phrase(named)
        return fallback(facts, HandoffReason.UNCERTAINTY, Verdict.UNKNOWN_SERVICE, detail)
    missing = ordering.first_missing(facts, profile)
    if not missing and listed and service.pricing and not ordering.is_itemised(facts):
        missing = service, ordering.quantity_question(service)
    if missing:
        return collecting.ask_for(*missing, State.QUALIFYING, facts)
    return ActionResult(State.DATA_COLLECT, facts, passes_turn=True)


def _ask_about_subject(situation: Situation, reply: AgentReply) -> ActionResult:
    facts = replace(situation.facts, pending_subject_change_text=situation.text)
    text = reply.text or situation.profile.company.text_subject_change
    return ActionResult(situation.state, facts, text)


def _change_subject(situation: Situation, reply: AgentReply) -> ActionResult:
    pending = situation.facts.pending_subject_change_text
    confirmed = pending or reply.fields.get("subject_change_confirmed") is True
    if situation.old_press or not (confirmed and situation.may_change_subject):
        question = _ask_about_subject(situation, replace(reply, text=""))
        return replace(question, verdict=Verdict.SUBJECT_UNCONFIRMED)
    facts = replace(situation.facts, pending_subject_change_text="")
    opening = (pending, situation.text) if pending else (situation.text,)  # a yes may add details
    return ActionResult(State.CLOSED, facts, opening=opening)


def _load_context(situation: Situation, reply: AgentReply) -> ActionResult:
    profile, reason = situation.profile, HandoffReason.UNCERTAINTY
    wanted = gathering.phrase(reply.fields.get("context_needed"))
    query = gathering.phrase(reply.fields.get("search"))[:MAX_QUERY]
    again = ActionResult(situation.state, situation.facts)
    if lookup := next((one for one in profile.lookups if fold(one.code) == fold(wanted)), None):
        arguments = dict_at(reply.fields, "arguments")
        again = replace(again, lookup=lookup, arguments=arguments, detail=lookup.code)
    elif article := profile.article(wanted):
        again = replace(again, article=article, detail=article.code)
    elif query:
        again = replace(again, search=query, detail=query)
    else:
        return fallback(situation.facts, reason, Verdict.KNOWLEDGE_MISSING, wanted)
    if situation.context_requests >= profile.company.context_requests:
        return fallback(situation.facts, reason, Verdict.KNOWLEDGE_BUDGET, wanted or query)
    return again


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
        TriagemCode.GENERAL_QUESTION_ANSWERED: _answer_or_end,
    },
    Agent.QUALIFICACAO: {
        QualificacaoCode.QUALIFYING: _qualify,
        QualificacaoCode.SERVICE_IDENTIFIED: _identify_service,
        QualificacaoCode.QUESTION_ANSWERED: _answer,
        QualificacaoCode.HANDOFF: _hand_off,
        QualificacaoCode.AMBIGUOUS_OPTIONS: _answer,
    },
    Agent.COLETA: {
        ColetaCode.COLLECTING: collecting.collect,
        ColetaCode.SUMMARY_PRESENTED: collecting.present_summary,
        ColetaCode.CORRECTION: collecting.collect,
        ColetaCode.CONFIRMATION_OK: collecting.confirm,
        ColetaCode.HANDOFF: _hand_off,
        ColetaCode.QUESTION_ANSWERED: collecting.answer_and_collect,
    },
}
