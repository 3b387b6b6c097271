"""How an agent's reply changes a session's items, and the quote that follows from them. Pure."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from agents.briefing import Facts
from agents.prices.items import Item, Unquotable, read_adjustments, read_items
from agents.prices.quotes import PLACEHOLDER, MissingQuantity, make_quote
from agents.profile import Parameter, Profile, Service
from conversations.bot import gathering
from core.payloads import dict_at

QUANTITY = "quantidade"
_PLACEHOLDER_AS_WRITTEN = re.compile(r"\$?\{{1,2} ?or[cç]amento ?\}{1,2}", re.I)

Entry = Mapping[str, Any]


def with_plain_placeholder(text: str) -> str:
    return _PLACEHOLDER_AS_WRITTEN.sub(PLACEHOLDER, text)


def names_in(fields: Mapping[str, Any]) -> list[object]:
    """The catalog's items that a reply names."""
    entries = fields["items"] if isinstance(fields.get("items"), list) else []
    names = [gathering.named_service(fields), *(dict_at(one).get("servico") for one in entries)]
    return [name for name in names if name]


def gives_items(fields: Mapping[str, Any]) -> bool:
    """A company may have a parameter or a field called "items", which is text."""
    return bool(fields.get("items")) and not isinstance(fields["items"], str)


def ordered(facts: Facts, fields: Mapping[str, Any], profile: Profile) -> Facts:
    """`items` and `adjustments` each replace the list. Raises Unquotable."""
    before = facts
    if gives_items(fields):
        items = read_items(profile, fields["items"])
        facts = _with_items(facts, [_carried_over(item, items, facts) for item in items])
    if fields.get("adjustments") is not None:
        adjustments = read_adjustments(profile, fields["adjustments"])
        facts = replace(facts, adjustments=[adjustment.code for adjustment in adjustments])
    return facts if same_order(before, facts) else requoted(facts, profile)


def qualified(facts: Facts, fields: Mapping[str, Any], profile: Profile) -> Facts:
    """With what a reply says outside `items`: a `servico`, and parameters."""
    before, given = facts, gathering.parameters(fields)
    service = profile.service(gathering.named_service(fields))
    items = facts.all_items
    if service and not gives_items(fields) and service.code not in _codes(items):
        kept = facts.qualification_data if len(items) < 2 else {}
        items = [{"servico": service.code, QUANTITY: None, "qualification_data": kept}]
    if not items:
        return replace(facts, qualification_data=gathering.merged(facts.qualification_data, given))
    for key, value in given.items():
        position = _position_for(key, items, service, profile)
        item = items[position]
        if key == QUANTITY and item[QUANTITY] and not gives_items(fields):
            _refuse_second_quantity(item, value)
        data = gathering.merged(item["qualification_data"], {key: value})
        items[position] = {**item, "qualification_data": data}
    facts = _with_items(facts, items)
    return facts if same_order(before, facts) else requoted(facts, profile)


def same_order(one: Facts, other: Facts) -> bool:
    """Whether nothing that a price depends on differs."""

    def order(facts: Facts) -> object:
        return [(i["servico"], i[QUANTITY]) for i in facts.all_items], list(facts.adjustments)

    return order(one) == order(other)


def requoted(facts: Facts, profile: Profile, *, required: bool = False) -> Facts:
    """At today's prices; with no quote while a quantity is unknown. Raises Unquotable."""
    if facts.quote_edited and facts.quote:
        return facts
    if not required and not any(item[QUANTITY] for item in facts.all_items):
        return replace(facts, quote=None)
    items = read_items(profile, facts.all_items)
    try:
        quote = make_quote(items, read_adjustments(profile, facts.adjustments))
    except MissingQuantity:
        if required:
            raise
        return replace(facts, quote=None)
    return replace(facts, quote=quote.to_json())


def first_missing(facts: Facts, profile: Profile) -> tuple[Service, Parameter] | None:
    """What the customer must still say of an item, its quantity included if the sum needs it."""
    itemised = is_itemised(facts)
    for item in facts.all_items:
        if not (service := profile.service(item["servico"])):
            continue
        for parameter in service.parameters:
            if parameter.key not in item["qualification_data"]:
                return service, parameter
        if itemised and service.pricing and not item[QUANTITY]:
            return service, quantity_question(service)
    return None


def quantity_question(service: Service) -> Parameter:
    unit = f" ({service.pricing.unit})" if service.pricing and service.pricing.unit else ""
    return Parameter(QUANTITY, f"Qual é a quantidade{unit}?")


def is_itemised(facts: Facts) -> bool:
    """More than a lone `servico`."""
    items = facts.all_items
    return len(items) > 1 or any(item[QUANTITY] for item in items)


def _with_items(facts: Facts, items: Sequence[Entry]) -> Facts:
    first = items[0]
    data = first["qualification_data"]
    return replace(facts, items=list(items), service=first["servico"], qualification_data=data)


def _codes(items: Sequence[Entry]) -> list[str]:
    return [item["servico"] for item in items]


def _carried_over(item: Item, items: Sequence[Item], facts: Facts) -> Entry:
    """An entry keeps what was known of it: null or empty never erases."""
    twins = [other for other in items if other.service is item.service]
    earlier = [entry for entry in facts.all_items if entry["servico"] == item.service.code]
    position = twins.index(item)
    known: Entry = {QUANTITY: None, "qualification_data": {}}
    if position < len(earlier) <= len(twins):  # when a twin is dropped, nothing says which
        known = earlier[position]
    elif not facts.service and item is items[0]:
        known = {**known, "qualification_data": facts.qualification_data}
    quantity = item.to_json()[QUANTITY] or known[QUANTITY]
    given = gathering.parameters(item.qualification_data)
    if quantity != known[QUANTITY] and _asks_how_many(item.service):
        given = {QUANTITY: quantity, **given}
    data = gathering.merged(known["qualification_data"], given)
    return {"servico": item.service.code, QUANTITY: quantity, "qualification_data": data}


def _asks_how_many(service: Service) -> bool:
    """Whether the item's quantity answers a parameter. Square metres do not count banners."""
    is_counted = not service.pricing or service.pricing.step % 1 == 0
    return is_counted and any(parameter.key == QUANTITY for parameter in service.parameters)


def _position_for(key: str, items: Sequence[Entry], named: Service | None, profile: Profile) -> int:
    """The named item, else one that asks for this parameter; of several, one that lacks it."""

    def fitness(position: int) -> tuple[bool, bool, bool]:
        item = items[position]
        service = profile.service(item["servico"])
        asks = any(parameter.key == key for parameter in (service.parameters if service else ()))
        return service == named, asks, asks and key not in item["qualification_data"]

    return max(range(len(items)), key=fitness)


def _refuse_second_quantity(item: Entry, value: object) -> None:
    """Otherwise the summary would show one quantity and charge for another."""
    known = (item[QUANTITY], item["qualification_data"].get(QUANTITY))
    if str(value) not in map(str, known):
        raise Unquotable('Para informar ou mudar uma quantidade, envie "items" com a lista toda.')
