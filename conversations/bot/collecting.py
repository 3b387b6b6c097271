"""Coleta's actions: the registration, the summary and the customer's yes. Pure."""

from dataclasses import replace

from agents.briefing import CONFIRMATION_OPTIONS, Facts
from agents.parser import AgentReply
from agents.profile import Field, Parameter, Service
from agents.validation import invalid_fields
from conversations import replies
from conversations.bot import gathering, ordering
from conversations.bot.results import ActionResult, Situation, Verdict, fallback, required_text
from conversations.states import State
from core.reasons import HandoffReason

MAX_VALIDATION_FAILURES = 3


def collect(situation: Situation, reply: AgentReply) -> ActionResult:
    facts = gathering.registration(situation.facts, reply.fields, situation.profile)
    if invalid := _just_given_invalid(situation, facts):
        return _ask_again(invalid, State.DATA_COLLECT, facts, situation)
    return _optional_refused(situation, reply, facts) or ActionResult(
        State.DATA_COLLECT, facts, required_text(reply)
    )


def answer_and_collect(situation: Situation, reply: AgentReply) -> ActionResult:
    return ActionResult(State.DATA_COLLECT, situation.facts, required_text(reply))


def present_summary(situation: Situation, reply: AgentReply) -> ActionResult:
    facts = gathering.registration(situation.facts, reply.fields, situation.profile)
    return _optional_refused(situation, reply, facts) or _summary(situation, facts)


def confirm(situation: Situation, reply: AgentReply) -> ActionResult:
    facts, profile = situation.facts, situation.profile
    if invalid := invalid_fields(profile.fields, facts.cadastral_data):
        facts = replace(facts, validation_failures=facts.validation_failures + 1)
        result = _ask_again(invalid, situation.state, facts, situation)
        if facts.validation_failures >= MAX_VALIDATION_FAILURES:
            return fallback(facts, HandoffReason.UNCERTAINTY, result.verdict, result.detail)
        return result
    if situation.just_arrived:  # the data was prefilled, and the customer has not seen it yet
        return _summary(situation, facts, Verdict.SUMMARY_FIRST)
    if situation.old_press:
        return _summary(situation, facts, Verdict.OLD_PRESS)
    is_unseen = situation.reordered or _missing(situation, facts)  # an order may have no quote
    if is_unseen or ordering.requoted(facts, profile).quote != facts.seen_quote:
        return _summary(situation, facts, Verdict.QUOTE_CHANGED)
    facts = replace(facts, quote=facts.seen_quote)
    department = profile.department(reply.fields.get("department"))
    return ActionResult(
        State.HANDOFF_PENDING, facts, reply.text, confirmed=True, department=department
    )


def ask_for(service: Service, parameter: Parameter, state: State, facts: Facts) -> ActionResult:
    text = replies.question(parameter, about=service if len(facts.all_items) > 1 else None)
    return ActionResult(
        state,
        facts,
        text,
        options=parameter.choices,
        verdict=Verdict.INCOMPLETE_SERVICE,
        detail=parameter.key,
    )


def _summary(
    situation: Situation, facts: Facts, verdict: Verdict = Verdict.ACCEPTED
) -> ActionResult:
    if missing := _missing(situation, facts):
        return ask_for(*missing, State.DATA_COLLECT, facts)
    facts = ordering.requoted(facts, situation.profile)
    text = replies.summary(facts, situation.profile)
    if verdict == Verdict.QUOTE_CHANGED and facts.seen_quote:
        text = f"{replies.QUOTE_CHANGED}\n\n{text}"
    is_complete = not invalid_fields(situation.profile.fields, facts.cadastral_data)
    options = CONFIRMATION_OPTIONS if is_complete else ()
    facts = replace(facts, seen_quote=facts.quote)
    return ActionResult(State.CONFIRM, facts, text, options=options, verdict=verdict)


def _missing(situation: Situation, facts: Facts) -> tuple[Service, Parameter] | None:
    """An item may be added after the qualification, to which no edge leads back."""
    return ordering.first_missing(facts, situation.profile) if ordering.is_itemised(facts) else None


def _ask_again(
    invalid: list[Field], state: State, facts: Facts, situation: Situation
) -> ActionResult:
    text = replies.invalid_fields(invalid, facts, situation.profile)
    detail = ", ".join(field.key for field in invalid)
    return ActionResult(state, facts, text, verdict=Verdict.INVALID_FIELDS, detail=detail)


def _just_given_invalid(situation: Situation, facts: Facts) -> list[Field]:
    """New or typed again. An agent may repeat an old value while the talk is of something else."""
    before, now = situation.facts.cadastral_data, facts.cadastral_data
    return [
        field
        for field in invalid_fields(situation.profile.fields, now)
        if (value := now.get(field.key))
        and (value != before.get(field.key) or value in situation.text)
    ]


def _optional_refused(situation: Situation, reply: AgentReply, facts: Facts) -> ActionResult | None:
    """Said only when the customer has just typed the value, so that they may go on without it."""
    given = gathering.given_fields(reply.fields, situation.profile)
    for field in invalid_fields(situation.profile.fields, given):
        if not field.required and given[field.key] in situation.text:
            text, verdict = replies.invalid_optional(field), Verdict.INVALID_FIELDS
            return ActionResult(State.DATA_COLLECT, facts, text, verdict=verdict, detail=field.key)
    return None
