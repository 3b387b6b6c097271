"""Asks the model for a reply. Whatever it says, the result is only a suggestion."""

import uuid
from dataclasses import dataclass

from agents import parser
from agents.briefing import Completion
from agents.llm import chat
from agents.llm.traces import trace_of
from agents.models import Trace
from agents.profile import current_profile
from agents.prompts.instructions import tailored, versioned
from sac import knowledge
from sac.compliance import violations
from sac.models import Draft, Thread
from sac.prices import wrong_after_sale
from sac.prompts import post_sale as prompt
from sac.snapshots import ThreadContext

TASK = "sac_post_sale"


@dataclass(frozen=True)
class Suggestion:
    reason: str
    text: str = ""
    trace: Trace | None = None


NO_SUGGESTION = Suggestion(Draft.Reason.UNAVAILABLE)


def suggest(thread: Thread, context: ThreadContext, waiting_ids: set[str]) -> Suggestion:
    if not chat.is_configured():
        return NO_SUGGESTION
    profile = current_profile()
    company, policies = profile.company, thread.account.policies
    waiting = [message["text"] for message in context["messages"] if message["id"] in waiting_ids]
    passages = knowledge.passages_for("\n".join(reversed(waiting)))
    completion = chat.complete(
        TASK,
        tailored(prompt.messages(policies, context, waiting_ids, passages), profile, TASK),
        timeout=company.llm_timeout_seconds,
        prompt_version=versioned(prompt.VERSION, profile, TASK),
        company=company,
    )
    reason, text = judge(completion)
    detail = completion.detail
    read = [f"{passage.title}\n{passage.text}" for passage in passages]
    if reason == Draft.Reason.POST_SALE and (
        prices := wrong_after_sale(text, policies, context, read)
    ):
        reason, detail = Draft.Reason.LOW_CONFIDENCE, f"Preço sem fonte: {prices}"
    trace = trace_of(
        completion, uuid.uuid4(), f"thread:{thread.pack_id}", verdict=reason, detail=detail
    )
    trace.passages = knowledge.citations(passages)
    return Suggestion(reason, text, trace)


def judge(completion: Completion) -> tuple[str, str]:
    """The draft's reason and text."""
    if completion.failure:
        return Draft.Reason.UNAVAILABLE, ""
    try:
        answer = parser.parse_object(completion.output).get("answer")
    except parser.UnusableOutput:
        answer = None
    if not isinstance(answer, str) or not answer.strip() or parser.contains_json(answer):
        return Draft.Reason.PARSE_FAILED, ""
    return Draft.Reason.COMPLIANCE if violations(answer) else Draft.Reason.POST_SALE, answer.strip()
