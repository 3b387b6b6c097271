"""Asks the model for a reply. Whatever it says, the result is only a suggestion."""

import uuid
from dataclasses import dataclass

from agents import llm, parser
from agents.briefing import Completion
from agents.models import Trace
from agents.prices import invented_prices, quoted, reais
from agents.profile import current_profile
from agents.prompts.instructions import tailored, versioned
from agents.traces import trace_of
from sac.compliance import violations
from sac.models import Draft, Thread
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
    if not llm.is_configured():
        return NO_SUGGESTION
    profile = current_profile()
    company, policies = profile.company, thread.account.policies
    completion = llm.complete(
        TASK,
        tailored(prompt.messages(policies, context, waiting_ids), profile, TASK),
        timeout=company.llm_timeout_seconds,
        prompt_version=versioned(prompt.VERSION, profile, TASK),
        company=company,
    )
    reason, text = judge(completion)
    detail = completion.detail
    if reason == Draft.Reason.POST_SALE and (prices := _unsourced_prices(text, policies, context)):
        reason, detail = Draft.Reason.LOW_CONFIDENCE, f"Preço sem fonte: {prices}"
    trace = trace_of(
        completion, uuid.uuid4(), f"thread:{thread.pack_id}", verdict=reason, detail=detail
    )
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


def _unsourced_prices(text: str, policies: str, context: ThreadContext) -> str:
    """A price comes from the sale or the store's policies, never from the conversation."""
    sources = [policies]
    stated = [message["text"] for message in context["messages"] if message["author"] == "buyer"]
    if sale := context["sale"]:
        sources += [reais(sale["total"]), *(reais(item["unit_price"]) for item in sale["items"])]
        stated += [item["quantity"] for item in sale["items"]]
    return quoted(text, invented_prices(text, sources=sources, quantities_in=stated))
