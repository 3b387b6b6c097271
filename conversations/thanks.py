"""Tells bare thanks from a message that wants something. In doubt, it wants something."""

import re
import unicodedata

from core.text import fold

LONGEST = 200
# Spelled without doubled letters, as `_words` leaves them.
_THANKS = re.compile(
    r"o?brigad(?:[oa]s?|ao|inh[oa]|isim[oa])?|obg(?:d?[oa]|d)?|brgd|vlw|valeu|grat[oa]|gratidao"
    r"|agradec(?:o|emos|id[oa])|thanks?|thx|tks|gracias"
)
_COURTESY = re.compile(
    r"ok(?:ay|ey)?|ta|bom|boa|bem|tudo|certo|certinho|sim|blz|beleza|show|top|joia|legal|otim[oa]"
    r"|perfeito|excelente|maravilha|combinado|fechado|entendi|entendido|entao|ah|muit[oa]|mui?to?"
    r"|muitisimo|mesmo|demais|viu|eu|que|you|e|a|o|de|por|pel[oa]s?|pra|para|su?as?|seus?|voces?|vcs?"
    r"|tambem|tbm?|igualmente|ajuda|atencao|atendimento|retorno|resposta|informac(?:ao|oes)"
    r"|dia|tarde|noite|semana|trabalho|tchau|ate|mais|logo|um|abracos?|abs|beijos?|bjs?|amig[oa]"
    r"|querid[oa]|pesoal|gente|deus|abencoe|ai|tenham?|fim|final|paciencia|gentileza"
    r"|esclarecimentos?|explicac(?:ao|oes)|suporte|disponibilidade"
)
_QUESTION_MARKS = frozenset("?¿？❓❔⁉")


def is_bare_thanks(text: str) -> bool:
    """Thanks with nothing but courtesy around it, or emoji alone."""
    if len(text) > LONGEST or _QUESTION_MARKS.intersection(text):
        return False
    if not (words := _words(text)):
        return any(map(_is_emoji, text))
    others = [word for word in words if not _THANKS.fullmatch(word)]
    return others != words and all(map(_COURTESY.fullmatch, others))


def _is_emoji(character: str) -> bool:
    """By block too: phones know newer emoji than Python's tables do."""
    return unicodedata.category(character) == "So" or "\U0001f900" <= character <= "\U0001faff"


def _words(text: str) -> list[str]:
    """Without repeated letters, so that “obrigadaaa” is known."""
    return re.findall(r"[^\W_]+", re.sub(r"(.)\1+", r"\1", fold(text)))
