"""How many of something a text speaks of."""

import re
from collections.abc import Iterable
from decimal import Decimal

from agents.prices.figures import Figure, figures_in
from agents.prices.numerals import NUMBER, fold_in_place, value_of

COLLECTIVES = {"duzia": 12, "dezena": 10, "centena": 100, "cento": 100, "milheiro": 1000, "par": 2}
_GROUPS = COLLECTIVES | {"casal": 2, "ambos": 2, "ambas": 2, "semana": 7, "quinzena": 15}
_HALF = Decimal("0.5")
_GROUP = re.compile(rf"(?:({NUMBER}|\bmei[oa]) )?\b({'|'.join(_GROUPS)})(?:s|es)?\b")
_AREA = re.compile(rf"({NUMBER}) ?(?:m|metros?)? ?(?:x|por) ?({NUMBER})")
_AND_A_HALF = re.compile(rf"(?:({NUMBER}) ?(?:[a-z]+\d? )?e )?\bmei[oa]\b")
_GRAMS = re.compile(rf"({NUMBER}) ?(?:g|gr|gramas)\b")
_NOT_A_COUNT = r"(?! ?(?:%|dias? ute|dias? util|[/:]\d))"


def quantities_in(text: str) -> set[Decimal]:
    """Every number that is not money, and what "meia dúzia" or "2 por 1,5" comes to."""
    figures = [figure for figure in figures_in(text) if not _may_count(text, figure)]
    return quantities_in_folded(blanked(fold_in_place(text), figures))


def quantities_in_folded(words: str) -> set[Decimal]:
    """For folded text whose amounts are blanked."""
    found = {value_of(n) for n in re.findall(rf"(?<![a-wyz/:])({NUMBER}){_NOT_A_COUNT}", words)}
    found |= {_count(n) * _GROUPS[group] for n, group in _GROUP.findall(words)}
    found |= {value_of(width) * value_of(height) for width, height in _AREA.findall(words)}
    found |= {value_of(whole or "0") + _HALF for whole in _AND_A_HALF.findall(words)}
    found |= {value_of(grams) / 1000 for grams in _GRAMS.findall(words)}
    return {quantity for quantity in found if 0 < quantity < 10**9}


def blanked(folded: str, figures: Iterable[Figure]) -> str:
    letters = list(folded)
    for figure in figures:
        letters[figure.start : figure.end] = "¤" * (figure.end - figure.start)
    return "".join(letters)


def _may_count(text: str, figure: Figure) -> bool:
    """A customer's "são 24" or "quanto fica 30?" counts, where "faz por 24?" haggles."""
    before = fold_in_place(text[max(figure.start - 30, 0) : figure.start])
    return figure.bare and bool(
        re.search(r"\b(?:sao|serao|quanto \w+|(?:valor|preco) \w+) $", before)
    )


def _count(written: str) -> Decimal:
    return _HALF if written.startswith("mei") else value_of(written or "1")
