"""Coleta: one question for each missing field, then the summary and its corrections."""

from agents.codes import ColetaCode
from agents.guided import menus
from agents.guided.asides import is_aside, is_postponing
from agents.guided.ordering import order, quoting
from agents.guided.turn import Reply, Turn, paragraphs
from agents.guided.understanding.language import (
    is_filler,
    is_no,
    is_pleasantry,
    is_question,
    is_yes,
    says,
)
from agents.guided.understanding.matching import named, services_hinted
from agents.guided.understanding.values import field_names, read, split_mistyped, takes_prose
from agents.profile import Field
from agents.validation import PROBLEMS, invalid_fields
from core.reasons import HandoffReason

ASK_WHICH = "Qual dado você quer corrigir?"
ASK_TO_SUMMARISE = "Posso mostrar o resumo do seu pedido?"
OPTIONAL = "Este dado é opcional: se preferir, responda *pular*."
_DECLINING = r"pul[ao]r?|^(?:eu )?nao (?:tenho|possuo|quero|precisa|sei|vou)|prefiro nao|^nenhuma?$"
INVALID = "Pode conferir?"
_WRONG = r"nao|n|errad[oa]s?|incorret[oa]s?|erro|errei|corrig\w+|mud\w+|alter\w+|troc\w+|mas"


def asked_field(turn: Turn) -> Field | None:
    """The field of the last question, which is a filled one while it is being corrected."""
    missing = _missing(turn, {})
    asked = (f for f in (*missing, *turn.profile.fields) if turn.asked.endswith(f.question.strip()))
    return next(asked, missing[0] if missing else None)


def is_describing(turn: Turn) -> bool:
    field = asked_field(turn)
    return bool(field and takes_prose(field))


def open_question(turn: Turn) -> str:
    if question := order.open_question(_added(turn)):
        return question
    if field := asked_field(turn):
        return field.question
    if ASK_WHICH in turn.asked:
        return _which(turn)
    if _awaits_confirmation(turn):
        return f"Voltando ao resumo acima. {turn.profile.company.text_summary_question}"
    return ASK_TO_SUMMARISE


def reply(turn: Turn) -> Reply:
    fields, missing = turn.profile.fields, _missing(turn, {})
    if turn.briefing.just_arrived:
        found = read(turn.all_said, fields, missing, None)
        service = turn.profile.service(turn.briefing.facts.service)
        noted = f"Anotei o seu pedido de *{service.name}*." if service else "Anotado."
        lead = "Agora preciso de alguns dados para o cadastro."
        if turn.briefing.facts.quote:
            return _next(turn, found, lead, quoting.in_full(turn.profile))
        return _next(turn, found, f"{noted} {lead}")
    if order.open_question(_added(turn)) or (order.is_amended(turn) and not _is_description(turn)):
        return _amend(turn)
    asked = asked_field(turn)
    if asked and not asked.required and (is_no(turn.text) or says(_DECLINING, turn.statements)):
        return _next(turn, {}, "Sem problema.")
    text, mistyped = (
        (turn.text, []) if _is_description(turn) else split_mistyped(turn.statements, fields)
    )
    found = read(text, fields, missing, asked)
    if mistyped := [field for field in mistyped if field.key not in found]:
        return _ask_again(turn, mistyped[0], mistyped[0].question, found)
    if found:
        changed = [
            f.label
            for f in fields
            if f.key in found and f not in missing and f.key in turn.briefing.facts.cadastral_data
        ]
        return _next(turn, found, f"Atualizei: {', '.join(changed)}." if changed else "")
    if turn.answer or (is_pleasantry(turn.text) and not is_yes(turn.text)):
        return turn.stay(turn.answer, open_question(turn))
    if asked:
        return _not_a_value(turn, asked)
    return _review(turn)


def _is_description(turn: Turn) -> bool:
    """A request may be worded as a question; a question about anything else is not one."""
    if not is_describing(turn) or turn.answer or len(turn.text.split()) <= 6:
        return False
    opening = turn.text.replace("\n", ",").split(",")[0]
    if not is_question(opening) and not is_aside(opening):
        return True
    is_request = says(r"\d+|(?:quero|queria|preciso|gostaria)(?! (?:de )?saber)", turn.text)
    return is_request or bool(services_hinted(turn.profile, turn.text))


def _missing(turn: Turn, found: dict[str, str]) -> list[Field]:
    data, fields = {**turn.briefing.facts.cadastral_data, **found}, turn.profile.fields
    invalid = invalid_fields(fields, data)
    return [f for f in fields if f in invalid or not (data.get(f.key) or _had_its_turn(turn, f))]


def _had_its_turn(turn: Turn, field: Field) -> bool:
    """An optional field is asked once: not after its own question, a later one or the summary."""
    fields = turn.profile.fields
    later = [f.question.strip() for f in fields[fields.index(field) :]]
    endings = (*later, turn.profile.company.text_summary_question.strip())
    return turn.briefing.confirming or any(line.endswith(endings) for line in turn.bot_lines)


def _added(turn: Turn) -> list[order.Entry]:
    """The items, if there are several: one added here has not been through the qualification."""
    entries = order.stored(turn)
    return entries if len(entries) > 1 else []


def _amend(turn: Turn) -> Reply:
    before = order.stored(turn)
    entries, problem = order.updated(turn)
    question = order.open_question(entries)
    if entries == before and not problem:
        question = question or open_question(turn)
        return turn.stay(turn.answer, question) if turn.answer else turn.unsure(question)
    if question or problem:
        reply = Reply(ColetaCode.COLLECTING, paragraphs(problem, question or open_question(turn)))
    else:
        reply = _next(turn, {}, "", quoting.in_full(turn.profile))
    return reply.adding(items=order.as_items(entries))


def _awaits_confirmation(turn: Turn) -> bool:
    question = turn.profile.company.text_summary_question.strip()
    return turn.briefing.confirming or turn.asked.endswith(question)


def _next(turn: Turn, found: dict[str, str], lead: str, quote: str = "") -> Reply:
    if missing := _missing(turn, found):
        question = (
            missing[0].question if missing[0].required else f"{OPTIONAL} {missing[0].question}"
        )
        text = paragraphs(turn.answer, quote, f"{lead} {question}".strip())
        return Reply(ColetaCode.COLLECTING, text, found)
    if turn.answer:  # code writes the summary, and would leave the answer out
        return Reply(ColetaCode.COLLECTING, paragraphs(turn.answer, ASK_TO_SUMMARISE), found)
    return Reply(ColetaCode.SUMMARY_PRESENTED, turn.profile.company.text_summary_intro, found)


def _not_a_value(turn: Turn, field: Field) -> Reply:
    if is_filler(turn.text) or is_postponing(turn.text):
        return turn.stay(field.question)
    if not field.required and not turn.questions and (field.type == "text" or turn.streak(INVALID)):
        return _next(turn, {}, "Seguimos sem esse dado.")
    if field.type == "text" or turn.questions or says("nao", turn.text):
        return turn.unsure(field.question)
    # The value may have been meant for another field: "o e-mail é ana@".
    meant = named(turn.text, turn.profile.fields, field_names)
    return _ask_again(turn, meant[0] if len(meant) == 1 else field, field.question, {})


def _ask_again(turn: Turn, invalid: Field, question: str, found: dict[str, str]) -> Reply:
    if not found and turn.streak(INVALID) >= 2:
        return turn.hand_off(HandoffReason.UNCERTAINTY, "Não consegui validar esse dado.")
    problem = f"{PROBLEMS.get(invalid.type, '')} {INVALID}".strip()
    return Reply(ColetaCode.COLLECTING, paragraphs(turn.answer, problem, question), found)


def _review(turn: Turn) -> Reply:
    """Nothing is missing: the customer confirms, or says what to correct."""
    fields, choosing = turn.profile.fields, ASK_WHICH in turn.asked
    if _awaits_confirmation(turn) and is_yes(turn.text):
        return Reply(ColetaCode.CONFIRMATION_OK, _confirmed(turn))
    meant = named(turn.statements.replace("não", ""), fields, field_names)
    if choosing and (n := menus.position(turn.text)) and n <= len(fields):
        meant = [fields[n - 1]]
    if meant:
        return Reply(ColetaCode.CORRECTION, f"Vamos corrigir. {meant[0].question}")
    if choosing and (menus.position(turn.text) == 0 or says("pedido|servico", turn.text)):
        return turn.hand_off(HandoffReason.UNCERTAINTY, "Esse ajuste fica com a equipe.")
    if choosing and not (is_yes(turn.text) or says("nenhum|nada", turn.text)):
        return turn.unsure(_which(turn))
    if not _awaits_confirmation(turn):
        return _next(turn, {}, "")
    if says(_WRONG, turn.statements):
        return Reply(ColetaCode.CORRECTION, _which(turn))
    return turn.unsure(open_question(turn))


def _which(turn: Turn) -> str:
    menu = menus.numbered(field.label for field in turn.profile.fields)
    return "\n".join(filter(None, [ASK_WHICH, menu, "0. Outro detalhe do pedido"]))


def _confirmed(turn: Turn) -> str:
    return f"Tudo certo, pedido registrado! {turn.profile.company.text_handoff}"
