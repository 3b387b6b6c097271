"""The request for a conversation's summary, which an operator reads."""

from collections.abc import Sequence

from agents.briefing import Facts, Line
from agents.prompts.markup import fingerprint, quote, render
from agents.prompts.messages import MAX_LINE, recent
from agents.prompts.situation import known

_TAGS = {"bot": "assistente", "operator": "atendente"}


def build_summary_messages(facts: Facts, history: Sequence[Line]) -> list[dict[str, str]]:
    lines = [
        *known(facts, registration=False),
        "Conversa:",
        *transcript(history),
        "Escreva o resumo.",
    ]
    return [
        {"role": "system", "content": render("summary")},
        {"role": "user", "content": "\n".join(lines)},
    ]


def transcript(history: Sequence[Line]) -> list[str]:
    return [
        quote(_TAGS.get(each.author, "cliente"), each.text, MAX_LINE) for each in recent(history)
    ]


def summary_version() -> str:
    return fingerprint(render("summary"))
