"""Each figure of a reply with the words that belong to it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from agents.prices.figures import Figure
from agents.prices.names import Names
from agents.prices.numerals import fold_in_place
from agents.prices.quantities import blanked

SENTENCE_END = re.compile(r"[.!?]+(?=[\s*]|$)|\n")
CLAUSE_END = re.compile(
    r"(?<!\d),|,(?!\d)|[;+|]"
    r"| (?:e|ou|mas|mais(?! (?:car|barat|em conta|vendid|pedid))|porem|enquanto|porque) |\)"
)


@dataclass(frozen=True)
class Claim:
    """Folded text, with every figure blanked."""

    figure: Figure
    earlier: str  # the reply's sentences since the last figure's
    lead: str  # in its sentence, the words since the last figure's own
    tail: str  # the rest of its clause
    sentence: str
    place: int  # among the figures of its sentence
    of: int

    @property
    def head(self) -> str:
        """Its clause up to it, or the one before if a comma stands for the verb: "a fita, R$ 9"."""
        clauses = [part for part in CLAUSE_END.split(self.lead) if re.search(r"\w", part)]
        return clauses[-1] if clauses else ""

    @property
    def clause(self) -> str:
        return f"{self.head}¤{self.tail}"


def claims_in(text: str, figures: Sequence[Figure], names: Names) -> Iterator[Claim]:
    words = re.sub(r"[*_~`]", " ", names.joined(blanked(fold_in_place(text), figures)))
    read_to = 0
    for start, end in sentences(words):
        inside = [figure for figure in figures if start <= figure.start < end]
        position, earlier = start, words[read_to:start]
        for place, figure in enumerate(inside):
            last = place == len(inside) - 1
            gap = words[figure.end : end if last else inside[place + 1].start]
            cut = CLAUSE_END.search(gap)
            tail = gap[: cut.start()] if cut else gap if last else _rate(gap)
            lead = words[position : figure.start]
            texts = (_tidy(part) for part in (earlier, lead, tail, words[start:end]))
            yield Claim(
                figure, next(texts), next(texts), next(texts), next(texts), place, len(inside)
            )
            position = read_to = figure.end + len(tail)
            earlier = ""


def sentences(text: str) -> Iterator[tuple[int, int]]:
    start = 0
    for end in SENTENCE_END.finditer(text):
        yield start, end.end()
        start = end.end()
    yield start, len(text)


def _rate(gap: str) -> str:
    """With no pause between two figures, only a unit or "de frete" belongs to the first."""
    found = re.match(r" *(?:/\w+|cada\b|(?:[oa]|por|de|d[oa]|no) \w+)", gap)
    return found[0] if found else ""


def _tidy(text: str) -> str:
    return re.sub(r"¤+", "¤", re.sub(r" +", " ", text))
