"""How an item is charged: as a value, as stored data, and as a customer reads it."""

import re
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, NamedTuple

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from core.text import fold

ONE = Decimal(1)
MAX_TIERS = 20
MAX_UNIT = 40
_KEYS = ("amount", "per", "unit", "step", "tiers")
# Whole part and fraction: Brazilian, American, and with no thousands separator.
_NUMBERS = (
    re.compile(r"([1-9]\d{0,2}(?:[. ]\d{3}){1,3}),(\d{1,4})"),
    re.compile(r"([1-9]\d{0,2}(?:[, ]\d{3}){1,3})\.(\d{1,4})"),
    re.compile(r"(\d{1,12})(?:[.,](\d\d?|\d{4}))?"),
    re.compile(r"(0)[.,](\d{3})"),
)
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(\.\d{3}){1,3}")


class Tier(NamedTuple):
    start: Decimal  # from this quantity on, the whole quantity costs `amount`
    amount: Decimal


@dataclass(frozen=True)
class Pricing:
    """`amount` buys `per` units, and a quantity is a multiple of `step`."""

    amount: Decimal
    per: Decimal = ONE
    unit: str = ""
    step: Decimal = Decimal(0)  # left out, it is `per`
    tiers: tuple[Tier, ...] = ()  # by growing `start`

    def __post_init__(self) -> None:
        object.__setattr__(self, "step", self.step or self.per)


def number_in(text: str) -> Decimal | None:
    """None unless the text is one number that can be read in only one way: 1.234 is not."""
    for pattern in _NUMBERS:
        if match := pattern.fullmatch(text.strip()):
            whole = re.sub(r"\D", "", match[1])
            return Decimal(f"{whole}.{match[2]}" if match[2] else whole)
    return None


def brazilian_number(text: str) -> Decimal | None:
    """For text known to be Portuguese, where 1.234 is over a thousand and 1,234 is not."""
    if _THOUSANDS.fullmatch(text):
        return Decimal(text.replace(".", ""))
    if re.fullmatch(r"\d{1,12},\d{3}", text):
        return Decimal(text.replace(",", "."))
    return number_in(text)


def bare_amount(price: str) -> Decimal | None:
    """The amount of a price that says nothing else, such as "R$ 60,00"."""
    text = fold(price)
    if match := re.fullmatch(r"r\$ ?(.+)|(.+) reais", text):
        return brazilian_number(match[1] or match[2])
    return number_in(text)


def in_force(price: str, stored: dict[str, Any]) -> Pricing | None:
    if stored:
        return from_data(stored)
    # Price lists write a zero where they have no price.
    return Pricing(amount) if (amount := bare_amount(price)) else None


def from_data(data: object) -> Pricing:
    """From a file, the API or the database. Raises ValidationError."""
    if not isinstance(data, dict) or "amount" not in data:
        raise ValidationError(_("Give the “amount”, like {amount: 89.90, per: 1000}."))
    if unknown := [str(key) for key in data if key not in _KEYS]:
        message = _("“%(value)s” is not one of: %(choices)s.")
        raise ValidationError(message % {"value": unknown[0], "choices": ", ".join(_KEYS)})
    given = {key: value for key, value in data.items() if value not in (None, "")}
    unit = given.get("unit", "")
    if not isinstance(unit, str) or len(unit) > MAX_UNIT or not unit.isprintable():
        raise ValidationError(_("The unit is a short word, like m² or kg."))
    per = _positive("per", given.get("per", 1))
    return Pricing(
        _number("amount", data["amount"]),
        per,
        unit.strip(),
        _positive("step", given.get("step", per)),
        _tiers(given.get("tiers", [])),
    )


def _tiers(data: object) -> tuple[Tier, ...]:
    if not isinstance(data, list) or not all(
        isinstance(tier, dict) and tier.keys() == {"from", "amount"} for tier in data
    ):
        raise ValidationError(_("List the tiers like [{from: 5000, amount: 74.90}]."))
    tiers = [Tier(_positive("from", t["from"]), _positive("amount", t["amount"])) for t in data]
    if len({tier.start for tier in tiers}) < len(tiers):
        raise ValidationError(_("Two tiers start at the same quantity."))
    if len(tiers) > MAX_TIERS:
        raise ValidationError(_("An item can have up to %d tiers.") % MAX_TIERS)
    return tuple(sorted(tiers))


def _number(key: str, value: object) -> Decimal:
    number = number_in(str(value))
    if isinstance(value, float | Decimal) and re.fullmatch(r"\d{1,12}\.\d{3}", str(value)):
        number = Decimal(str(value))  # only text can mean thousands
    if number is None:
        message = _("%(key)s: “%(value)s” is unclear. Write a number like 1234 or 1234.50.")
        raise ValidationError(message % {"key": key, "value": str(value)[:40]})
    return number


def _positive(key: str, value: object) -> Decimal:
    if not (number := _number(key, value)):
        raise ValidationError(_("%s must be more than zero.") % key)
    return number


def to_data(pricing: Pricing | None) -> dict[str, Any]:
    """What `from_data` reads back, without the defaults."""
    if pricing is None:
        return {}
    tiers = [{"from": _plain(t.start), "amount": _plain(t.amount, 2)} for t in pricing.tiers]
    data = {
        "amount": _plain(pricing.amount, 2),
        "per": pricing.per != ONE and _plain(pricing.per),
        "unit": pricing.unit,
        "step": pricing.step != pricing.per and _plain(pricing.step),
        "tiers": tiers,
    }
    return {key: value for key, value in data.items() if value}


def _plain(number: Decimal, places: int = 0) -> str | int:
    whole, _point, fraction = f"{number:f}".partition(".")
    fraction = fraction.rstrip("0").ljust(places, "0")
    if len(fraction) == 3 and whole != "0":
        fraction += "0"  # or it would look like thousands
    return f"{whole}.{fraction}" if fraction else int(whole)


def validate_pricing(data: object) -> None:
    from_data(data)


def quantity_text(number: Decimal, places: int = 0) -> str:
    whole, _point, fraction = f"{number:,f}".partition(".")
    return f"{whole.replace(',', '.')},{fraction.rstrip('0').ljust(places, '0')}".rstrip(",")


def reais(amount: Decimal) -> str:
    return f"R$ {quantity_text(amount, 2)}"


def basis_text(pricing: Pricing) -> str:
    """What the amount buys: " por m²", " por 1.000 cartões", or nothing."""
    if pricing.per != ONE:
        return f" por {quantity_text(pricing.per)} {pricing.unit or 'unidades'}"
    return f" por {pricing.unit}" if pricing.unit else ""


def price_text(price: str, stored: dict[str, Any]) -> str:
    """The company's own words, completed with what only the stored pricing says."""
    if not stored:
        return price
    pricing = from_data(stored)
    basis = basis_text(pricing)
    if not price or bare_amount(price) is not None:
        price = reais(pricing.amount) + basis
    tiers = [
        f"a partir de {quantity_text(tier.start)}, {reais(tier.amount)}{basis}"
        for tier in pricing.tiers
        if reais(tier.amount) not in price
    ]
    return "; ".join([price, *tiers])
