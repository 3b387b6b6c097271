"""The item that each figure of a reply is about."""

import re
from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

from agents.prices.claims import CLAUSE_END, SENTENCE_END, Claim
from agents.prices.grounds import Grounds
from agents.prices.names import Mention, stems, topic
from agents.prices.numerals import NUMBER, fold_in_place

# "A arte do cartão" is about the artwork.
_COMPLEMENT = re.compile(r" (?:d[oa]s?|pr[oa]|para|com|sem|inclui|incluindo|em vez|que) ")
_OWNER_FOLLOWS = re.compile(r"[^¤]*?\b(?:d[eoa]s?|pel[oa]s?) ")
_SUBJECT = re.compile(r"^ ?[oa]s? ([a-z]+)(?: [a-z]+){0,3} (?:custa|sai|fica|é|esta)")


class Told(IntEnum):
    """Where the item was found, from the weakest place."""

    NOWHERE = 0
    CONVERSATION = 1
    NEARBY = 2  # in the question, or earlier in the reply
    CLAUSE = 3


class Subject(NamedTuple):
    codes: frozenset[str]
    told: Told


def subjects_of(claims: Sequence[Claim], grounds: Grounds) -> Iterator[Subject]:
    reader = _Reader(claims, grounds)
    current = reader.opening_subject()
    listed: list[Mention] = []
    for claim in claims:
        for sentence in SENTENCE_END.split(claim.earlier):
            current = reader.nearby(sentence, current)
        if claim.place == 0:
            listed = grounds.names.mentions(claim.lead)
        if len(listed) == claim.of > 1 and _only_figures_follow(claim.sentence):
            yield Subject(reader.chosen(listed[claim.place], current.codes), Told.CLAUSE)
            continue
        for clause in CLAUSE_END.split(claim.lead.rpartition(claim.head or "¤")[0]):
            current = reader.nearby(clause, current)
        if own := reader.in_clause(claim, current):
            yield own
            current = Subject(own.codes, Told.NEARBY)
        else:
            yield current if current.codes else reader.guessed(claim)


def _only_figures_follow(sentence: str) -> bool:
    """As in "Carimbo e arte custam R$ 42,90 e R$ 60,00"."""
    return bool(re.fullmatch(r"[^¤]*¤(?:(?:,| e) ¤)+[^¤]*", sentence))


class _Reader:
    def __init__(self, claims: Sequence[Claim], grounds: Grounds) -> None:
        self.grounds, self.names = grounds, grounds.names
        self.question = self.names.respelled(grounds.question)
        said = [self.question, *(f"{claim.earlier} {claim.sentence}" for claim in claims)]
        said += [service.name for service in grounds.services if service.code in grounds.items]
        self.words = frozenset(stems(" ".join([*said, *grounds.earlier[-2:]])))
        mentions = (m for claim in claims for m in self.names.mentions(claim.clause))
        self.priced_apart = {code for m in mentions if len(m.codes) == 1 for code in m.codes}

    def opening_subject(self) -> Subject:
        """Before the reply names anything: the question's item, or else the conversation's."""
        held = frozenset(self.grounds.items)
        recent = (self._sure_codes(line, held) for line in reversed(self.grounds.earlier[-6:]))
        known = held | next(filter(None, recent), frozenset())
        return self.nearby(
            self.question, Subject(known, Told.CONVERSATION if known else Told.NOWHERE)
        )

    def nearby(self, text: str, current: Subject) -> Subject:
        codes = self._codes(self.names.mentions(text), current.codes)
        return Subject(codes, Told.NEARBY) if codes else current

    def in_clause(self, claim: Claim, current: Subject) -> Subject | None:
        mentions = [m for m in self._main(claim.head) if not self._is_a_unit(m, current)]
        after = [m for m in self.names.mentions(claim.tail) if not self._is_a_unit(m, current)]
        if current.codes and claim.head.lstrip().startswith("com "):  # "; com barba, R$ 65"
            so_far = " ".join(s.name for s in self.grounds.services if s.code in current.codes)
            together = self.names.codes(f"{so_far} {claim.head}")
            if mentions and (bundles := together - current.codes):
                return Subject(bundles, Told.CLAUSE)
        if not any(mention.sure for mention in mentions) or _OWNER_FOLLOWS.match(claim.tail):
            mentions = [*mentions, *after]
        # The words on both sides may make one name: "o banho sai ¤ no porte grande".
        whole = self.names.codes(claim.clause)
        codes = self._codes(mentions, current.codes)
        if not codes:
            return None
        sure = any(map(self._is_meant, mentions))
        return Subject(codes & whole or codes, Told.CLAUSE if sure else current.told)

    def chosen(self, mention: Mention, context: frozenset[str]) -> frozenset[str]:
        """Of the items that the same words fit, those under discussion or named in full."""
        if len(mention.codes) == 1:
            return mention.codes
        left = mention.codes - self.priced_apart or mention.codes
        return (
            left & context or left.intersection(self.grounds.items) or left & mention.whole or left
        )

    def guessed(self, claim: Claim) -> Subject:
        """Nothing is named: any item will do, unless the talk is of what the catalog lacks."""
        services = [
            service for service in self.grounds.services if service.price or service.pricing
        ]
        question = re.sub(NUMBER, "", fold_in_place(self.grounds.question))
        named = _SUBJECT.match(claim.head)
        words = topic(f"{question} {named[1] if named else ''}")
        hints = words | topic(claim.clause)
        fitting = [
            service
            for service in services
            if hints & topic(f"{service.price} {service.description} {service.category}")
            or (service.pricing and hints & topic(service.pricing.unit))
        ]
        if not fitting and (len(services) == 1 or not words):
            fitting = services
        return Subject(frozenset(service.code for service in fitting), Told.NOWHERE)

    def _is_a_unit(self, mention: Mention, current: Subject) -> bool:
        """In "R$ 36 o saco", the sack is the cement's unit, although sacks are sold too."""
        others = current.codes - mention.codes
        pricings = (service.pricing for service in self.grounds.services if service.code in others)
        return any(pricing and mention.words <= topic(pricing.unit) for pricing in pricings)

    def _main(self, clause: str) -> list[Mention]:
        mentions = self.names.mentions(clause)
        for complement in _COMPLEMENT.finditer(clause):
            first = self.names.codes(clause[: complement.start()])
            if main := [m for m in mentions if m.sure and m.codes & first]:
                return main
        return mentions

    def _codes(self, mentions: Sequence[Mention], context: frozenset[str]) -> frozenset[str]:
        meant = [mention for mention in mentions if self._is_meant(mention)]
        codes = frozenset(code for m in meant or mentions for code in self.chosen(m, context))
        return codes | context if codes and not meant else codes

    def _sure_codes(self, text: str, context: frozenset[str]) -> frozenset[str]:
        return self._codes([m for m in self.names.mentions(text) if m.sure], context)

    def _is_meant(self, mention: Mention) -> bool:
        """Once "banho" has been spoken of, "o grande" names an item."""
        others = self.words - mention.words
        return mention.sure or any(self.names.words(code) & others for code in mention.codes)
