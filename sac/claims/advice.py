"""The model's opinion of a claim. It is stored for a person to read, and causes nothing else."""

import uuid
from typing import cast

from django.db import transaction
from django.utils import timezone

from agents import llm
from agents.parser import UnusableOutput, parse_object
from agents.profile import current_profile
from agents.prompts.instructions import tailored, versioned
from agents.prompts.markup import clip
from agents.traces import trace_of
from sac.claims.context import ClaimContext
from sac.models import Claim
from sac.prompts import claim as prompt

TASK = "sac_claim"
MAX_RATIONALE = 2000


def advise(claim_id: int) -> None:
    unadvised = Claim.objects.filter(pk=claim_id, turn=None)
    claim = unadvised.filter(status=Claim.Status.PENDING).select_related("account").first()
    if claim is None or not llm.is_configured():
        return
    profile = current_profile()
    company = profile.company
    messages = prompt.messages(
        cast(ClaimContext, claim.context), claim.account.policies, timezone.now()
    )
    completion = llm.complete(
        TASK,
        tailored(messages, profile, TASK),
        timeout=company.llm_timeout_seconds,
        prompt_version=versioned(prompt.VERSION, profile, TASK),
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
        if not Claim.objects.select_for_update().filter(pk=claim_id, erased_at=None).first():
            return  # erased while the model was thinking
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
