"""Text as WhatsApp wants it. Pure."""

MAX_LENGTH = 4096
_BREAKS = ("\n\n", "\n", ". ", "! ", "? ", " ")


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
    return next((at for at in range(limit, 0, -1) if head[at].isspace()), limit)
