"""Amounts to the cent."""

import re
from decimal import ROUND_HALF_UP, Decimal

from agents import pricing

CENT = Decimal("0.01")


def to_cents(amount: Decimal) -> Decimal:
    """Half a cent rounds away from zero, so a discount rounds as a charge of its size does."""
    return amount.quantize(CENT, ROUND_HALF_UP) + 0  # adding drops the sign of a zero


def reais(stored: str) -> str:
    """The stored amount "1234.5" as "R$ 1.234,50"; empty if there is no amount."""
    if not re.fullmatch(r"-?[0-9]{1,18}(?:\.[0-9]+)?", stored.strip()):
        return ""
    return pricing.reais(to_cents(Decimal(stored)))
