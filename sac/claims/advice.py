"""The model's opinion of a claim. It is stored for a person to read, and causes nothing else."""

import uuid
from typing import cast

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from agents.llm import chat
from agents.llm.traces import trace_of
from agents.models import Trace
from agents.parser import UnusableOutput, parse_object
from agents.profile import current_profile
from agents.prompts.instructions import tailored, versioned
from agents.prompts.markup import clip
from core import outbox
from core.errors import Conflict, TemporaryFailure
from core.models import Job
from core.outbox.queueing import wake
from sac import knowledge
from sac.claims.context import ClaimContext
from sac.models import Claim
from sac.prompts import claim as prompt

TASK = "sac_claim"
JOB = "sac.claim_advice"
MAX_RATIONALE = 2000
AFTER_AN_OUTAGE = 30  # seconds, at least


def can_advise(claim: Claim) -> bool:
    is_open = claim.status == Claim.Status.PENDING
    return is_open and bool(claim.available_actions) and chat.is_configured()


def job_for(claim: Claim) -> Job | None:
    waiting = Job.objects.filter(status=Job.Status.PENDING, kind=JOB)
    return waiting.filter(payload__claim_id=claim.pk).first()


def queue_if_lacking(claim: Claim, delay: float) -> None:
    """With the claim's row locked. A model that answered, but badly, is not paid again unasked."""
    if claim.recommended_action or not can_advise(claim) or job_for(claim):
        return
    if not (claim.turn and Trace.objects.filter(turn=claim.turn, failure="").exists()):
        outbox.enqueue(JOB, delay=delay, claim_id=claim.pk)


@transaction.atomic
def ask(claim_id: int) -> None:
    """A person wants advice on the claim as it stands now."""
    claim = Claim.objects.select_for_update().get(pk=claim_id)
    if not can_advise(claim):
        raise Conflict("no_advice", _("There is no suggestion for this claim."))
    if job := job_for(claim):
        Job.objects.filter(pk=job.pk).update(run_at=timezone.now(), error="")
        wake(job)
    else:
        outbox.enqueue(JOB, claim_id=claim.pk, again=True)


def advise(claim_id: int, again: bool = False) -> None:
    """Raises TemporaryFailure while the model is down, so that the job is tried again."""
    claim = Claim.objects.filter(pk=claim_id).select_related("account").first()
    if claim is None or not can_advise(claim) or (claim.recommended_action and not again):
        return
    profile = current_profile()
    company = profile.company
    context = cast(ClaimContext, claim.context)
    passages = knowledge.passages_for(_complaint(context))
    messages = prompt.messages(context, claim.account.policies, timezone.now(), passages)
    completion = chat.complete(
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
        trace = trace_of(completion, turn, f"claim:{claim.pk}", verdict=verdict, detail=detail)
        trace.passages = knowledge.citations(passages)
        trace.save()
        if action or not claim.recommended_action:  # older advice is better than none
            claim.turn, claim.recommended_action, claim.rationale = turn, action, rationale
            claim.save(update_fields=["turn", "recommended_action", "rationale", "updated_at"])
    if completion.failure:
        raise TemporaryFailure(verdict, _("The model was unavailable"), wait=AFTER_AN_OUTAGE)


def _complaint(context: ClaimContext) -> str:
    """The claim's reason, then the buyer's words, newest first: a search reads only so far."""
    said = [message["text"] for message in context["messages"] if message["author"] == "buyer"]
    problem = context["detail"]["problem"] if context["detail"] else ""
    return "\n".join([context["reason"], problem, *reversed(said)])


def parse_advice(output: str, offered: list[str]) -> tuple[str, str]:
    """The action and its rationale. Raises UnusableOutput."""
    advice = parse_object(output)
    action, rationale = advice.get("recommendedAction"), advice.get("rationale")
    if not isinstance(action, str) or action.strip() not in offered:
        raise UnusableOutput("A ação recomendada não está entre as oferecidas.")
    if not isinstance(rationale, str) or not rationale.strip():
        raise UnusableOutput("A recomendação veio sem justificativa.")
    return action.strip(), clip(rationale.strip(), MAX_RATIONALE)
