"""Asks the model for a reply. Whatever it says, the result is only a suggestion."""

import uuid
from dataclasses import dataclass

from agents import llm, parser
from agents.briefing import Completion
from agents.models import Trace
from agents.profile import current_profile
from agents.traces import trace_of
from sac.compliance import violations
from sac.models import Draft, Thread
from sac.prompts import post_sale as prompt
from sac.snapshots import ThreadContext


@dataclass(frozen=True)
class Suggestion:
    reason: str
    text: str = ""
    trace: Trace | None = None


NO_SUGGESTION = Suggestion(Draft.Reason.UNAVAILABLE)


def suggest(thread: Thread, context: ThreadContext, waiting_ids: set[str]) -> Suggestion:
    if not llm.is_configured():
        return NO_SUGGESTION
    completion = llm.complete(
        "sac_post_sale",
        prompt.messages(thread.account.policies, context, waiting_ids),
        timeout=current_profile().company.llm_timeout_seconds,
        prompt_version=prompt.VERSION,
    )
    reason, text = judge(completion)
    trace = trace_of(completion, uuid.uuid4(), f"thread:{thread.pack_id}", verdict=reason)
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
