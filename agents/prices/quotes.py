"""A quote: the model names items, and every sum is made here."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal, localcontext
from typing import Any, Self

from agents.prices.items import Item, Unquotable, json_number
from agents.prices.money import to_cents
from agents.pricing import reais
from agents.profile import Adjustment, Pricing

PLACEHOLDER = "{orcamento}"
OPERATOR_DISCOUNT = "operator:discount"
MAX_LINE = Decimal(10**12)


class MissingQuantity(Unquotable):
    """An item has a price, and nobody has said how many."""


@dataclass(frozen=True)
class QuoteLine:
    service: str
    name: str
    quantity: Decimal | None = None
    unit: str = ""
    price: Decimal | None = None  # of `per` units, at this quantity's tier
    per: Decimal = Decimal(1)
    amount: Decimal | None = None  # none while it is to be quoted by a person


@dataclass(frozen=True)
class QuoteAdjustment:
    code: str
    label: str
    amount: Decimal | None  # negative for a discount; none if it depends on an unpriced line
    percent: Decimal | None = None


@dataclass(frozen=True)
class Quote:
    """Holds its own names and prices, so that it reads the same after the catalog changes."""

    lines: tuple[QuoteLine, ...]
    adjustments: tuple[QuoteAdjustment, ...] = ()

    @property
    def subtotal(self) -> Decimal | None:
        return _sum(line.amount for line in self.lines)

    @property
    def total(self) -> Decimal | None:
        return _sum([self.subtotal, *(adjustment.amount for adjustment in self.adjustments)])

    def to_json(self) -> dict[str, Any]:
        lines = [
            {
                "servico": line.service,
                "name": line.name,
                "quantidade": json_number(line.quantity),
                "unit": line.unit,
                "price": _written(line.price),
                "per": json_number(line.per),
                "amount": _written(line.amount),
            }
            for line in self.lines
        ]
        adjustments = [
            {
                "code": adjustment.code,
                "label": adjustment.label,
                "percent": json_number(adjustment.percent),
                "amount": _written(adjustment.amount),
            }
            for adjustment in self.adjustments
        ]
        return {"lines": lines, "adjustments": adjustments, "total": _written(self.total)}

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        lines = (
            QuoteLine(
                line["servico"],
                line["name"],
                _read(line["quantidade"]),
                line["unit"],
                _read(line["price"]),
                Decimal(str(line["per"])),
                _read(line["amount"]),
            )
            for line in stored["lines"]
        )
        adjustments = (
            QuoteAdjustment(a["code"], a["label"], _read(a["amount"]), _read(a["percent"]))
            for a in stored["adjustments"]
        )
        return cls(tuple(lines), tuple(adjustments))


def make_quote(items: Sequence[Item], adjustments: Sequence[Adjustment] = ()) -> Quote:
    """Raises Unquotable."""
    if not items:
        raise Unquotable(
            f'Não há itens para {PLACEHOLDER}. Informe "items", com "servico" e "quantidade", ou '
            "pergunte ao cliente o que falta."
        )
    quote = Quote(tuple(map(_line, items)))
    in_order = sorted(adjustments, key=lambda adjustment: adjustment.percent is None)
    quote = replace(quote, adjustments=tuple(_applied(a, quote.subtotal) for a in in_order))
    if (quote.total or 0) < 0:
        raise Unquotable("Os descontos passam do valor dos itens, e não valem para este pedido.")
    return quote


def with_discount(
    quote: Quote, *, amount: Decimal | None = None, percent: Decimal | None = None
) -> Quote:
    """With an operator's own discount in place of any earlier one; given neither, with none.

    Both are positive, and a percentage goes by the sum of the lines. Raises Unquotable.
    """
    kept = tuple(a for a in quote.adjustments if a.code != OPERATOR_DISCOUNT)
    quote = replace(quote, adjustments=kept)
    size = percent if amount is None else amount
    if size is None:
        return quote
    if amount is not None and percent is not None:
        raise Unquotable("Dê o desconto em reais ou em porcentagem, não nos dois.")
    if quote.subtotal is None or quote.total is None:
        raise Unquotable("Um orçamento com item a orçar não tem total para descontar.")
    if not size.is_finite() or not 0 < size < MAX_LINE or size != to_cents(size):
        raise Unquotable("O desconto deve ser maior que zero, com até duas casas decimais.")
    off = to_cents(size) if percent is None else _share(quote.subtotal, percent)
    if off > quote.total:
        raise Unquotable(f"O desconto passa do total, que é de {reais(quote.total)}.")
    discount = QuoteAdjustment(OPERATOR_DISCOUNT, "Desconto", -off, -percent if percent else None)
    return replace(quote, adjustments=(*kept, discount))


def price_at(pricing: Pricing, quantity: Decimal) -> Decimal:
    """The price of `per` units: the highest tier reached prices the whole quantity."""
    reached = [tier for tier in pricing.tiers if quantity >= tier.start]
    return max(reached, key=lambda tier: tier.start).amount if reached else pricing.amount


def amount_for(pricing: Pricing, quantity: Decimal) -> Decimal:
    with localcontext(prec=60):  # so that the only rounding is the one to the cent
        return to_cents(price_at(pricing, quantity) * quantity / pricing.per)


def _line(item: Item) -> QuoteLine:
    service, pricing, quantity = item.service, item.service.pricing, item.quantity
    if pricing is None:
        return QuoteLine(service.code, service.name, quantity)
    if quantity is None:
        raise MissingQuantity(
            f'Falta a "quantidade" de "{service.name}". Se o cliente não disse, pergunte.'
        )
    amount = amount_for(pricing, quantity)
    if amount >= MAX_LINE:
        raise Unquotable(f'A quantidade de "{service.name}" é grande demais para um orçamento.')
    price, per = price_at(pricing, quantity), pricing.per
    return QuoteLine(service.code, service.name, quantity, pricing.unit, price, per, amount)


def _applied(adjustment: Adjustment, subtotal: Decimal | None) -> QuoteAdjustment:
    percent, free_from = adjustment.percent, adjustment.free_from
    amount: Decimal | None
    if subtotal is None and (percent is not None or free_from is not None):
        amount = None
    elif subtotal is not None and free_from is not None and subtotal >= free_from:
        amount = Decimal("0.00")
    elif subtotal is not None and percent is not None:
        amount = _share(subtotal, percent)
    else:
        amount = to_cents(adjustment.amount or Decimal(0))
    return QuoteAdjustment(adjustment.code, adjustment.label, amount, percent)


def _share(subtotal: Decimal, percent: Decimal) -> Decimal:
    with localcontext(prec=60):
        return to_cents(subtotal * percent / 100)


def _sum(amounts: Iterable[Decimal | None]) -> Decimal | None:
    total = Decimal("0.00")
    for amount in amounts:
        if amount is None:
            return None
        total += amount
    return total


def _written(amount: Decimal | None) -> str | None:
    return None if amount is None else f"{amount:f}"


def _read(stored: str | float | None) -> Decimal | None:
    return None if stored is None else Decimal(str(stored))
