"""Whether a model's output may be published as an answer. Pure."""

from dataclasses import dataclass, replace

from agents.parser import UnusableOutput, contains_json, parse_object
from sac.compliance import violations
from sac.models import Draft
from sac.prices import wrong_in_answer
from sac.questions.briefing import QuestionBriefing

MAX_ANSWER = 2000
MAX_PATTERN = 100


@dataclass(frozen=True)
class Decision:
    answer: str = ""
    pattern: str = ""
    reason: str = ""  # why a person must see it; empty when it may be sent
    detail: str = ""
    is_gap: bool = False  # the store's own information did not answer the question


def decide(output: str, briefing: QuestionBriefing, *, auto_answer: bool) -> Decision:
    """The first gate that fails gives the reason."""
    try:
        proposal, confident = _parse(output, briefing)
    except UnusableOutput as error:
        return Decision(reason=Draft.Reason.PARSE_FAILED, detail=error.problem)
    if spans := violations(proposal.answer):
        rules = ", ".join(dict.fromkeys(str(span.rule) for span in spans))
        return replace(proposal, reason=Draft.Reason.COMPLIANCE, detail=rules)
    if doubt := _doubt(proposal.answer, confident, briefing):
        return replace(proposal, reason=Draft.Reason.LOW_CONFIDENCE, detail=doubt)
    return proposal if auto_answer else replace(proposal, reason=Draft.Reason.AUTO_ANSWER_OFF)


def _parse(output: str, briefing: QuestionBriefing) -> tuple[Decision, bool]:
    fields = parse_object(output)
    answer, confident, pattern = map(fields.get, ("answer", "confident", "detectedPattern"))
    if not isinstance(answer, str) or not any(map(str.isalnum, answer)):
        raise UnusableOutput('"answer" precisa ser um texto, e não pode estar vazio.')
    if contains_json(answer):
        raise UnusableOutput('"answer" contém JSON.')
    if not isinstance(confident, bool):
        raise UnusableOutput('"confident" precisa ser true ou false, sem aspas.')
    if not isinstance(pattern, str | None):
        raise UnusableOutput('"detectedPattern" precisa ser um texto.')
    label = " ".join((pattern or "").split())[:MAX_PATTERN]
    missing = fields.get("missingInfo")
    is_gap = missing if isinstance(missing, bool) else not (confident or briefing.is_documented)
    proposal = Decision("\n".join(answer.strip().splitlines()), label, is_gap=is_gap)
    return proposal, confident and not is_gap


def _doubt(answer: str, confident: bool, briefing: QuestionBriefing) -> str:
    if prices := wrong_in_answer(answer, briefing):
        return f"Preço sem fonte: {prices}"
    if not confident:
        return "O modelo não teve certeza."
    if len(answer) > MAX_ANSWER:
        return f"A resposta passa de {MAX_ANSWER} caracteres."
    if briefing.is_suspect or not briefing.text:
        return "O Mercado Livre reteve a pergunta ou a marcou como suspeita."
    return ""
