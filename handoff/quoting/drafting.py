"""What an operator's change would make of a conversation's quote. It writes nothing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import Any

from django.utils.translation import gettext as _

from agents.parser import contains_json
from agents.prices.items import MAX_ITEMS, MAX_QUANTITY, Item, Unquotable, json_number
from agents.prices.quotes import Quote, QuoteLine, make_quote, with_discount
from agents.pricing import Pricing, quantity_text
from agents.profile import Adjustment, Profile, Service
from conversations.bot.gathering import MAX_PARAMETERS, MAX_VALUE
from conversations.models import Session
from core.errors import Invalid
from core.text import storable
from handoff.quoting import stored
from handoff.registrations import in_words

QUANTITY = "quantidade"
ANY_STEP = Decimal("0.000001")


@dataclass(frozen=True)
class Entry:
    code: str
    quantity: Decimal | None
    parameters: Mapping[str, Any] = field(default_factory=dict)
    price: Decimal | None = None  # of one unit, for an item that the catalog does not price


@dataclass(frozen=True)
class Change:
    """The whole quote, as it is to be."""

    entries: Sequence[Entry]
    adjustments: Sequence[str] = ()
    discount_amount: Decimal | None = None
    discount_percent: Decimal | None = None
    reprice: bool = False


@dataclass(frozen=True)
class Draft:
    items: list[dict[str, Any]]
    adjustments: list[str]
    quote: Quote | None
    priced_by_hand: tuple[QuoteLine, ...] = ()


def draft(session: Session, profile: Profile, change: Change) -> Draft:
    """A line that keeps its item and quantity keeps its price: the customer may have seen it."""
    if len(change.entries) > MAX_ITEMS:
        raise _refusal(_("A quote can have %(limit)s items at most."), limit=MAX_ITEMS)
    if not change.entries:
        return Draft([], [], None)
    services = stored.services_by_code(profile, [entry.code for entry in change.entries])
    before = None if change.reprice else stored.quote_of(session)
    items = [_item(entry, services.get(entry.code), before, session) for entry in change.entries]
    try:
        lines = make_quote(items).lines
        adjustments = _adjustments(change.adjustments, profile, before, Quote(lines))
        quote = with_discount(
            make_quote(items, adjustments),
            amount=change.discount_amount,
            percent=change.discount_percent,
        )
    except Unquotable as why:
        raise Invalid("unquotable", str(why)) from None
    by_hand = (line for line, entry in zip(lines, change.entries, strict=True) if entry.price)
    codes = [adjustment.code for adjustment in adjustments]
    return Draft([item.to_json() for item in items], codes, quote, tuple(by_hand))


def counts_as_parameter(service: Service | None, quantity: object) -> bool:
    """Whether the quantity also answers a parameter so named. Square metres count no banners."""
    return bool(service and quantity and (not service.pricing or service.pricing.step % 1 == 0))


def _item(entry: Entry, listed: Service | None, before: Quote | None, session: Session) -> Item:
    kept = _same_line(entry, before)
    holds = kept and (not listed or (listed.pricing and kept.price is not None))
    if kept and holds and entry.price in (None, kept.price):
        pricing = None if kept.price is None else Pricing(kept.price, kept.per, kept.unit, ANY_STEP)
        service = replace(listed or Service(entry.code, ""), name=kept.name, pricing=pricing)
    elif listed is None:
        message = _("“%(name)s” is not in the catalog. Remove it, or leave it as it was.")
        raise _refusal(message, name=stored.names_of(session, {}).get(entry.code, entry.code[:100]))
    else:
        service = _with_price(listed, entry.price)
    _check_quantity(service, entry.quantity)
    parameters = _parameters(entry, session)
    asked = {*parameters, *(parameter.key for parameter in service.parameters)}
    if QUANTITY in asked and counts_as_parameter(listed, entry.quantity):
        parameters[QUANTITY] = json_number(entry.quantity)
    return Item(service, entry.quantity, parameters)


def _same_line(entry: Entry, before: Quote | None) -> QuoteLine | None:
    same = (entry.code, entry.quantity)
    lines = before.lines if before else ()
    return next((line for line in lines if (line.service, line.quantity) == same), None)


def _with_price(service: Service, price: Decimal | None) -> Service:
    if price is None:
        return service
    if service.pricing:
        message = _("“%(name)s” has its price in the catalog. To charge less, give a discount.")
        raise _refusal(message, name=service.name)
    if price <= 0:
        raise _refusal(_("The price of “%(name)s” must be more than zero."), name=service.name)
    return replace(service, pricing=Pricing(price, step=ANY_STEP))


def _check_quantity(service: Service, quantity: Decimal | None) -> None:
    if quantity is None and not service.pricing:
        return
    if quantity is None or not 0 < quantity <= MAX_QUANTITY:
        message = _("Give “%(name)s” a quantity above zero, up to %(limit)s.")
        raise _refusal(message, name=service.name, limit=quantity_text(MAX_QUANTITY))
    if quantity % (step := service.pricing.step if service.pricing else ANY_STEP):
        message = _("“%(name)s” is sold in multiples of %(step)s.")
        raise _refusal(message, name=service.name, step=quantity_text(step))


def _parameters(entry: Entry, session: Session) -> dict[str, Any]:
    """A value that reads as before stays as it is stored, be it a list or a number."""
    earlier = {
        (key, _one_line(value)): value
        for item in stored.items_of(session)
        if item["servico"] == entry.code
        for key, value in item["qualification_data"].items()
    }
    given = {key: text for key, value in entry.parameters.items() if (text := _one_line(value))}
    for key, text in given.items():
        is_plain = key == storable(key) and len(key + text) <= MAX_VALUE and not contains_json(text)
        if (key, text) not in earlier and not is_plain:
            message = _("Write “%(name)s” as plain text, of up to %(limit)s characters.")
            raise _refusal(message, name=storable(key)[:100], limit=MAX_VALUE)
    if len(given) > MAX_PARAMETERS:
        raise _refusal(_("An item can have %(limit)s parameters at most."), limit=MAX_PARAMETERS)
    return {key: earlier.get((key, text), text) for key, text in given.items()}


def _one_line(value: object) -> str:
    return " ".join(storable(in_words(value)).split())


def _adjustments(
    codes: Sequence[str], profile: Profile, before: Quote | None, lines: Quote
) -> list[Adjustment]:
    """As they were quoted while the lines sum the same; otherwise by today's rule, if any."""
    today = {adjustment.code: adjustment for adjustment in profile.adjustments}
    quoted = {
        a.code: Adjustment(a.code, a.label, a.percent, a.amount if a.percent is None else None)
        for a in (before.adjustments if before else ())
        if a != stored.discount_in(before) and (a.amount, a.percent) != (None, None)
    }
    known = today | quoted if before and before.subtotal == lines.subtotal else quoted | today
    for code in set(codes) - known.keys():
        raise _refusal(_("The adjustment “%(name)s” is not on offer."), name=code[:100])
    order = dict.fromkeys([*today, *quoted])
    return [known[code] for code in order if code in codes]


def _refusal(message: str, **values: object) -> Invalid:
    return Invalid("unquotable", message % values)
