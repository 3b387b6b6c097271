"""Text as WhatsApp wants it. Pure."""

import unicodedata
from collections.abc import Sequence

MAX_LENGTH = 4096
MAX_CAPTION_LENGTH = 1024
_JOINER = "\u200d"
_BREAKS = ("\n\n", "\n", ". ", "! ", "? ", " ")


def numbered(text: str, options: Sequence[str]) -> str:
    """The text with its options, as it goes where there are no buttons."""
    lines = "\n".join(f"{place}. {option}" for place, option in enumerate(options, 1))
    return "\n\n".join(filter(None, [text, lines]))


def split(text: str, limit: int = MAX_LENGTH) -> list[str]:
    """Parts that fit, cut at the most natural whitespace near the limit. Nothing is added."""
    parts, rest = [], text.strip()
    while len(rest) > limit:
        cut = _best_cut(rest[: limit + 1], limit)
        parts.append(rest[:cut].rstrip())
        rest = rest[cut:].lstrip()
    return [*parts, rest]


def _best_cut(head: str, limit: int) -> int:
    for mark in _BREAKS:
        if (at := head.rfind(mark)) >= limit // 2:
            return at + len(mark.rstrip())
    spaces = (at for at in range(limit, 0, -1) if head[at].isspace())
    return next(spaces, 0) or _between_symbols(head, limit)


def _between_symbols(head: str, limit: int) -> int:
    """The last place that is inside no emoji sequence, and parts no letter from its accent."""
    at = limit
    while at and (_extends(head[at]) or head[at - 1] == _JOINER):
        at -= 1
    start = at
    while start and _is_flag_half(head[at]) and _is_flag_half(head[start - 1]):
        start -= 1
    return at - (at - start) % 2 or limit


def _extends(character: str) -> bool:
    return (
        character == _JOINER
        or unicodedata.category(character).startswith("M")  # accents, variation selectors, keycaps
        or "\U0001f3fb" <= character <= "\U0001f3ff"  # skin tones
        or "\U000e0020" <= character <= "\U000e007f"  # the tags of a region's flag
    )


def _is_flag_half(character: str) -> bool:
    return "\U0001f1e6" <= character <= "\U0001f1ff"
