"""The model's opinion of a claim. It is stored for a person to read, and causes nothing else."""

import uuid
from typing import cast

from django.db import transaction
from django.utils import timezone

from agents import llm
from agents.parser import UnusableOutput, parse_object
from agents.prompts.markup import clip
from agents.traces import trace_of
from core.models import Company
from sac.claims.context import ClaimContext
from sac.models import Claim
from sac.prompts import claim as prompt

MAX_RATIONALE = 2000


def advise(claim_id: int) -> None:
    unadvised = Claim.objects.filter(pk=claim_id, turn=None)
    claim = unadvised.filter(status=Claim.Status.PENDING).select_related("account").first()
    if claim is None or not llm.is_configured():
        return
    company = Company.current()
    completion = llm.complete(
        "sac_claim",
        prompt.messages(cast(ClaimContext, claim.context), claim.account.policies, timezone.now()),
        timeout=company.llm_timeout_seconds,
        prompt_version=prompt.VERSION,
        company=company,
    )
    action = rationale = ""
    verdict, detail = "llm_unavailable", completion.detail
    if not completion.failure:
        try:
            action, rationale = parse_advice(completion.output, claim.available_actions)
            verdict = "advised"
        except UnusableOutput as unusable:
            verdict, detail = "llm_parse_failed", unusable.problem
    turn = uuid.uuid4()
    with transaction.atomic():
        trace_of(completion, turn, f"claim:{claim.pk}", verdict=verdict, detail=detail).save()
        unadvised.update(
            turn=turn, recommended_action=action, rationale=rationale, updated_at=timezone.now()
        )


def parse_advice(output: str, offered: list[str]) -> tuple[str, str]:
    """The action and its rationale. Raises UnusableOutput."""
    advice = parse_object(output)
    action, rationale = advice.get("recommendedAction"), advice.get("rationale")
    if not isinstance(action, str) or action.strip() not in offered:
        raise UnusableOutput("A ação recomendada não está entre as oferecidas.")
    if not isinstance(rationale, str) or not rationale.strip():
        raise UnusableOutput("A recomendação veio sem justificativa.")
    return action.strip(), clip(rationale.strip(), MAX_RATIONALE)
