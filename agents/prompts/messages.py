"""One request's messages: the stable prefix, the history, and last what changes every turn."""

from collections.abc import Sequence

from agents.briefing import Briefing, Line
from agents.prompts.markup import inert, quote, render, to_json
from agents.prompts.situation import describe_situation
from agents.prompts.stable import system_prompt

MAX_HISTORY_LINES = 30
MAX_HISTORY_CHARACTERS = 12_000
MIN_HISTORY_CHARACTERS = 2_500
ORDINARY_REQUEST = 22_500  # characters, before the history's tags and any escaping
MAX_LINE = 2_000
MAX_TEXT = 6_000
CARRY_ON = 1  # what s=1 means to every agent; it stands in for lines that code wrote


def build_messages(briefing: Briefing) -> list[dict[str, str]]:
    system = system_prompt(briefing.profile, briefing.agent, briefing.number_instructions)
    request = render(
        "turn",
        situation=describe_situation(briefing),
        message=quote("cliente", briefing.text, MAX_TEXT),
    )
    room = MAX_HISTORY_CHARACTERS
    if briefing.passages or briefing.profile.large_catalog:  # the oldest lines make way for them
        room = max(MIN_HISTORY_CHARACTERS, min(room, ORDINARY_REQUEST - len(system) - len(request)))
    turns = [_turn(line) for line in recent(briefing.history, room)]
    if turns and turns[0][0] == "assistant":
        turns.insert(0, ("user", "<sistema>O início da conversa foi omitido.</sistema>"))
    turns.append(("user", request))
    if repair := briefing.repair:
        turns.append(("assistant", inert(repair.output, MAX_LINE).strip() or "(resposta vazia)"))
        turns.append(("user", render("repair", problem=inert(repair.problem, MAX_LINE))))

    # Chat templates of compatible servers demand one system message and alternating roles.
    messages = [{"role": "system", "content": system}]
    for role, content in turns:
        if role != messages[-1]["role"]:
            messages.append({"role": role, "content": content})
        else:  # a second action object in one reply would teach the wrong format
            addition = content.partition("\n")[2] if role == "assistant" else content
            messages[-1]["content"] += f"\n{addition}"
    return messages


def recent(history: Sequence[Line], room: int = MAX_HISTORY_CHARACTERS) -> list[Line]:
    """The newest lines that fit, oldest first."""
    lines: list[Line] = []
    for line in reversed(history[-MAX_HISTORY_LINES:]):
        room -= min(len(line.text), MAX_LINE)
        if room < 0:
            break
        if line.text.strip():
            lines.append(line)
    return lines[::-1]


def _turn(line: Line) -> tuple[str, str]:
    if line.author == "bot":  # made inert too, since a reply may quote the customer
        action: dict[str, object] = {"s": line.code or CARRY_ON}
        if line.options:
            action["options"] = [inert(option, MAX_LINE) for option in line.options]
        return "assistant", f"{to_json(action)}\n{inert(line.text, MAX_LINE)}"
    return "user", quote(
        "atendente" if line.author == "operator" else "cliente", line.text, MAX_LINE
    )
