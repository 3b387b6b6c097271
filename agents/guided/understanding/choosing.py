"""Which service the customer wants. Until it is stored, it is read from the conversation."""

import re

from agents.briefing import Line
from agents.codes import Agent
from agents.guided import menus
from agents.guided.turn import Turn
from agents.guided.understanding.language import is_no, is_yes, plain, says, split_questions, words
from agents.guided.understanding.matching import service_names, services_named
from agents.guided.understanding.quantities import mentions, stated_quantity
from agents.profile import Profile, Service

CHANGE = r"na verdade|prefiro|trocar|mudar|mudei de ideia|em vez|ao inves|pensando bem"
QUOTED = "O seu pedido fica assim:"  # a reply that has it stores the items
_WISH = r"quero|queria|preciso|gostaria|tambem|fazem"


def offer(profile: Profile, service: Service) -> str:
    return f"Quer fazer um pedido de *{menus.label(profile, service)}*?"


def offered(profile: Profile, bot_line: str) -> Service | None:
    if not bot_line.endswith("*?"):
        return None
    return next((s for s in profile.services if bot_line.endswith(offer(profile, s))), None)


def is_choosing(turn: Turn) -> bool:
    """Items stored so far were only quoted, and the customer may still pick others."""
    briefing = turn.briefing
    arriving = briefing.agent == Agent.QUALIFICACAO and briefing.just_arrived
    return briefing.agent == Agent.TRIAGEM or arriving


def chosen_now(turn: Turn) -> Service | None:
    return _chosen(turn.profile, turn.bot_lines, turn.text)


def current_service(turn: Turn) -> Service | None:
    """The session's service, or else the latest one chosen and not turned down."""
    service = stored = turn.profile.service(turn.briefing.facts.service)
    if service and not is_choosing(turn):
        return service
    bot_lines: list[str] = []
    for line in (*turn.briefing.history, Line("customer", turn.text)):
        if line.author == "bot":
            bot_lines.insert(0, line.text)
            quoted = stored if QUOTED in line.text else None
            service = offered(turn.profile, line.text) or quoted or service
        elif bot_lines and offered(turn.profile, bot_lines[0]) and is_no(line.text):
            service = None
        else:
            service = _chosen(turn.profile, bot_lines, line.text) or service
    return service


def wants_another_service(turn: Turn, *, describing: bool) -> bool:
    """An answer may mention a service in passing; a change of subject has to sound like one."""
    found = services_named(turn.profile, turn.text)
    current = turn.profile.service(turn.briefing.facts.service)
    if not current or not found or current in found:
        return False
    if says(CHANGE, turn.text):
        return True
    if describing or turn.answer:
        return False
    text = plain(turn.text)
    if any(text == plain(c) for parameter in current.parameters for c in parameter.choices):
        return False
    return says(_WISH, text) or any(words(text) == words(n) for n in service_names(found[0]))


def _chosen(profile: Profile, bot_lines: list[str], text: str) -> Service | None:
    """`bot_lines` is newest first. A number refers to the latest menu."""
    stated = split_questions(text)[1]
    found = services_named(profile, text)
    accepts = is_yes(re.split(r"[,.!\n]", stated)[0]) and not found
    if accepts and bot_lines and (service := offered(profile, bot_lines[0])):
        return service
    menu = next((line for line in bot_lines if menus.options(line)), "")
    if menus.NONE_OF_THESE in menu and (service := menus.picked_service(profile, menu, text)):
        return service
    if len(found) > 1:  # an order of several, unless the customer only asks about them
        items = mentions(profile, text)
        counted = any(stated_quantity(*item) for item in items.items())
        return next(iter(items), None) if counted or mentions(profile, stated) else None
    return next(iter(found), None)
