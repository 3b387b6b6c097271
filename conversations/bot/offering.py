"""The options that a reply offers, to be pressed or answered by number. Pure."""

from collections.abc import Mapping
from typing import Any

from agents.parser import UnusableOutput
from agents.prices.quotes import PLACEHOLDER
from conversations.bot.gathering import phrase
from core.payloads import list_at

MAX_OPTIONS = 30
MAX_OPTION = 300


def options_in(fields: Mapping[str, Any]) -> tuple[str, ...]:
    """Raises UnusableOutput rather than cut a list that the text may refer to."""
    given = (" ".join(phrase(option).split()) for option in list_at(fields, "options"))
    options = tuple(dict.fromkeys(filter(None, given)))
    if len(options) > MAX_OPTIONS or any(
        len(option) > MAX_OPTION or PLACEHOLDER in option for option in options
    ):
        raise UnusableOutput(f'Em "options", dê até 10 textos curtos, sem {PLACEHOLDER}.')
    return options
