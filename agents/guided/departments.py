"""Which department a customer wants: the one that they name, or their pick from a menu."""

from dataclasses import replace

from agents.codes import UNKNOWN_SEGMENT, Agent, TriagemCode
from agents.guided import menus
from agents.guided.escalation import escalate
from agents.guided.turn import Reply, Turn, without_notes
from agents.guided.understanding.language import is_pleasantry, plain, says, without
from agents.guided.understanding.matching import services_named
from agents.profile import Department
from core.reasons import HandoffReason

ASK = "Com qual setor você quer falar?"
_REACHING = r"(?:falar|conversar|fala|cham\w+|pass\w+|transf\w+) (?:com|para|pra|pro|o|a)"
_FILLING = r"(?:(?:o|a|os|as|setor|departamento|pessoal|equipe|alguem|de|do|da) ){0,4}"
# Someone who complains, or cannot write, is not sent through a menu.
_MAY_ASK = (HandoffReason.CUSTOMER_REQUEST, HandoffReason.AFTER_SALES, HandoffReason.CANCELLATION)


def wanted(turn: Turn) -> Reply | None:
    """The menu is shown once: whatever answers it reaches a person."""
    if ASK in turn.asked:
        label = menus.pick(turn.text, list(menus.options(turn.asked).values()))
        return _to(turn.profile.department(label) or _named(turn), _put_off(turn))
    if (department := _named(turn)) and _asks_for(turn, department):
        request = turn.hand_off(HandoffReason.CUSTOMER_REQUEST, "Certo.")
        return _to(department, escalate(turn) or request)
    return None


def routed(turn: Turn, handoff: Reply) -> Reply:
    """A conversation that already has a department, such as its number's, needs no menu."""
    departments = turn.profile.departments
    named, is_placed = _named(turn), turn.briefing.department_id is not None
    if named or is_placed or len(departments) < 2 or handoff.data["handoff_reason"] not in _MAY_ASK:
        return _to(named, handoff)
    menu = f"{ASK}\n{menus.numbered(department.name for department in departments)}"
    if not (intent := handoff.data.get("intent")):
        return turn.stay(menu)
    # With the intent stored, someone who goes silent now is handed off, not closed.
    data = {"intent": intent, "segment": UNKNOWN_SEGMENT}
    return Reply(TriagemCode.SEGMENT_INTENT_OK, menu, data)


def _to(department: Department | None, handoff: Reply) -> Reply:
    return handoff.adding(department=department.code) if department else handoff


def _put_off(turn: Turn) -> Reply:
    """The handoff that the menu stood in for."""
    said = [line.text for line in turn.briefing.history if line.author == "customer"]
    before = replace(turn, text="\n".join([*map(without_notes, said[-1:]), turn.text]))
    return escalate(before) or turn.hand_off(HandoffReason.CUSTOMER_REQUEST, "Certo.")


def _spellings(department: Department) -> str:
    return "|".join(filter(None, [plain(department.name), plain(department.code)])) or "(?!)"


def _named(turn: Turn) -> Department | None:
    found = [d for d in turn.profile.departments if says(_spellings(d), turn.text)]
    return found[0] if len(found) == 1 else None


def _asks_for(turn: Turn, department: Department) -> bool:
    name = f"{_FILLING}(?:{_spellings(department)})"
    if says(f"{_REACHING} {name}", turn.text):
        return not says("nao", turn.text)
    is_bare = is_pleasantry(without(name, turn.text)) and not services_named(
        turn.profile, turn.text
    )
    return is_bare and turn.briefing.agent == Agent.TRIAGEM
