"""For each thing that the bot does: what it said, the rule behind it, and the turn's calls."""

from dataclasses import dataclass

from django.urls import reverse
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from agents.codes import Agent, ColetaCode, GlobalCode
from agents.parser import UnusableOutput, parse_reply
from conversations.bot.dispatcher import Verdict
from conversations.models import Message, Transition
from conversations.states import State
from handoff.explanations import wording
from handoff.explanations.calls import Calls, calls_of
from handoff.inbox.arrival import BY_CAUSE, BY_VERDICT
from sac.models import Claim, Draft, Question


@dataclass(frozen=True)
class Explanation:
    text: str
    rules: list[StrOrPromise]
    turn: Calls
    back: str


def of_message(message: Message) -> Explanation:
    turn = calls_of(message.turn)
    back = message.session.get_absolute_url() if message.session else reverse("inbox:index")
    return Explanation(message.text, _authorship(message, turn), turn, back)


def of_step(step: Transition) -> Explanation:
    rules = [f"{step.get_source_display()} → {step.get_target_display()}.", *_cause(step)]
    return Explanation("", rules, calls_of(step.turn), step.session.get_absolute_url())


def of_draft(draft: Draft) -> Explanation:
    rule = _("Held for a person: %(reason)s.") % {"reason": draft.reason_in_words()}
    back = reverse("drafts:draft", args=[draft.pk])
    return Explanation(draft.suggestion, [rule], calls_of(draft.turn), back)


def of_answer(question: Question) -> Explanation:
    rule = _("Published without a person: automatic answers were on and every check passed.")
    back = reverse("drafts:automatic")
    return Explanation(question.answer, [rule], calls_of(question.turn), back)


def of_claim(claim: Claim) -> Explanation:
    back = reverse("claims:claim", args=[claim.pk])
    return Explanation(claim.rationale, [], calls_of(claim.turn), back)


def _authorship(message: Message, turn: Calls) -> list[StrOrPromise]:
    """Who wrote the words: an agent, or one of code's rules."""
    if message.purpose in wording.BY_PURPOSE:
        return [wording.BY_PURPOSE[message.purpose]]
    handoffs = Transition.objects.filter(session=message.session_id, target=State.HANDOFF_PENDING)
    if message.turn is None:  # outside a turn, the bot only announces a handoff
        handoff = handoffs.last()
        return [wording.FIXED_HANDOFF, *(_cause(handoff) if handoff else [])]
    if handoff := handoffs.filter(turn=message.turn).first():
        author = wording.BY_AGENT if _agent_wrote(turn) else wording.FIXED_HANDOFF
        return [author, *_cause(handoff)]
    if not turn.calls:
        return [_("A voice note could not be read, so the company's fixed text asked for writing.")]
    last = turn.calls[-1].trace
    if last.verdict in wording.BY_RULE:
        return [wording.BY_RULE[last.verdict]]
    if (last.task, last.code) == (Agent.COLETA, ColetaCode.SUMMARY_PRESENTED):
        return [wording.BY_RULE[Verdict.SUMMARY_FIRST]]
    if last.code == GlobalCode.SUBJECT_CHANGE_CONFIRMATION and not _agent_wrote(turn):
        return [wording.BY_RULE[Verdict.SUBJECT_UNCONFIRMED]]
    return [wording.BY_AGENT]


def _agent_wrote(turn: Calls) -> bool:
    if not turn.calls or turn.calls[-1].trace.verdict != Verdict.ACCEPTED:
        return False
    try:
        return bool(parse_reply(turn.calls[-1].trace.output).text)
    except UnusableOutput:
        return False


def _cause(step: Transition) -> list[StrOrPromise]:
    if step.cause == Transition.Cause.GUARD and step.note in BY_VERDICT:
        return [BY_VERDICT[step.note]]
    if step.cause == Transition.Cause.AGENT:
        return [_("The agent's action code moved the conversation.")]
    return [BY_CAUSE.get(step.cause) or f"{step.get_cause_display()}."]
