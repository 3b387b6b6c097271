"""Tells bare thanks from a message that wants something. In doubt, it wants something."""

import re
from unicodedata import normalize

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
# Any other sign, be it a question mark, an angry face or an emoji newer than this list, is doubt.
_GRATEFUL = frozenset(
    "👍🙏👏🙌👌🤝🤙👊✌💪🫶🫰🫡👋🙋😀😃😄😁😊☺🙂😉😍🥰😘😗😙😚🤗🤩😇🥳😎"
    "❤♥❣🧡💛💚💙💜🤎🤍🩷🩵💕💖💗💓💞💝💘✅✔☑💯✨⭐🌟🎉🌹🌷🌸🌺🌻🌼💐"
)
# Skin tones, genders, joiners and the marks that choose how an emoji is drawn.
_MODIFIERS = frozenset("🏻🏼🏽🏾🏿♀♂\u200d\ufe0e\ufe0f")
_PUNCTUATION = frozenset(".,!…:;=)^-*_~")


def is_bare_thanks(text: str) -> bool:
    """Thanks with nothing but courtesy around it, or grateful emoji alone."""
    signs = {sign for sign in normalize("NFC", text) if not (sign.isalnum() or sign.isspace())}
    if len(text) > LONGEST or signs - _GRATEFUL - _MODIFIERS - _PUNCTUATION:
        return False
    if not (words := _words(text)):
        return bool(signs & _GRATEFUL)
    others = [word for word in words if not _THANKS.fullmatch(word)]
    return others != words and all(map(_COURTESY.fullmatch, others))


def _words(text: str) -> list[str]:
    """Without repeated letters, so that “obrigadaaa” is known."""
    return re.findall(r"[^\W_]+", re.sub(r"(.)\1+", r"\1", fold(text)))
