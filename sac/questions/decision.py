"""Whether a model's output may be published as an answer. Pure."""

from dataclasses import dataclass, replace

from agents.parser import UnusableOutput, contains_json, parse_object
from agents.prices import invented_prices, quoted, reais
from sac.compliance import violations
from sac.models import Draft
from sac.questions.briefing import QuestionBriefing

MAX_ANSWER = 2000
MAX_PATTERN = 100


@dataclass(frozen=True)
class Decision:
    answer: str = ""
    pattern: str = ""
    reason: str = ""  # why a person must see it; empty when it may be sent
    detail: str = ""


def decide(output: str, briefing: QuestionBriefing, *, auto_answer: bool) -> Decision:
    """The first gate that fails gives the reason."""
    try:
        proposal, confident = _parse(output)
    except UnusableOutput as error:
        return Decision(reason=Draft.Reason.PARSE_FAILED, detail=error.problem)
    if spans := violations(proposal.answer):
        rules = ", ".join(dict.fromkeys(str(span.rule) for span in spans))
        return replace(proposal, reason=Draft.Reason.COMPLIANCE, detail=rules)
    if doubt := _doubt(proposal.answer, confident, briefing):
        return replace(proposal, reason=Draft.Reason.LOW_CONFIDENCE, detail=doubt)
    return proposal if auto_answer else replace(proposal, reason=Draft.Reason.AUTO_ANSWER_OFF)


def _parse(output: str) -> tuple[Decision, bool]:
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
    return Decision("\n".join(answer.strip().splitlines()), label), confident


def _doubt(answer: str, confident: bool, briefing: QuestionBriefing) -> str:
    asked = [briefing.text, *(earlier["text"] for earlier in briefing.earlier_questions)]
    if spans := invented_prices(answer, sources=_sellers_words(briefing), quantities_in=asked):
        return f"Preço sem fonte: {quoted(answer, spans)}"
    if not confident:
        return "O modelo não teve certeza."
    if len(answer) > MAX_ANSWER:
        return f"A resposta passa de {MAX_ANSWER} caracteres."
    if briefing.is_suspect or not briefing.text:
        return "O Mercado Livre reteve a pergunta ou a marcou como suspeita."
    return ""


def _sellers_words(briefing: QuestionBriefing) -> list[str]:
    """Where a price may come from: never from a buyer, nor from an old answer to one."""
    words = [briefing.policies, *(kept.answer for kept in briefing.kept)]
    if listing := briefing.listing:
        prices = [listing["price"], listing["regular_price"]]
        prices += [variation["price"] for variation in listing["variations"]]
        words += [reais(price) for price in prices if price]
        words += [listing["title"], listing["description"], listing["shipping"]]
        words += [listing["warranty"], *listing["attributes"].values()]
    return words
