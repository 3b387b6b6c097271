"""An item's price and pricing, as a row's cells and from them."""

from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal
from typing import Any, TypeVar

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from agents import price_texts
from agents.price_texts import Basis, known_basis, stated
from agents.pricing import (
    ONE,
    Pricing,
    Tier,
    bare_amount,
    brazilian_number,
    from_data,
    quantity_text,
    reais,
    to_data,
)
from backoffice.catalog.headers import Meaning
from backoffice.catalog.values import BadCell, price_of
from backoffice.tables.cells import EMPTY, Cell, line_of, text_of, tidy
from backoffice.tables.table import Row

FIELDS = ("price", "unit", "per", "step", "tiers", "amount")
Value = TypeVar("Value")


def price_cells(price: str, stored: dict[str, Any]) -> dict[str, str]:
    """By field. Reading them back gives the same pricing."""
    if not stored:
        return dict.fromkeys(FIELDS, "") | {"price": tidy(price)}
    pricing = from_data(stored)
    price = tidy(price) or reais(pricing.amount)
    plain = Basis(pricing.per, pricing.unit).priced(pricing.amount).step == pricing.per
    return {
        "price": price,
        "unit": pricing.unit,
        "per": quantity_text(pricing.per) if "per" in stored else "",
        "step": "" if plain and "step" not in stored else quantity_text(pricing.step),
        "tiers": price_texts.write_tiers(pricing.tiers),
        "amount": "" if stated(price)[0] else reais(pricing.amount),
    }


def read_prices(
    row: Row, meaning: Meaning, price: str, stored: dict[str, Any]
) -> tuple[str, dict[str, Any]]:
    """The price and the pricing after this row, given those before it. Raises BadCell."""
    cells = _Cells(row, price_cells(price, stored))
    if not (cells.edited or meaning.basis or meaning.tiers or meaning.wholesale):
        return price, stored
    before = from_data(stored) if stored else None
    text = cells.read("price", price_of) if "price" in cells.edited else cells.shown["price"]
    pricing = (
        before if before and text == cells.shown["price"] else price_texts.repriced(before, text)
    )
    if "amount" in cells.edited and (amount := cells.read("amount", _amount)):
        pricing = replace(pricing or before or Pricing(amount), amount=amount)
    tiers = _tiers(cells, meaning)
    if pricing is None:
        if tiers and (before is None or tiers != before.tiers):
            cause = _("Prices by quantity need a plain price to start from, like R$ 45,50.")
            raise BadCell(cells.column("price"), cause)
        return text, {}
    if basis := _basis(cells, meaning, text, pricing):
        kept = pricing.tiers if basis == (pricing.per, pricing.unit) else ()
        pricing = replace(basis.priced(pricing.amount, pricing), tiers=kept)
    if step := cells.read("step", _quantity):
        pricing = replace(pricing, step=step)
    elif "step" in cells.edited:
        pricing = replace(pricing, step=Basis(pricing.per, pricing.unit).priced(ONE).step)
    pricing = pricing if tiers is None else replace(pricing, tiers=tiers)
    if pricing == before and text == cells.shown["price"]:
        return price, stored
    try:
        data = to_data(from_data(to_data(pricing))) if price_texts.to_store(text, pricing) else {}
        price_texts.check_agreement(text, data)
    except ValidationError as error:
        raise BadCell(cells.column("price"), " ".join(error.messages)) from None
    if meaning.tiers or meaning.wholesale:
        _check_tiers(cells, pricing)
    return text, data


class _Cells:
    def __init__(self, row: Row, shown: dict[str, str]) -> None:
        self.row, self.shown, self.columns = row, shown, row.header.columns
        self.edited = {
            name
            for name in FIELDS
            if name in self.columns and _is_edited(row.at(self.columns[name]), shown[name])
        }

    def column(self, name: str) -> int:
        return self.columns.get(name, min(self.columns.values()))

    def read(self, name: str, reader: Callable[[Cell], Value]) -> Value:
        return self.at(self.columns[name], reader) if name in self.columns else reader(EMPTY)

    def at(self, index: int, reader: Callable[[Cell], Value]) -> Value:
        try:
            return reader(self.row.at(index))
        except ValidationError as error:
            raise BadCell(index, " ".join(error.messages)) from None


def _is_edited(cell: Cell, shown: str) -> bool:
    return cell.text != shown or cell.is_number


def _basis(cells: _Cells, meaning: Meaning, price: str, pricing: Pricing) -> Basis | None:
    """None if the row says nothing new of it."""
    said = stated(price)[1] or meaning.basis
    if said and meaning.basis and said != meaning.basis:
        raise BadCell(cells.column("price"), _("The price and its header name different units."))
    unit, per = cells.read("unit", line_of), cells.read("per", _quantity)
    if not cells.edited & {"unit", "per"} or (said and not unit and not per):
        same_lot = said and said.per == pricing.per != ONE and not said.unit
        return None if same_lot or not ("price" in cells.edited or meaning.basis) else said
    if "unit" not in cells.columns:
        unit = pricing.unit
    known = known_basis(unit) if unit else None
    if per:
        basis = Basis(per, "" if known == Basis() else unit)
    else:
        basis = known or Basis(ONE if "per" in cells.columns else pricing.per, unit)
    if not said or price_texts.fits(said, basis.priced(pricing.amount)):
        return basis
    if said.per != ONE and not per and basis.per == ONE:  # "o milheiro", and the unit "folhas"
        return Basis(said.per, basis.unit)
    raise BadCell(cells.column("unit"), _("The price and this column name different units."))


def _tiers(cells: _Cells, meaning: Meaning) -> tuple[Tier, ...] | None:
    """None if the file has no column for them."""
    if not (meaning.tiers or meaning.wholesale or "tiers" in cells.columns):
        return None
    listed = cells.read("tiers", lambda cell: price_texts.read_tiers(text_of(cell)))
    tiers = [
        Tier(start, amount)
        for start, index in meaning.tiers.items()
        if (amount := cells.at(index, _amount))
    ]
    if meaning.wholesale and (amount := cells.at(meaning.wholesale[0], _amount)):
        if not (start := cells.at(meaning.wholesale[1], _quantity)):
            cause = _("Give the quantity from which the wholesale price holds.")
            raise BadCell(meaning.wholesale[1], cause)
        tiers.append(Tier(start, amount))
    return tuple(sorted([*listed, *tiers]))


def _check_tiers(cells: _Cells, pricing: Pricing) -> None:
    for tier in pricing.tiers:
        if tier.amount > pricing.amount:
            cause = _(
                "The price from %s on is higher than this one. It must be for the same unit, "
                "not the total of that quantity."
            )
        elif pricing.per != ONE and tier.start <= pricing.per:
            cause = _("Is %s a number of lots or of units? Write the number of units, like 5000.")
        else:
            continue
        raise BadCell(cells.column("price"), cause % quantity_text(tier.start))


def _amount(cell: Cell) -> Decimal | None:
    if not (text := price_of(cell)):
        return None
    if (amount := bare_amount(text)) is None:
        raise ValidationError(_("This amount is unclear. Write it in full, like R$ 1.234,00."))
    return amount


def _quantity(cell: Cell) -> Decimal | None:
    if not (text := line_of(cell)):
        return None
    number = Decimal(text) if cell.is_number else brazilian_number(text.split()[0].rstrip("+"))
    lots = known_basis(text.partition(" ")[2])
    if not number or not 0 < number < 10**12 or (lots and lots.per != ONE):
        raise ValidationError(_("Write a number above zero, like 1000 or 89,90."))
    return number
