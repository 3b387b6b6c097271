"""What a customer says that only a person can deal with."""

import re

from agents.codes import Agent
from agents.guided.documents import quoted_answer
from agents.guided.questions import article_for
from agents.guided.turn import Reply, Turn
from agents.guided.understanding.language import plain, says
from agents.guided.understanding.matching import service_names
from agents.guided.understanding.spelling import respelt
from core.reasons import HandoffReason as Reason

_STAFF = r"atendente|humano|pessoa|alguem|operadora?|vendedora?|gerente|especialista|equipe"
_ORDER = r"pedido|compra|encomenda|entrega|resultados?|laudo|nota|boleto|produto"
_PATTERNS = {
    Reason.COMPLAINT: (
        r"reclamar|reclamacao|pessim[oa]|horrivel|absurdo|descaso|insatisfeit[oa]|indignad[oa]"
        r"|decepcionad[oa]|palhacada|falta de respeito|(?:vou|acionar) (?:\w+ ){0,2}procon"
        r"|(?:veio|vieram|chegou|chegaram) (?:\w+ )?(?:errad|quebrad|danificad|com defeit)\w+"
        rf"|cobranca indevida|ninguem (?:me )?responde|(?:{_ORDER}) (?:\w+ )?atras\w+"
    ),
    Reason.CANCELLATION: (
        r"cancel(?:ar|a|e|em|amento)|desist(?:o|i|ir)|reembolso|estorno|dinheiro de volta"
        r"|nao quero mais$"
    ),
    Reason.AFTER_SALES: (
        rf"pos venda|(?:segunda|2a?) via d[oa] (?:{_ORDER}|fatura)|codigo de rastre\w+"
        rf"|(?:status|andamento|situacao|cade|acompanhar|rastrear|nao recebi) (?:\w+ ){{0,2}}"
        rf"(?:{_ORDER})|(?:{_ORDER}) (?:\w+ )?(?:nao|ja) (?:chegou|saiu|ficou)"
        r"|ja (?:paguei|comprei|contratei)|pedido que (?:eu )?fiz"
    ),
    Reason.REFUSES_TEXT: (
        r"(?<=nao )(?:quero|vou|posso|consigo|sei) (?:digitar|escrever)|me lig(?:a|ue|ar|uem)"
        r"|(?:prefiro|so) (?:\w+ ){0,2}(?:audio|ligacao)"
    ),
    Reason.CUSTOMER_REQUEST: (
        rf"(?:falar|conversar|fala) (?:\w+ )?com (?:\w+ )?(?:{_STAFF})(?! fisica| juridica)"
        rf"|(?:cham|pass|transf)\w+ (?:para |pra |pro )?(?:uma? |o |a )?(?:{_STAFF})"
        r"(?! fisica| juridica)|(?:quero|preciso de|prefiro|tem) (?:uma? |algum )?atendente"
        r"|(?:quero|preciso de|prefiro) (?:um humano|uma pessoa$)|atendimento humano"
        r"|pessoa (?:de verdade|real)|(?:falar|conversar) (?:uma? )?(?:atendente|humano)"
        r"|^(?:por favor )?(?:uma? )?atendente(?: humano)?(?: por favor| pfv?)?$"
        r"|nao quero (?:mais )?(?:falar|conversar) com (?:\w+ )?(?:robo|bot|maquina)"
    ),
}
# Later on, these may answer a question of ours.
_BARE_REQUEST = re.compile(rf"(?:uma? )?(?:{_STAFF})(?: por favor)?")
_DENIED = re.compile(r"\b(?:nao|nem|sem) (?:quero|preciso|precisa|vou|e|tenho)(?: uma?| de)? $")
_INTENTS = {
    Reason.COMPLAINT: "reclamacao",
    Reason.AFTER_SALES: "pos_venda",
    Reason.CUSTOMER_REQUEST: "humano",
}


def escalate(turn: Turn, *, consulting: bool = False) -> Reply | None:
    """While `consulting` a company's system, an earlier order needs no person."""
    if not (reason := _reason(turn, consulting)):
        return None
    lead = "Sinto muito por isso." if reason == Reason.COMPLAINT else "Certo."
    intent = _INTENTS.get(reason, "")
    if turn.briefing.agent == Agent.TRIAGEM and intent in turn.profile.company.intents:
        return turn.hand_off(reason, lead, intent=intent)
    return turn.hand_off(reason, lead)


def _reason(turn: Turn, consulting: bool) -> Reason | None:
    lines = [respelt(_without_catalog(turn, line)) for line in turn.text.splitlines()]
    for reason, pattern in _PATTERNS.items():
        if reason == Reason.CANCELLATION and _asks_about_the_policy(turn):
            continue
        if reason == Reason.AFTER_SALES and consulting:
            continue
        for line in lines:
            matches = re.finditer(rf"\b(?:{pattern})\b", line)
            if any(not _DENIED.search(line[: match.start()]) for match in matches):
                return reason
    if turn.briefing.agent == Agent.TRIAGEM and any(map(_BARE_REQUEST.fullmatch, lines)):
        return Reason.CUSTOMER_REQUEST
    return None


def _asks_about_the_policy(turn: Turn) -> bool:
    if turn.statements:
        return False
    article = article_for(turn.profile, turn.questions)
    if article and "cancel" in plain(article.title):
        return True
    is_general = not says("meu|minha|pode|podem", turn.questions)
    return is_general and bool(quoted_answer(turn.briefing.passages, turn.questions))


def _without_catalog(turn: Turn, line: str) -> str:
    """A company may well sell "Cancelamento de protesto"."""
    text = f" {plain(' '.join(word for word in line.split() if '@' not in word))} "
    for service in turn.profile.services:
        choices = (choice for parameter in service.parameters for choice in parameter.choices)
        for name in (*service_names(service), *choices):
            text = text.replace(f" {plain(name)} ", " item ")
    return text.strip()
