"""Whether anything supports one figure of a reply."""

import re
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from agents.prices.claims import Claim
from agents.prices.figures import PERCENT, REAIS, figures_in
from agents.prices.grounds import Grounds, Note, notes_in
from agents.prices.item_prices import is_multiple, is_price_of, own_quantities
from agents.prices.names import stems, topic
from agents.prices.numerals import fold_in_place
from agents.prices.quotes import Quote
from agents.prices.subjects import Subject, Told
from agents.profile import Adjustment

_INSTALMENT = re.compile(r"(?:(?:[2-9]|\d\d) ?x|vezes|parcelas)(?: sem juros| iguais)? de $")
_DISCOUNT = re.compile(
    r"\b(?:(?<!com )(?<!com o )desconto de|tir\w+|abat\w+) ¤|¤ (?:de desconto|off)"
)
_TOTAL = re.compile(r"\b(?:total\w*|tudo|soma\w*|junt[oa]s|pedido|orcamento|ao todo)\b")
_PART = re.compile(r"\b(?:sem|antes|subtotal|fora|cada|itens|produtos)\b")
_INCLUDED = re.compile(
    r"\b(?:com|sem|mais|incluindo|somando|contando|fora)(?: [oa])?(?: taxa de)? \w+"
)
_THRESHOLD = re.compile(
    r"\b(?:acima|a partir|mais|passa\w*|passou|abaixo|ate|cima|desde"
    r"|diante|superior|ating\w+|cheg\w+)"
)
_ANOTHER_FEE = re.compile(r"\b(?:taxa de [a-z]|multa|sinal|caucao|[oa] \w+ custa)")
_AN_ORDER = re.compile(r"\b(?:pedido|compra|saldo|pag\w+|fatura|boleto|falta\w*)\b")


def adjustment_words(adjustment: Adjustment) -> frozenset[str]:
    return topic(f"{adjustment.code} {adjustment.label}")


@dataclass(frozen=True)
class Case:
    """One figure, with what it is about and what is known."""

    claim: Claim
    subject: Subject
    grounds: Grounds
    shown: set[Decimal]  # all of the reply's amounts

    def is_supported(self) -> bool:
        figure = self.claim.figure
        if self._is_in_a_text() or (figure.bare and (self._is_a_quantity() or self._is_a_label())):
            return True
        if figure.kind == PERCENT:
            return self._is_a_percentage() or self._is_an_items_price()
        if _INSTALMENT.search(self.claim.lead):
            return self._is_an_items_price(written_only=True)
        if self._is_an_adjustment():
            return True
        if _DISCOUNT.search(self.claim.clause) or self._is_about_a_fee():
            return False
        quote = self.grounds.quote
        if quote and self._stands_for_the_total(quote):
            return figure.kind == REAIS and figure.value == quote.total
        return self._is_an_items_price() or bool(quote and self._is_in_the_quote(quote))

    @cached_property
    def _words(self) -> frozenset[str]:
        return topic(f"{self.claim.earlier} {self.claim.sentence} {self.grounds.question}")

    def _is_an_items_price(self, *, written_only: bool = False) -> bool:
        return any(
            is_price_of(service, self.claim, self.grounds, self.shown)
            for service in self.grounds.services
            if service.code in self.subject.codes
            and (not written_only or re.search(r"\d ?x|vezes|parcela", repr(service)))
        )

    def _is_a_quantity(self) -> bool:
        """As in "a partir de 5.000" or "são 24, certo?"."""
        if not re.search(r"\b(?:de|sao|serao|em|por) $", self.claim.lead):
            return False
        pricings = [service.pricing for service in self.grounds.services if service.pricing]
        known = {pricing.per for pricing in pricings}
        if self.claim.lead.endswith("por "):
            return self.claim.place > 0 and self.claim.figure.value in known
        known |= {tier.start for pricing in pricings for tier in pricing.tiers}
        if re.search(r"\b(?:sao|serao) $", self.claim.lead):
            known |= self.grounds.quantities
        return self.claim.figure.value in known

    def _is_a_label(self) -> bool:
        """The 13 of "iPhone 13", which the catalog, the customer or a text also writes so."""
        grounds, value = self.grounds, self.claim.figure.value
        word = re.search(r"([a-z]{2,}) $", self.claim.lead)
        if (
            not word
            or not stems(word[1])
            or value in {f.value for f in figures_in(grounds.question)}
        ):
            return False
        texts = [grounds.question, *grounds.fetched_texts, *(s.name for s in grounds.services)]
        label = re.compile(rf"\b{word[1]} {value}\b(?![.,]\d)")
        return any(label.search(fold_in_place(text)) for text in texts)

    def _is_in_a_text(self) -> bool:
        figure = self.claim.figure
        quantities = self.grounds.quantities | own_quantities(self.claim.sentence)
        sources = [(text, True) for text in self.grounds.fetched_texts]
        if figure.kind == PERCENT:  # a lookup's JSON may carry words planted to win a discount
            sources = [source for source in sources if not source[0].startswith("{")]
        sources += [(text, False) for text in self.grounds.standing_texts]
        return any(
            self._fits(note, text if fetched else "") and not self._is_outdone(note, text)
            for text, fetched in sources
            for note in notes_in(text)
            if note.kind == figure.kind and note.value
            if is_multiple(figure.value, note.value, () if note.kind == PERCENT else quantities)
        )

    def _is_outdone(self, note: Note, text: str) -> bool:
        """Whether the text gives another figure, left untold, for what the clause speaks of."""
        words = topic(self.claim.head)
        return not words & note.about and any(
            words & topic(other.sentence)
            for other in notes_in(text)
            if other.kind == note.kind != PERCENT and other.value and other.value not in self.shown
        )

    def _fits(self, note: Note, fetched_text: str) -> bool:
        """A text's figure does not become the price of an item that the text is not about."""
        told = self.subject.told
        of_anything = told == Told.NOWHERE and (self.subject.codes or not self.grounds.services)
        if of_anything or (fetched_text and told <= Told.CONVERSATION):
            return True
        mentions = [m for m in self.grounds.names.mentions(note.sentence) if m.sure]
        if any(mention.codes & self.subject.codes for mention in mentions):
            return True
        if mentions and told == Told.CLAUSE:
            return False
        if fetched_text and _AN_ORDER.search(f"{self.claim.sentence} {self.grounds.question}"):
            return True
        return not note.about or bool(self._words & (note.about | topic(fetched_text)))

    def _in_play(self) -> list[Adjustment]:
        """The adjustments that the figure may be of: those named closest to it."""
        for words in (topic(self.claim.clause), topic(self.claim.sentence), self._words):
            named = [a for a in self.grounds.adjustments if adjustment_words(a) & words]
            if any((a.percent is None) != (self.claim.figure.kind == PERCENT) for a in named):
                return named
        words = self._words | topic(" ".join(self.grounds.earlier[-2:]))
        unnamed_fee = self.claim.figure.kind != PERCENT and self.subject.told < Told.NEARBY
        unnamed_fee = unnamed_fee and not _ANOTHER_FEE.search(self.claim.clause)
        return [
            a
            for a in self.grounds.adjustments
            if unnamed_fee
            or not adjustment_words(a)
            or words & (adjustment_words(a) | topic(a.when))
        ]

    def _is_a_percentage(self) -> bool:
        applied = self.grounds.quote.adjustments if self.grounds.quote else ()
        percents = [a.percent for a in self._in_play()] + [a.percent for a in applied]
        return self.claim.figure.value in {abs(percent) for percent in percents if percent}

    def _is_an_adjustment(self) -> bool:
        if self.claim.figure.kind != REAIS:
            return False
        value, in_play = self.claim.figure.value, self._in_play()
        if _THRESHOLD.search(self.claim.sentence) and value in {a.free_from for a in in_play}:
            return True
        applied = self.grounds.quote.adjustments if self.grounds.quote else ()
        amounts = [a.amount for a in applied]
        if self.subject.told == Told.CLAUSE and not _DISCOUNT.search(self.claim.clause):
            words = topic(self.claim.clause)
            in_play = [a for a in in_play if adjustment_words(a) & words]
            amounts = [a.amount for a in applied if topic(a.label) & words]
        amounts += [a.amount for a in in_play]
        if _DISCOUNT.search(self.claim.clause):
            amounts = [amount for amount in amounts if amount and amount < 0]
        return value in {abs(amount) for amount in amounts if amount is not None}

    def _is_about_a_fee(self) -> bool:
        """As "a entrega fica" is, and "com a entrega fica" is not."""
        claim = self.claim
        if _TOTAL.search(claim.clause) or _THRESHOLD.search(claim.head):
            return False
        if claim.lead != claim.head and self.grounds.quote and self.grounds.names.codes(claim.lead):
            return False  # "a arte mais a entrega dá"
        opening = re.split(r" (?:d[oa]s?|para|pr[oa]) ", _INCLUDED.sub(" ", claim.head))[0]
        if self.grounds.names.codes(opening) or re.search(r"\bentregues?\b", opening):
            return False
        words = topic(opening) | topic(claim.tail if claim.tail.startswith(" de ") else "")
        fees = [a for a in self.grounds.adjustments if a.amount is not None and a.amount > 0]
        return any(adjustment_words(fee) & words for fee in fees)

    def _stands_for_the_total(self, quote: Quote) -> bool:
        """A part of the quote given as the whole, which the reply never tells."""
        if quote.total is None or quote.total in self.shown or self.subject.told == Told.CLAUSE:
            return False
        clause = self.claim.clause
        adjusted = any(topic(a.label) & topic(clause) for a in quote.adjustments if a.amount)
        other_quantity = own_quantities(self.claim.sentence) - {q.quantity for q in quote.lines}
        is_whole = adjusted or re.search(r"\b(?:total|tudo)\b", clause)
        return bool(is_whole and not _PART.search(self.claim.sentence) and not other_quantity)

    def _is_in_the_quote(self, quote: Quote) -> bool:
        if self.claim.figure.kind != REAIS:
            return False
        codes, in_clause = self.subject.codes, self.subject.told == Told.CLAUSE
        lines = [line for line in quote.lines if line.service in codes]
        amounts = {line.amount for line in lines} | {line.price for line in lines}
        if self.claim.place and not in_clause:  # in a list, an item that goes by another name
            named = self.grounds.names.codes(self.claim.sentence)
            amounts |= {line.amount for line in quote.lines if line.service not in named}
        sentence = self.grounds.names.codes(self.claim.lead + self.claim.tail)
        is_whole = (
            (lines and not in_clause)
            or len(lines) == len(quote.lines)
            or len(sentence) > 1
            or _TOTAL.search(self.claim.clause)
            or _INCLUDED.search(self.claim.clause)
            or self.subject.told < Told.NEARBY
        )
        if is_whole:
            amounts |= {quote.subtotal, quote.total}
            if quote.subtotal is not None:
                amounts |= {quote.subtotal + (a.amount or 0) for a in quote.adjustments}
        return self.claim.figure.value in amounts
