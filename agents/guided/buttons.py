"""The engine writes and reads menus as numbered text; the wire carries them as `options`."""

import re
from dataclasses import replace

from agents.briefing import CONFIRMATION_OPTIONS, Briefing, Line
from agents.guided import menus
from agents.guided.turn import Reply, without_notes
from agents.guided.understanding.language import plain

MOST = 10  # the rows of a WhatsApp list
_CLOSING_MENU = re.compile(r"(?:\n[0-9]+\. .+)+\Z")
_MEANING = dict(zip(CONFIRMATION_OPTIONS, ("Sim", "Corrigir"), strict=True))


def as_typed(briefing: Briefing) -> Briefing:
    """With options written out, and a choice under the summary as the word that it means."""
    text = briefing.text
    said = without_notes(text).strip()
    if briefing.history and _is_summary(briefing.history[-1]):
        text = _MEANING.get(menus.pick(said, CONFIRMATION_OPTIONS) or "", text)
    if plain(said) == plain(CONFIRMATION_OPTIONS[0]) and any(map(_is_summary, briefing.history)):
        text = _MEANING[CONFIRMATION_OPTIONS[0]]
    history = (
        line if _is_summary(line) else replace(line, text=line.with_options, options=())
        for line in briefing.history
    )
    return replace(briefing, text=text, history=tuple(history))


def with_options(reply: Reply) -> Reply:
    """A menu with an item 0, or one that goes on from an earlier page, stays text."""
    if not (closing := _CLOSING_MENU.search(reply.text)):
        return reply
    labels = list(dict.fromkeys(menus.options(closing[0]).values()))
    if not 1 < len(labels) <= MOST or closing[0] != f"\n{menus.numbered(labels)}":
        return reply
    return replace(reply, text=reply.text[: closing.start()]).adding(options=labels)


def _is_summary(line: Line) -> bool:
    return tuple(line.options) == CONFIRMATION_OPTIONS
