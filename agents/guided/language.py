"""Everyday Portuguese: yes, no, pleasantries, questions and numbers."""

import re

from core.text import fold

_GREETING = (
    r"oi+e?|ola+|opa|alo|e ai|bom dia|boa tarde|boa noite|(?:tudo|td) (?:bem|bom)|como vai|pessoal"
)
_THANKS = r"(?:muito )?(?:obrigad[oa]|brigad[oa]|obg)|valeu|vlw|grat[oa]|tchau|ate (?:mais|logo)"
_POLITE = rf"{_GREETING}|{_THANKS}|por favor|por gentileza|pf|pfv"
_YES = (
    r"si+m+|ss?|isso(?: mesmo| ai)?|ok(?:ay)?|claro|cert(?:o|os|inho)|corretos?|exato|exatamente"
    r"|confirm(?:o|a|ar|ado)|confere|perfeito|beleza|blz|positivo|quero|pode(?: ser)?|vamos|bora"
    r"|otimo|fechado|com certeza|aham|uhum|tudo (?:bem|bom)|ta bom|de acordo"
)
_AROUND_YES = r"e|esta|estao|ta|tudo|td|seguir|continuar|enviar|mandar|la|eu|os|dados|trocar|mudar"
_NO = r"nao|n|negativo|errad[oa]s?|incorret[oa]s?"
_AROUND_NO = r"esta|ta|e|isso|so|era|quero|precisa|agora|ainda|certo|correto|tem|algo|continuar"
_ASKING = re.compile(
    r"^(?:(?:e|mas) )?(?:qual|quais|quant[oa]s?|como|onde|quando|por ?que|pq|pra que|para que"
    r"|o que|que horas|voces|vcs)\b|\b(?:queria|quero|gostaria de|preciso) saber\b|\bquanto custa"
)
_ONE_TO_TWENTY = (
    "um dois tres quatro cinco seis sete oito nove dez onze doze treze quatorze quinze"
    " dezesseis dezessete dezoito dezenove vinte"
)
NUMBERS = {word: n for n, word in enumerate(_ONE_TO_TWENTY.split(), 1)} | {
    "zero": 0, "uma": 1, "duas": 2, "trinta": 30, "quarenta": 40, "cinquenta": 50, "cem": 100,
}  # fmt: skip


def words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", fold(text))


def plain(text: str) -> str:
    """Folded words only, which is what every pattern of the engine is written against."""
    return " ".join(words(text))


def says(pattern: str, text: str) -> bool:
    return re.search(rf"\b(?:{pattern})\b", plain(text)) is not None


def _without(pattern: str, text: str) -> str:
    return " ".join(re.sub(rf"\b(?:{pattern})\b", " ", plain(text)).split())


def is_pleasantry(text: str) -> bool:
    return not _without(_POLITE, text)


def is_thanks(text: str) -> bool:
    return is_pleasantry(text) and says(_THANKS, text)


def is_yes(text: str) -> bool:
    """Agreement and nothing else, so that "sim, mas…" never confirms."""
    text = re.sub("[👍👌✅]", " sim ", text)
    rest = _without(f"{_YES}|{_POLITE}|{_AROUND_YES}", text)
    return says(_YES, text) and not rest and "?" not in text


def is_no(text: str) -> bool:
    return says(_NO, text) and not _without(f"{_NO}|{_POLITE}|{_AROUND_NO}", text)


def is_filler(text: str) -> bool:
    """Nothing that could be the answer to an open question."""
    waiting = r"(?:so )?um (?:momento|minuto|instante)|pera(?: ai|i)?|entendi|hu?m+|k{2,}|vou ver"
    return is_yes(text) or not _without(f"{_POLITE}|{waiting}", text)


def is_question(text: str) -> bool:
    rest = _without(_POLITE, text)
    return bool(rest) and (bool(re.search(r"\?(?!\w)", text)) or bool(_ASKING.search(rest)))


def split_questions(text: str) -> tuple[str, str]:
    """What the customer asks, and what they state, one message per line."""
    asked, stated = [], []
    for line in filter(str.strip, text.splitlines()):
        parts = [line]
        if is_question(line):
            parts = re.split(r"(?<=[?!])\s+|(?<=\w{3}\.)\s+|,\s+(?=mas |e qua|qua|voc)", line)
        asked += [part for part in parts if is_question(part)]
        stated += [part.strip() for part in parts if not is_question(part)]
    return "\n".join(asked), "\n".join(stated)


def number(word: str) -> int | None:
    return int(word) if re.fullmatch(r"[0-9]{1,6}", word) else NUMBERS.get(word)
