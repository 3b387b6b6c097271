"""The second reader: a model reads an answer that passed every other check, and may hold it."""

from dataclasses import dataclass

from agents.briefing import Completion
from agents.llm import chat
from agents.parser import UnusableOutput, parse_object
from agents.prompts.markup import clip
from core.models import Company
from sac.models import Draft
from sac.prompts import check as prompt

TASK = "sac_check"
MAX_REASON = 400


@dataclass(frozen=True)
class Review:
    completion: Completion
    reason: str = ""  # why a person must see the answer; empty when it may be published
    detail: str = ""


def review(answer: str, company: Company) -> Review:
    """It gets none of the company's instructions, which must not be able to relax it."""
    completion = chat.complete(
        TASK,
        prompt.build_messages(answer),
        timeout=company.llm_timeout_seconds,
        prompt_version=prompt.VERSION,
        company=company,
    )
    if completion.failure:
        return Review(completion, Draft.Reason.UNAVAILABLE, completion.detail)
    try:
        fields = parse_object(completion.output)
    except UnusableOutput as error:
        return Review(completion, Draft.Reason.PARSE_FAILED, completion.detail or error.problem)
    allowed, why = fields.get("allowed"), fields.get("reason")
    if allowed is True:
        return Review(completion)
    if allowed is False:
        detail = clip(why, MAX_REASON) if isinstance(why, str) else ""
        return Review(completion, Draft.Reason.COMPLIANCE, detail)
    problem = '"allowed" precisa ser true ou false, sem aspas.'
    return Review(completion, Draft.Reason.PARSE_FAILED, problem)
