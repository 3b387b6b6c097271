"""Reads a price as people write it, and keeps that text and the item's pricing in agreement."""

import re
from dataclasses import replace
from decimal import Decimal
from typing import Any, NamedTuple

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from agents.pricing import (
    MAX_UNIT,
    ONE,
    Pricing,
    Tier,
    bare_amount,
    basis_text,
    brazilian_number,
    from_data,
    price_text,
    quantity_text,
    reais,
    to_data,
)
from core.text import fold

_LOTS = {"milheiro": 1000, "mil": 1000, "cento": 100, "duzia": 12, "dz": 12, "dezena": 10}
_PIECE = re.compile(r"un|und|unid|unidades?|unitario|cada|pc|pcs|pecas?")
# Sold in fractions, so their step is a hundredth.
_MEASURES = {
    **dict.fromkeys(("m2", "metro quadrado"), "m²"),
    **dict.fromkeys(("m3", "metro cubico"), "m³"),
    **dict.fromkeys(("m", "mt", "metro"), "metro"),
    **dict.fromkeys(("kg", "quilo", "kilo"), "kg"),
    **dict.fromkeys(("l", "lt", "litro"), "litro"),
    "metro linear": "metro linear",
}
_COUNTED = ("caixa", "cx", "pacote", "pct", "rolo", "par", "fardo", "kit", "hora", "folha")
_NUMBER = r"\d(?:[\d.,]*\d)?"
_WITH_BASIS = re.compile(rf"((?:R\$ ?)?{_NUMBER}) ?(/|por |o |a |cada ?)(.*)", re.IGNORECASE)
_MONEY = re.compile(rf"r\$ ?({_NUMBER})|({_NUMBER}) reais|(?<![\d.,])(\d[\d.]*,\d\d)(?!\d| ?[xm%])")


class Basis(NamedTuple):
    """What an amount buys."""

    per: Decimal = ONE
    unit: str = ""

    def priced(self, amount: Decimal, before: Pricing | None = None) -> Pricing:
        """The step stays if the basis does."""
        if before and Basis(before.per, before.unit) == self:
            return Pricing(amount, *self, before.step)
        in_fractions = self.per == ONE and self.unit in _MEASURES.values()
        return Pricing(amount, *self, Decimal("0.01") if in_fractions else self.per)


def known_basis(text: str) -> Basis | None:
    """Of "milheiro", "m2", "un" or "500 folhas"."""
    text = text.strip().rstrip(".")
    word = fold(text)
    if word in _LOTS:
        return Basis(Decimal(_LOTS[word]))
    if word in _MEASURES:
        return Basis(unit=_MEASURES[word])
    if word in _COUNTED:
        return Basis(unit=word)
    if _PIECE.fullmatch(word):
        return Basis()
    lot = re.fullmatch(rf"({_NUMBER}) ?([^\W\d_]{{0,{MAX_UNIT}}})", text)
    if lot and fold(lot[2]) not in _LOTS and (per := brazilian_number(lot[1])):
        return Basis(per, "" if _PIECE.fullmatch(fold(lot[2])) else lot[2])
    return None


def stated(price: str) -> tuple[Decimal | None, Basis | None]:
    """The amount and basis of "R$ 60,00" or "R$ 55,00/m²". A price that says more has neither."""
    if amount := bare_amount(price):
        return amount, None
    if not (match := _WITH_BASIS.fullmatch(price.strip())):
        return None, None
    link, rest = match[2].strip().lower(), match[3].strip()
    basis = known_basis(rest or link)
    if link == "a" and rest[:1].isdigit():  # "R$ 50 a 80"
        basis = None
    elif not basis and link in ("/", "por") and rest.isalpha() and len(rest) <= MAX_UNIT:
        basis = Basis(unit=rest)
    amount = bare_amount(match[1])
    return (amount, basis) if amount and basis else (None, None)


def repriced(before: Pricing | None, price: str) -> Pricing | None:
    """What a new price text makes of the pricing. Tiers belong to the amount that they had."""
    amount, basis = stated(price)
    if amount is None:
        return None
    if before and amount == before.amount and basis in (None, (before.per, before.unit)):
        return before
    if basis is None:
        return replace(before, amount=amount, tiers=()) if before else Pricing(amount)
    if before and before.per == basis.per != ONE and not basis.unit:  # "o milheiro", of cards
        basis = Basis(before.per, before.unit)
    return basis.priced(amount, before)


def agrees(price: str, pricing: Pricing) -> bool:
    if price in ("", price_text("", to_data(pricing))):
        return True
    amount, basis = stated(price)
    if amount is not None:
        return amount == pricing.amount and (basis is None or fits(basis, pricing))
    said = {brazilian_number("".join(groups)) for groups in _MONEY.findall(fold(price))}
    return bool(said) and said <= {pricing.amount, *(tier.amount for tier in pricing.tiers)}


def fits(basis: Basis, pricing: Pricing) -> bool:
    other = known_basis(pricing.unit)
    if other and other.per != ONE and pricing.per == ONE:  # counted in "milheiro"
        return basis.per == other.per
    named = basis.unit or basis.per == ONE  # a lot need not say of what
    return basis.per == pricing.per and not (other and named and basis.unit != other.unit)


def check_agreement(price: str, stored: dict[str, Any]) -> None:
    if stored and not agrees(price, pricing := from_data(stored)):
        message = _(
            "The price says “%(price)s”, but quotes would use %(pricing)s. "
            "Make them agree, or leave the price empty."
        )
        used = reais(pricing.amount) + basis_text(pricing)
        raise ValidationError(message % {"price": price, "pricing": used})


def to_store(price: str, pricing: Pricing | None) -> dict[str, Any]:
    """Nothing, where the price's bare amount says it all."""
    return {} if pricing and pricing == Pricing(bare_amount(price) or -ONE) else to_data(pricing)


def settled(
    before: tuple[str, dict[str, Any]], price: str, stored: dict[str, Any]
) -> tuple[str, dict[str, Any]]:
    """When only one of the price and the pricing was edited, the other follows it."""
    old_price, old_stored = before
    pricing = from_data(stored) if stored else None
    if price != old_price and stored == old_stored:
        if pricing and price and agrees(price, pricing):
            return price, stored
        return price, to_store(price, repriced(pricing, price))
    if price == old_price and stored != old_stored:
        if pricing is None:  # without its lot, a bare amount would become the price of one
            kept = bare_amount(price) is None
        else:  # a longer text may spell out the old lot or tiers
            kept = agrees(price, pricing) and not (old_stored and stated(price)[0] is None)
        return price if kept else "", stored
    return price, stored


def write_tiers(tiers: tuple[Tier, ...]) -> str:
    return "\n".join(f"{quantity_text(tier.start)}: {reais(tier.amount)}" for tier in tiers)


def read_tiers(text: str) -> tuple[Tier, ...]:
    """One a line, like "5000: 74,90" or "a partir de 5.000 = R$ 74,90"."""
    tiers = []
    for line in filter(None, map(str.strip, re.split(r"[\n;|]", text))):
        match = re.fullmatch(rf"(?:a partir de )?({_NUMBER}) ?\+? ?[:=] ?(.+)", fold(line))
        start, amount = (brazilian_number(match[1]), bare_amount(match[2])) if match else (0, 0)
        if not (start and amount):
            message = _("Write a quantity and its price, like “5000: 74,90”. Check “%s”.")
            raise ValidationError(message % line)
        tiers.append(Tier(Decimal(start), Decimal(amount)))
    return tuple(tiers)
