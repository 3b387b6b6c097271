"""Who proposes an answer: the model if one is configured, otherwise a kept answer."""

from agents.briefing import Completion
from agents.engine import GUIDED
from agents.llm import chat
from agents.profile import current_profile
from agents.prompts.instructions import tailored, versioned
from agents.prompts.markup import to_json
from core.models import Company
from sac.models import Draft
from sac.prompts import question as prompt
from sac.questions.briefing import QuestionBriefing, terms

TASK = "sac_question"


def propose(briefing: QuestionBriefing, company: Company) -> Completion:
    if not chat.is_configured():
        return _from_kept_answers(briefing)
    profile = current_profile()
    messages = tailored(prompt.build_messages(briefing), profile, TASK)
    return chat.complete(
        TASK,
        messages,
        timeout=company.llm_timeout_seconds,
        prompt_version=versioned(prompt.VERSION, profile, TASK),
        company=company,
    )


def _from_kept_answers(briefing: QuestionBriefing) -> Completion:
    asked = terms(briefing.text)
    for kept in briefing.kept:
        if asked and terms(kept.question) == asked:
            output = to_json({"answer": kept.answer, "confident": True, "detectedPattern": None})
            return Completion(TASK, GUIDED, output=output)
    detail = "Não há modelo configurado, nem resposta guardada para esta pergunta."
    return Completion(TASK, GUIDED, failure=Draft.Reason.UNAVAILABLE, detail=detail)
