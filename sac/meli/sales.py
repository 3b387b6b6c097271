"""Orders and their shipment, as the context for a message or a claim."""

from decimal import Decimal
from typing import Any

from core.payloads import dig, list_at, text_at
from sac.meli import api
from sac.meli.listings import describe
from sac.meli.values import iso_date, money, numeric_id
from sac.models import Account
from sac.snapshots import OrderItem, Sale, Shipment


def read_sale(account: Account, pack_or_order_id: object) -> Sale | None:
    """Mercado Livre puts an order's id where a pack's belongs when the order has no pack."""
    if not (sale_id := numeric_id(pack_or_order_id)):
        return None
    pack = api.get_extra(account, f"/packs/{sale_id}")
    order_ids = [numeric_id(dig(order, "id")) for order in list_at(pack, "orders")]
    orders = {
        order_id: order
        for order_id in order_ids or [sale_id]
        if order_id and (order := api.get_optional(account, f"/orders/{order_id}"))
    }
    if not orders:
        return None
    first = next(iter(orders.values()))
    totals = [money(dig(order, "total_amount")) for order in orders.values()]
    complete = all(totals) and len(orders) >= len(order_ids)
    return Sale(
        order_ids=list(orders),
        buyer_id=numeric_id(dig(first, "buyer", "id") or dig(pack, "buyer", "id")),
        status=", ".join(dict.fromkeys(text_at(order, "status") for order in orders.values())),
        created_at=iso_date(dig(first, "date_created")),
        total=str(sum(map(Decimal, totals))) if complete else "",
        items=[_item(line) for order in orders.values() for line in list_at(order, "order_items")],
        shipment=read_shipment(
            account, dig(pack, "shipment", "id") or dig(first, "shipping", "id")
        ),
    )


def read_shipment(account: Account, shipment_id: object) -> Shipment | None:
    if not (number := numeric_id(shipment_id)):
        return None
    shipment = api.get_extra(account, f"/shipments/{number}", headers={"x-format-new": "true"})
    if not shipment:
        return None
    status, substatus = text_at(shipment, "status"), text_at(shipment, "substatus")
    if status == "ready_to_ship" and substatus in ("picked_up", "in_hub"):
        status = "shipped"  # the carrier already has it
    return Shipment(
        status=status,
        substatus=substatus,
        tracking_number=text_at(shipment, "tracking_number"),
        estimated_delivery=iso_date(dig(shipment, "lead_time", "estimated_delivery_time", "date")),
    )


def _item(line: Any) -> OrderItem:
    return OrderItem(
        title=text_at(line, "item", "title"),
        variation=describe(list_at(line, "item", "variation_attributes")),
        quantity=text_at(line, "quantity"),
        unit_price=money(dig(line, "unit_price")),
    )
