"""The quote's editor: what its form shows, and the change that a submitted one means."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Any
from uuid import uuid4

from django.http import QueryDict
from django.utils.translation import gettext as _

from agents.prices.quotes import QuoteLine
from agents.pricing import brazilian_number, quantity_text
from agents.profile import Profile, Service
from conversations.models import Session
from core.errors import Invalid
from handoff.inbox.formats import key_label
from handoff.quoting import stored
from handoff.quoting.drafting import QUANTITY, Change, Entry, counts_as_parameter
from handoff.registrations import in_words


@dataclass(frozen=True)
class Box:
    key: str
    label: str
    value: str
    choices: tuple[str, ...]


@dataclass(frozen=True)
class Row:
    token: str  # begins the names of its inputs
    code: str
    name: str
    service: Service | None  # none once it has left the catalog
    quantity: str
    price: str
    boxes: list[Box]


def editor_of(session: Session, profile: Profile) -> dict[str, Any]:
    items, quote = stored.items_of(session), stored.quote_of(session)
    services = stored.services_by_code(profile, [item["servico"] for item in items])
    names, discount = stored.names_of(session, services), stored.discount_in(quote)
    lines: list[QuoteLine | None] = list(quote.lines) if quote else [None] * len(items)
    rows = [
        _row(
            Entry(item["servico"], stored.quantity_of(item), item["qualification_data"]),
            names[item["servico"]],
            services.get(item["servico"]),
            line.price if line else None,
        )
        for item, line in zip(items, lines, strict=True)
    ]
    quoted = {a.code: a.label for a in (quote.adjustments if quote else ()) if a != discount}
    size = discount and (discount.percent or discount.amount)
    return {
        "rows": rows,
        "adjustments": ({a.code: a.label for a in profile.adjustments} | quoted).items(),
        "discount": quantity_text(-size, 0 if discount.percent else 2) if discount and size else "",
        "in_reais": bool(discount and not discount.percent),
        "version": stored.version_of(session),
    }


def new_row(service: Service) -> Row:
    """With the quantity that the price is for, or the least that is sold."""
    pricing, quantity = service.pricing, Decimal(1)
    if pricing:
        quantity = pricing.step if pricing.per % pricing.step else pricing.per
    return _row(Entry(service.code, quantity), service.name, service, None)


def change_in(form: QueryDict) -> Change:
    typed = form.get("discount", "")
    discount = _number(typed.replace("%", "")) or None
    # A sign typed with the number wins over the list beside it.
    in_reais = "R$" in typed or ("%" not in typed and form.get("discount_in") == "reais")
    return Change(
        entries=[_entry(form, token) for token in form.getlist("row")],
        adjustments=form.getlist("adjustment"),
        discount_amount=discount if in_reais else None,
        discount_percent=None if in_reais else discount,
        reprice="reprice" in form,
    )


def _row(entry: Entry, name: str, service: Service | None, price: Decimal | None) -> Row:
    asked = {parameter.key: parameter for parameter in (service.parameters if service else ())}
    boxes = [
        Box(
            key,
            asked[key].question if key in asked else key_label(key),
            " ".join(in_words(entry.parameters.get(key)).split()),
            asked[key].choices if key in asked else (),
        )
        for key in dict.fromkeys([*asked, *entry.parameters])
        if key != QUANTITY or not counts_as_parameter(service, entry.quantity)
    ]
    quantity = quantity_text(entry.quantity) if entry.quantity else ""
    by_hand = quantity_text(price, 2) if price else ""
    return Row(f"r{uuid4().hex[:12]}", entry.code, name, service, quantity, by_hand, boxes)


def _entry(form: QueryDict, token: str) -> Entry:
    prefix = f"{token}.parameter."
    return Entry(
        form.get(f"{token}.code", ""),
        _number(form.get(f"{token}.quantity", "")),
        {name.removeprefix(prefix): form[name] for name in form if name.startswith(prefix)},
        _number(form.get(f"{token}.price", "")),
    )


def _number(typed: str) -> Decimal | None:
    if not (text := typed.strip().removeprefix("R$").strip()):
        return None
    if (number := brazilian_number(text)) is None:
        message = _("“%(value)s” is not a number. Write it like 1.000 or 4,5.")
        raise Invalid("not_a_number", message % {"value": text[:40]})
    return number
