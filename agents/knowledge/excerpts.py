"""The part of a lesser passage that bears on the question, so that more passages fit a prompt."""

import re

from agents.knowledge.ranking import Ranked

LENGTH = 350
_CUT = "[…]"
# A rule without its exception would be a wrong answer.
_QUALIFIES = re.compile(
    r"\b(exceto|exce[çc][ãa]o|salvo|porém|contudo|todavia|entretanto|no entanto|desde que|somente"
    r"|apenas|atenção|não (se aplica|vale|inclui|cobre))\b|^\W*(mas|não|isso|isto|só|obs)\b",
    re.IGNORECASE,
)


def excerpt(ranked: Ranked) -> str:
    """Its best sentence, and the neighbours that fit. A cut is marked."""
    sentences, scores = zip(*ranked.sentences, strict=True)
    start = scores.index(max(scores))
    end = start + 1
    while True:
        room = LENGTH - sum(map(len, sentences[start:end]))
        beside = [at for at in (end, start - 1) if 0 <= at < len(sentences)]
        if not (fitting := [at for at in beside if len(sentences[at]) <= room]):
            break
        chosen = max(fitting, key=scores.__getitem__)
        start, end = min(start, chosen), max(end, chosen + 1)
    while end < len(sentences) and (
        _QUALIFIES.search(sentences[end]) or sentences[end - 1].rstrip().endswith((":", "?", ";"))
    ):
        end += 1
    # An item of a list means what the line that opens the list says.
    start = next((at for at in reversed(range(start)) if sentences[at].endswith(":\n")), start)
    text = "".join(sentences[start:end]).strip()
    return " ".join(filter(None, [_CUT if start else "", text, _CUT if sentences[end:] else ""]))
