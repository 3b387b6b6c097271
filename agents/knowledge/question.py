"""What was asked, as the stems to look for and what may stand for each."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from core.fulltext.stems import STOP_WORDS, stem, stems, words

MAX_CHARACTERS = 2_000
MAX_TERMS = 24
SHORTEST_CORRECTED = 5  # a shorter word is one letter away from too many others
IMPLIED, VAGUE = 0.7, 0.4

_WORDS = Path(__file__).parent / "words"
# Said around a question, and never what it is about.
_CHAT = """
oi oii oie ola opa alo ei hey sim ok okay blz beleza certo claro combinado perfeito otimo legal show
obrigado obrigada obrigadao obg brigado brigada grato grata agradeco valeu vlw tchau abraco abs
favor pfv pfvr gentileza licenca desculpa desculpe entendi entendido confirmo ta to tou ne ah eh hum
uhum aham vc vcs ce q oq oque pq pk qdo qnd qndo qto qnt qnto qtos qtas qual quanto quanta quantos
quantas aonde cade tb tbm td tds mt mto msm cmg ctz nd n s p c d kd quero queria gostaria saber sabe
duvida pergunta posso pode podem poderia podemos consigo gente moco moca amigo amiga senhor senhora
tudo bem nada ate
"""
_CHAT_WORDS = frozenset(_CHAT.split())
_GREETING = re.compile(
    r"\b(bom dia|boa tarde|boa noite|tudo (bom|certo|joia)|ta bom|ate (logo|breve|amanha)"
    r"|isso mesmo|com certeza|k{2,}|(rs)+|(ha){2,})\b"
)
# They may be the point, but mostly only hold the sentence together.
_VAGUE = """
fazer faz faco feito fica ficar dar deve dever preciso precisa serve tipo coisa jeito forma acontece
funciona existe usar significa dizer quer falar explica vez caso cada todo toda outro mesmo sobre
ainda exatamente sem entre desde depois antes pessoa pessoal
"""
_VAGUE_STEMS = frozenset(stems(_VAGUE))


@dataclass(frozen=True)
class Term:
    word: str
    stem: str
    weight: float
    synonyms: tuple[str, ...]

    @property
    def may_be_misspelt(self) -> bool:
        return len(self.word) >= SHORTEST_CORRECTED and self.word.isalpha() and not self.synonyms


def terms_of(text: str) -> list[Term]:
    """In the order said. Small talk has none."""
    said = _GREETING.sub(" ", " ".join(words(text[-MAX_CHARACTERS:])))
    weights = {
        word: VAGUE if stem(word) in _VAGUE_STEMS else 1.0
        for word in said.split()
        if word not in STOP_WORDS and word not in _CHAT_WORDS
    }
    for spelling, meaning in _spellings().items():
        if f" {spelling} " in f" {said} ":
            weights |= {word: IMPLIED for word in meaning if word not in weights}
    if all(word.isdigit() and len(word) < 3 for word in weights):  # a menu's option
        return []
    terms = {
        stem(word): Term(word, stem(word), weight, _synonyms().get(stem(word), ()))
        for word, weight in weights.items()
    }
    # A long message comes to its question at the end.
    return list(terms.values())[-MAX_TERMS:]


@cache
def _synonyms() -> dict[str, tuple[str, ...]]:
    others: dict[str, set[str]] = defaultdict(set)
    for line in _lines("synonyms.txt"):
        group = set(stems(line))
        for one in group:
            others[one] |= group - {one}
    return {one: tuple(sorted(group)) for one, group in others.items()}


@cache
def _spellings() -> dict[str, list[str]]:
    pairs = (line.split("=") for line in _lines("spellings.txt"))
    return {" ".join(words(typed)): words(meant) for typed, meant in pairs}


def _lines(name: str) -> list[str]:
    lines = (_WORDS / name).read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]
