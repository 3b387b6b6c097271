"""Whether an amount is an item's price, as the sentence puts it."""

import re
from collections.abc import Collection
from decimal import Decimal

from agents.prices.claims import Claim
from agents.prices.figures import REAIS, figures_in
from agents.prices.grounds import Grounds, notes_in
from agents.prices.money import to_cents
from agents.prices.numerals import NUMBER, value_of
from agents.prices.quantities import COLLECTIVES, quantities_in, quantities_in_folded
from agents.prices.quotes import amount_for, price_at
from agents.pricing import Pricing
from agents.profile import Service
from core.text import fold

_COUNTED = re.compile(rf"^\W*(?:(?:pra|para|entao) )?(?:[oa]s (?:seus |suas )?)?({NUMBER}) (?!x)")
_RATE_AFTER = re.compile(r" ?(?:/|cada\b|(?:por|[oa]) [a-z])")
_RATE_BEFORE = re.compile(
    r"\b(?:cada|unitario|unidade|[oa] \w+ (?:sai|fica|é|custa|cai))\b|\b[ax] $"
)
_IN_BULK = re.compile(r"\b(?:atacado|quantidades?|volumes?|maior(?:es)?|a partir de ¤|chegar?)")
_DEADLINE = re.compile(rf"\b(?:em|prazo de|ate) {NUMBER} (?:dias?|horas?|semanas?)")


def is_price_of(service: Service, claim: Claim, grounds: Grounds, shown: set[Decimal]) -> bool:
    """`shown` holds all of the reply's amounts."""
    value, kind = claim.figure.value, claim.figure.kind
    held = set(grounds.items.get(service.code, ()))
    stated = held | grounds.quantities | own_quantities(claim.sentence)
    pricing = service.pricing
    if pricing and kind == REAIS:
        counted = _counted(claim, service, held | grounds.quantities)
        if any(amount_for(pricing, q) == value for q in _fitting(pricing, counted or stated)):
            return True
        if value in _rates(pricing):
            is_rate = _RATE_AFTER.match(claim.tail) or _RATE_BEFORE.search(claim.head)
            if counted and not is_rate and not shown - _rates(pricing):
                return False  # "os três saem por" the price of one
            return _tier_applies(pricing, claim, held or _only(grounds.question), shown)
    return any(
        is_multiple(value, amount, stated)
        for amount, currency in _written_prices(service)
        if currency == kind and not (pricing and amount in _rates(pricing))
    )


def is_multiple(value: Decimal, price: Decimal, quantities: Collection[Decimal]) -> bool:
    # A fraction below one would let any stray measure excuse a discount.
    products = (price * quantity for quantity in quantities if quantity >= 1 and price < 10**12)
    return value == price or value in map(to_cents, products)


def own_quantities(words: str) -> set[Decimal]:
    return quantities_in_folded(_DEADLINE.sub(" ", words))


def _written_prices(service: Service) -> set[tuple[Decimal, str]]:
    texts = [service.name, service.description, service.turnaround, service.price]
    texts += [f"{column}: {text}" for column, text in service.extras]
    texts += [text for p in service.parameters for text in (p.question, *p.choices)]
    found = {(note.value, note.kind) for text in texts for note in notes_in(text) if note.value}
    if "$" not in service.price:  # "a partir de 45" in the price column is in reais
        priced = re.sub(r"(?=\d)", "R$ ", service.price, count=1)
        found |= {(figure.value, figure.kind) for figure in figures_in(priced)}
    return found


def _rates(pricing: Pricing) -> set[Decimal]:
    """Of a lot and of one of its pieces, at each tier."""
    amounts = {pricing.amount, *(tier.amount for tier in pricing.tiers)}
    return amounts | {amount / pricing.per for amount in amounts}


def _fitting(pricing: Pricing, quantities: set[Decimal]) -> set[Decimal]:
    """Those that can be bought. One lot is left to `_tier_applies`."""
    if size := COLLECTIVES.get(fold(pricing.unit)):  # 300 salgados, sold by the cento
        quantities = quantities | {quantity / size for quantity in quantities}
    return {q for q in quantities if not q % pricing.step and q != pricing.per}


def _counted(claim: Claim, service: Service, known: set[Decimal]) -> set[Decimal]:
    """The quantities of a clause that opens with one that the customer asked for."""
    opening = _COUNTED.match(claim.head)
    if not opening or not service.pricing:
        return set()
    count = value_of(opening[1])
    if count not in known - {1, service.pricing.per} - quantities_in(service.name):
        return set()
    return own_quantities(claim.head)


def _only(question: str) -> set[Decimal]:
    return set(sorted(quantities_in(question) - {1})[-1:])


def _tier_applies(
    pricing: Pricing, claim: Claim, wanted: set[Decimal], shown: set[Decimal]
) -> bool:
    def is_rate_at(quantity: Decimal) -> bool:
        rate = price_at(pricing, quantity)
        return claim.figure.value in (rate, rate / pricing.per)

    lot = {Decimal(1), pricing.per}
    said = own_quantities(claim.lead + claim.tail) - lot
    if is_rate_at(Decimal(0)):
        # The full price may be told beside the tier's, but not in its place.
        quantities = {q for q in said if q in wanted} or (set() if said else wanted)
        beside = any(tier.amount in shown for tier in pricing.tiers)
        return beside or not quantities or any(map(is_rate_at, quantities))
    said = said or own_quantities(f"{claim.earlier} {claim.sentence}") - lot
    if re.search(r"\b(?:acima|mais|passando) de\b", claim.sentence):
        said |= {quantity + pricing.step for quantity in said}
    if any(map(is_rate_at, said | wanted)):
        return True
    return not said and bool(_IN_BULK.search(claim.sentence))
