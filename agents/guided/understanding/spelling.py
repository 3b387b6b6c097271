"""Putting right the words with which people ask for a person."""

import re

from rapidfuzz.distance import OSA

from agents.guided.understanding.language import words

_SHORTHAND = {
    "c": "com", "cm": "com", "cum": "com", "p": "para", "flr": "falar", "fla": "falar",
    "qro": "quero", "qr": "quero", "algm": "alguem", "n": "nao",
}  # fmt: skip
_WORDS = words(
    "atendente atendimento humano pessoa alguem operador operadora vendedor vendedora gerente"
    " especialista equipe falar conversar quero preciso"
)
# Real words, one letter away.
_NOT_TYPOS = words("algum pessoal pessoas equipo vencedor operado precisa conversa falam")


def respelt(text: str) -> str:
    """Takes and gives folded words. What they then mean is for the caller's patterns to say."""
    return " ".join(_SHORTHAND.get(word) or _meant(word) for word in text.split())


def _sound(word: str) -> str:
    """No silent h, one spelling of k, and no letter twice."""
    return re.sub(r"(.)\1+", r"\1", re.sub("qu?", "k", word.removeprefix("h") or word))


_BY_SOUND = {_sound(word): word for word in _WORDS}


def _meant(word: str) -> str:
    if word in _WORDS or word in _NOT_TYPOS:
        return word
    heard = _sound(word)
    # Only "atend…" is long enough for two typos; its start keeps "ascendente" out.
    allowed = 0 if len(word) < 5 else 2 if heard.startswith("at") else 1
    for sound, known in _BY_SOUND.items():
        if sound[0] == heard[0] and OSA.distance(sound, heard) <= allowed:
            return known
    return word
