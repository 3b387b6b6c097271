"""A listing, as the context for an answer."""

import re
from http import HTTPStatus
from typing import Any

from core.payloads import dig, list_at, text_at
from sac.meli import api
from sac.meli.values import money
from sac.models import Account
from sac.snapshots import Listing, Variation

CONDITIONS = {"new": "novo", "used": "usado"}


def read_listing(account: Account, item_id: str) -> Listing | None:
    if not re.fullmatch(r"[A-Z]{3}[0-9]{1,29}", item_id):
        return None
    path = f"/items/{item_id}"
    item = api.get_optional(account, path, params={"include_attributes": "all"})
    if not isinstance(item, dict):
        return None
    description = api.get_extra(account, f"{path}/description")
    # The item's own price ignores promotions, and is being phased out.
    offer = _read_offer(account, path)
    list_price = money(item.get("price"))
    price = money(dig(offer, "amount")) or list_price
    condition = text_at(item, "condition")
    return Listing(
        id=item_id,
        title=text_at(item, "title"),
        status=text_at(item, "status"),
        price=price,
        regular_price=money(dig(offer, "regular_amount")),
        stock=text_at(item, "available_quantity"),
        condition=CONDITIONS.get(condition, condition),
        warranty=text_at(item, "warranty") or _warranty_terms(item),
        shipping=_shipping(item),
        permalink=_web_address(text_at(item, "permalink")),
        description=text_at(description, "plain_text"),
        attributes=_named_values(list_at(item, "attributes")),
        variations=[_variation(v, list_price, price) for v in list_at(item, "variations")],
    )


def _read_offer(account: Account, item_path: str) -> Any:
    """None for a listing that has no selling price of its own, however that is said."""
    try:
        params = {"context": "channel_marketplace"}
        return api.get(account, f"{item_path}/sale_price", params=params)
    except api.Refused as refusal:
        if refusal.status == HTTPStatus.UNAUTHORIZED:  # which says nothing of the listing
            raise
        return None


def describe(attributes: list[Any]) -> str:
    """Such as "Cor: Azul, Tamanho: M"."""
    return ", ".join(f"{name}: {value}" for name, value in _named_values(attributes).items())


def _named_values(attributes: list[Any]) -> dict[str, str]:
    pairs = ((text_at(a, "name") or text_at(a, "id"), text_at(a, "value_name")) for a in attributes)
    return {name: value for name, value in pairs if name and value}


def _variation(variation: Any, list_price: str, selling_price: str) -> Variation:
    price = money(dig(variation, "price"))
    return Variation(
        name=describe(
            list_at(variation, "attribute_combinations") + list_at(variation, "attributes")
        ),
        price=selling_price if price in ("", list_price) else price,
        stock=text_at(variation, "available_quantity"),
    )


def _warranty_terms(item: Any) -> str:
    terms = list_at(item, "sale_terms")
    return describe([term for term in terms if text_at(term, "id").startswith("WARRANTY")])


def _shipping(item: Any) -> str:
    facts = {
        "frete grátis": dig(item, "shipping", "free_shipping") is True,
        "Mercado Envios": dig(item, "shipping", "mode") in ("me1", "me2"),
        "enviado pelo Full": dig(item, "shipping", "logistic_type") == "fulfillment",
        "aceita retirada": dig(item, "shipping", "local_pick_up") is True,
    }
    return ", ".join(fact for fact, holds in facts.items() if holds)


def _web_address(url: str) -> str:
    return url if url.startswith(("https://", "http://")) else ""  # pages link to it
