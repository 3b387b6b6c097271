"""Questions for the company's systems: which lookup, with which arguments, and its answer."""

import json
import re

from agents.briefing import Consultation, Line
from agents.codes import Agent, GlobalCode
from agents.guided.asides import is_aside, is_sentence
from agents.guided.records import readable
from agents.guided.turn import Reply, Turn, without_notes
from agents.guided.understanding.language import is_no, says
from agents.guided.understanding.matching import keywords, same_word, services_named
from agents.lookups.definitions import Lookup, Parameter
from agents.lookups.running import Outcome
from core.reasons import HandoffReason

NOTHING = "Não encontrei nada com esses dados para este número de WhatsApp."
_FOLLOWING_UP = (
    r"status|andamento|situacao|cade|acompanhar|rastre\w+|consult(?:ar|a|e)|nao recebi"
    r"|(?:como|onde) (?:esta|ta|anda)|(?:ja|nao) (?:chegou|saiu|ficou)"
)
_FOR_ITS_OWN_LOOKUP = r"segunda via|2a? via|boleto|nota|fatura"
_LACKS_IT = r"nao (?:sei|tenho|lembro|acho|achei)|perdi|esqueci"
_CODE = re.compile(r"[^\W_]*\d[\w./-]*(?<![./-])|[A-Za-z]+-\d[\w-]*")


def wanted(turn: Turn) -> Lookup | None:
    """The one whose question was just answered, or the one that the message describes."""
    if turn.briefing.just_arrived and turn.briefing.agent != Agent.TRIAGEM:
        return None
    for lookup in turn.profile.lookups:
        if parameter := _asked(lookup, turn.asked):
            moves_on = (
                turn.questions
                or says("menu|voltar", turn.text)
                or services_named(turn.profile, turn.text)
            )
            if not moves_on or (_is_code(parameter) and _CODE.fullmatch(turn.text.rstrip("?"))):
                return lookup
    fits = {lookup: _fit(turn, lookup) for lookup in turn.profile.lookups}
    best = [lookup for lookup, fit in fits.items() if fit and fit == max(fits.values())]
    return best[0] if len(best) == 1 else None


def reply(turn: Turn, lookup: Lookup, then: str) -> Reply:
    """`then` takes the conversation up again."""
    if turn.briefing.lookups:
        return _told(turn, lookup, turn.briefing.lookups[-1], then)
    arguments = _arguments(turn, lookup)
    if not (missing := next((p for p in lookup.parameters if p.key not in arguments), None)):
        data = {"context_needed": lookup.code, "arguments": arguments}
        return Reply(GlobalCode.CONTEXT_NEEDED, data=data)
    question = _question(lookup, missing)
    if turn.streak(question) >= 2 or (
        question in turn.asked and (is_no(turn.text) or says(_LACKS_IT, turn.text))
    ):
        return turn.hand_off(HandoffReason.AFTER_SALES, "Sem problema.")
    return turn.stay(question)


def _told(turn: Turn, lookup: Lookup, answer: Consultation, then: str) -> Reply:
    if answer.outcome == Outcome.FOUND:
        return turn.stay(
            f"Encontrei:\n{readable(json.loads(answer.text), lookup.description)}", then
        )
    if answer.outcome == Outcome.FAILED:
        return turn.hand_off(HandoffReason.AFTER_SALES, "Não consegui consultar agora.")
    if not lookup.parameters or any(
        NOTHING in line for line in turn.bot_lines[: len(lookup.parameters)]
    ):
        return turn.hand_off(HandoffReason.AFTER_SALES, NOTHING)
    again = _question(lookup, lookup.parameters[0])
    return turn.stay(f"{NOTHING} Confira, ou escreva *atendente*.", again)


def _fit(turn: Turn, lookup: Lookup) -> int:
    """How many of its words a message has, if it asks after something that already exists."""
    about, text = f"{lookup.code} {lookup.description}", turn.text
    shared = {w for w in keywords(about) if any(same_word(w, said) for said in keywords(text))}
    if not shared or (says(_FOR_ITS_OWN_LOOKUP, text) and not says(_FOR_ITS_OWN_LOOKUP, about)):
        return 0
    names = "|".join(shared)
    is_numbered = says(rf"(?:{names}) (?:n |no |numero )?\d{{3,}}", text) and not services_named(
        turn.profile, text
    )
    is_theirs = says(rf"(?:meus?|minhas?) (?:{names})", turn.questions) and says(
        "quando|previsao|qual", text
    )
    is_named = all(word in shared for word in keywords(lookup.code)) and not says(
        "pedido", lookup.code
    )
    # During an order, "meu pedido" is that one.
    is_browsing = turn.briefing.agent == Agent.TRIAGEM
    asks = is_numbered or is_theirs or (is_named and says(f"{_FOR_ITS_OWN_LOOKUP}|tem", text))
    return len(shared) if says(_FOLLOWING_UP, text) or (is_browsing and asks) else 0


def _question(lookup: Lookup, parameter: Parameter) -> str:
    what = (parameter.description or parameter.key).rstrip(".")
    topic = lookup.description.split(". ")[0].rstrip(".")
    return f"Posso consultar: {topic[:1].lower()}{topic[1:]}. Me informe: *{what}*."


def _asked(lookup: Lookup, bot_line: str) -> Parameter | None:
    return next((p for p in lookup.parameters if _question(lookup, p) in bot_line), None)


def _arguments(turn: Turn, lookup: Lookup) -> dict[str, str]:
    """The answers to the latest run of questions, or the only code in the request itself."""
    arguments: dict[str, str] = {}
    said = ""
    for line in reversed((*turn.briefing.history, Line("customer", turn.text))):
        if line.author == "customer":
            said = f"{without_notes(line.text)}\n{said}".strip()
            continue
        if not (parameter := _asked(lookup, line.text)):
            break
        if value := _value(parameter, said):
            arguments.setdefault(parameter.key, value)
        if parameter == lookup.parameters[0]:
            return arguments
        said = ""
    codes = [code for code in _CODE.findall(turn.text) if len(code) > 2]
    if len(lookup.parameters) == 1 and len(codes) == 1:
        return {lookup.parameters[0].key: codes[0]}
    return arguments


def _is_code(parameter: Parameter) -> bool:
    return says(
        "numero|codigo|protocolo|cpf|cnpj|cep|placa|id", f"{parameter.key} {parameter.description}"
    )


def _value(parameter: Parameter, text: str) -> str:
    if _is_code(parameter):
        codes = _CODE.findall(text)
        return codes[0] if len(codes) == 1 else ""
    return "" if is_aside(text) or is_sentence(text) or is_no(text) else text.strip(" .")
