"""An answer and whether it may be published alone: every call and check, each with its trace."""

from dataclasses import replace
from uuid import UUID

from agents.engine import GUIDED
from agents.llm.traces import trace_of
from core.models import Company
from sac import knowledge
from sac.models import Draft, Question
from sac.questions import engine, outcomes, reviewing
from sac.questions.briefing import QuestionBriefing
from sac.questions.decision import Decision, decide

ACCEPTED = "accepted"
NOT_CLEARED = "A segunda leitura não liberou a resposta."


def propose(question: Question, briefing: QuestionBriefing, turn: UUID) -> Decision:
    company, subject = Company.current(), f"question:{question.external_id}"
    completion = engine.propose(briefing, company)
    is_guided = completion.model == GUIDED
    if completion.failure:
        decision = Decision(
            reason=Draft.Reason.UNAVAILABLE,
            detail=completion.detail,
            is_gap=is_guided and not briefing.is_documented,
        )
    else:
        decision = decide(completion.output, briefing, auto_answer=question.account.auto_answer)
    if not decision.reason and outcomes.is_backlog(question):
        decision = replace(decision, reason=Draft.Reason.BACKLOG)
    proposed = trace_of(
        completion,
        turn,
        subject,
        verdict=decision.reason or ACCEPTED,
        detail=decision.detail or completion.detail,
        passages=[] if is_guided else knowledge.citations(briefing.passages),
        gap=question.text if decision.is_gap else "",
    )
    if decision.reason or is_guided:  # a kept answer is a person's own
        proposed.save()
        return decision
    review = reviewing.review(decision.answer, company)
    if review.reason:
        proposed.verdict, proposed.detail = Draft.Reason.LOW_CONFIDENCE, NOT_CLEARED
    proposed.save()
    verdict = review.reason or ACCEPTED
    trace_of(review.completion, turn, subject, verdict=verdict, detail=review.detail).save()
    return replace(decision, reason=review.reason)
