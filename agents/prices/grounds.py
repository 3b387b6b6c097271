"""What a reply's figures may rest on."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property, lru_cache
from typing import NamedTuple

from agents.prices.claims import sentences
from agents.prices.figures import REAIS, figures_in
from agents.prices.names import Names, topic
from agents.prices.numerals import DIGITS, fold_in_place, value_of
from agents.prices.quantities import quantities_in
from agents.prices.quotes import Quote
from agents.profile import Adjustment, Service

FREE = re.compile(
    r"\b(?:gratis|gratuit\w+|de graca|sem custo|cortesia|de brinde|por (?:nossa|minha) conta"
    r"|por conta da casa|isent\w+|nao (?:te |lhe )?(?:cobr\w+|vou cobrar|paga)"
    r"|zer(?:o|amos|ar) [oa])\b"
)
# A lookup's field, whose amount has no currency: `valor_total: 385.5`.
_MONEY_FIELD = re.compile(
    r'(?:(?:valor|total|preco|saldo|frete|desconto|taxa|pago|price|amount)[\w.]*"?: *"?'
    r'|": "?(?=\d+\.\d\d?\b(?!\.)))'
    rf"({DIGITS})"
)


class Note(NamedTuple):
    """A figure in one of the company's texts. Something given free is an amount of zero."""

    value: Decimal
    kind: str
    sentence: str
    about: frozenset[str]  # the words of its sentence, and of the one before and the first line


@dataclass(frozen=True)
class Grounds:
    services: Sequence[Service] = ()
    adjustments: Sequence[Adjustment] = ()
    # The conversation's items, by code, with their quantities.
    items: Mapping[str, Sequence[Decimal]] = field(default_factory=dict)
    quote: Quote | None = None
    standing_texts: Sequence[str] = ()  # what the company tells everyone
    fetched_texts: Sequence[str] = ()  # for this conversation: passages, lookups, an operator
    question: str = ""  # what the reply answers
    stated: Sequence[str] = ()  # the customer's earlier words: quantities, and never a price
    earlier: Sequence[str] = ()  # the conversation's lines, oldest first

    @cached_property
    def names(self) -> Names:
        return Names(self.services)

    @cached_property
    def quantities(self) -> set[Decimal]:
        return set().union(*map(quantities_in, [self.question, *self.stated]))


@lru_cache(maxsize=512)
def notes_in(text: str) -> tuple[Note, ...]:
    return tuple(_notes(text))


def _notes(text: str) -> Iterator[Note]:
    title, before = text.partition("\n")[0] if "\n" in text else "", ""
    for start, end in sentences(text):
        sentence = text[start:end]
        folded = fold_in_place(sentence)
        found = {(figure.value, figure.kind) for figure in figures_in(sentence, "desconto")}
        found |= {(value_of(amount), REAIS) for amount in _MONEY_FIELD.findall(folded)}
        if FREE.search(folded):
            found.add((Decimal(0), REAIS))
        for value, kind in found:
            yield Note(value, kind, sentence, topic(f"{title[:100]} {before} {sentence}"))
        before = sentence if sentence.strip() and not found else ""
