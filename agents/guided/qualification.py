"""Qualificação: what is still unknown of each item, then the adjustments that are a choice."""

from typing import Any

from agents.codes import QualificacaoCode
from agents.guided.asides import is_postponing
from agents.guided.ordering import adjustments, order
from agents.guided.turn import Reply, Turn, paragraphs
from agents.guided.understanding.language import is_filler
from core.reasons import HandoffReason


def open_question(turn: Turn) -> str:
    entries = order.stored(turn) or order.opened(turn)[0]
    group = _asked_group(turn) or _next_group(turn, entries, list(turn.briefing.facts.adjustments))
    return order.open_question(entries) or (
        adjustments.question(group) if group else "Podemos continuar?"
    )


def reply(turn: Turn) -> Reply:
    facts = turn.briefing.facts
    arriving = turn.briefing.just_arrived or not facts.service
    entries, problem = order.opened(turn) if arriving else order.updated(turn)
    if not entries:  # they left the catalog meanwhile
        return turn.hand_off(HandoffReason.UNCERTAINTY)
    chosen, answered = list(facts.adjustments), None
    if arriving:
        chosen = [*adjustments.always(turn.profile), *_volunteered(turn)]
    changed = arriving or entries != order.stored(turn)
    if (group := _asked_group(turn)) and not (changed or problem):
        if (picked := adjustments.picked(group, turn.statements)) is None:
            return _again(turn, adjustments.question(group))
        chosen, answered, changed = [*chosen, *picked], group, True
    data = _data(turn, entries, chosen)
    group = _next_group(turn, entries, chosen, answered)
    if not (question := order.open_question(entries) or (group and adjustments.question(group))):
        return Reply(QualificacaoCode.SERVICE_IDENTIFIED, "Anotado!", data)
    if not changed and (not problem or turn.streak(problem) >= 2):
        return _again(turn, question)
    names = " e ".join(f"*{entry.service.name}*" for entry in entries)
    lead = [
        f"Vamos ao seu pedido de {names}." if arriving else "" if problem else "Anotado.",
        problem,
    ]
    text = paragraphs(turn.answer, " ".join(filter(None, [*lead, question])))
    return Reply(QualificacaoCode.QUALIFYING, text, data)


def _again(turn: Turn, question: str) -> Reply:
    if turn.answer or is_filler(turn.text) or is_postponing(turn.text):
        return turn.stay(turn.answer, question)
    return turn.unsure(question)


def _volunteered(turn: Turn) -> list[str]:
    return adjustments.volunteered(turn.profile, turn.all_said)


def _asked_group(turn: Turn) -> adjustments.Group | None:
    groups = adjustments.groups(turn.profile)
    return next((group for group in groups if adjustments.question(group) in turn.asked), None)


def _next_group(
    turn: Turn,
    entries: list[order.Entry],
    chosen: list[str],
    after: adjustments.Group | None = None,
) -> adjustments.Group | None:
    return adjustments.next_group(turn.profile, chosen, after) if order.is_priced(entries) else None


def _data(turn: Turn, entries: list[order.Entry], chosen: list[str]) -> dict[str, Any]:
    first, facts = entries[0], turn.briefing.facts
    data: dict[str, Any] = (
        {"adjustments": list(dict.fromkeys(chosen))} if turn.profile.adjustments else {}
    )
    if len(entries) > 1 or first.quantity or facts.quote or len(facts.items) > 1:
        return {"items": order.as_items(entries), **data}
    return {"servico": first.service.code, "qualification_data": first.data, **data}
