"""Reads a score from 1 to 5 as people type it. In doubt, it is no score. Pure."""

import re

from conversations.courtesies.thanks import is_bare_thanks
from core.text import fold

OPTIONS = ("1 - Péssimo", "2 - Ruim", "3 - Regular", "4 - Bom", "5 - Ótimo")
LONGEST = 120
_SPELLED = {"um": 1, "uma": 1, "dois": 2, "duas": 2, "tres": 3, "quatro": 4, "cinco": 5}
_SCORE = re.compile(
    r"(?:(?:eu )?(?:dou|daria) )?(?:(?:a |minha )?nota(?: e)?\W*)?"
    # "Um" is also an article, so it counts only alone or before "estrela".
    r"\b(?P<score>0?[1-5]|dois|duas|tres|quatro|cinco|uma?(?=\W*$| estrela))\b"
    r"(?: ?(?:/|de) ?5\b)?(?: estrelas?\b)?"
)
_VERDICT = re.compile(
    r"\b(?:muito|pessimo|horrivel|ruim|regular|razoavel|bo[ma]|otim[oa]|excelente|perfeito|top"
    r"|show|atendimento|parabens|com certeza)\b"
)
_STARS = re.compile("[⭐🌟★]")
_INVISIBLE = re.compile("[\ufe0f\u20e3]")  # what makes a digit a keycap


def read(text: str) -> int | None:
    if len(text) > LONGEST or set(text) & set("?%$"):
        return None
    text = fold(_INVISIBLE.sub("", text))
    rest, stars = _STARS.subn("", text)
    if not rest.strip():
        return stars if 2 <= stars <= 5 else None  # one star may well be praise
    if not (match := _SCORE.search(text)):
        return None
    around = _VERDICT.sub("", f"{text[: match.start()]} {text[match.end() :]}")
    if text.startswith("-") or (re.search(r"[^\W_]", around) and not is_bare_thanks(around)):
        return None
    return _SPELLED.get(match["score"]) or int(match["score"])
