"""Packs, orders and their shipments."""

from datetime import timedelta

from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from demo.simulators.mercadolivre import store
from demo.simulators.mercadolivre.endpoints import Json, endpoint
from demo.simulators.mercadolivre.models import Purchase


@endpoint("GET")
def order(request: HttpRequest, pk: int) -> Json:
    purchase = get_object_or_404(Purchase, pk=pk)
    listing, claim = purchase.listing, purchase.claim
    item = {"id": listing.id, "title": listing.title, "variation_attributes": []}
    return {
        "id": pk,
        "status": "cancelled" if claim and claim.refunded_percentage == 100 else "paid",
        "pack_id": pk,
        "date_created": purchase.at,
        "total_amount": float(listing.price),
        "currency_id": "BRL",
        "order_items": [{"item": item, "quantity": 1, "unit_price": float(listing.price)}],
        "buyer": {"id": store.BUYER_ID},
        "seller": {"id": store.SELLER_ID},
        "shipping": {"id": pk},
        "mediations": [{"id": claim.pk}] if claim else [],
    }


@endpoint("GET")
def shipment(request: HttpRequest, pk: int) -> Json:
    purchase = get_object_or_404(Purchase, pk=pk)
    return {
        "id": pk,
        "status": "delivered" if purchase.delivered else "shipped",
        "substatus": None,
        "tracking_number": f"EX{pk % 10**9:09}BR",
        "logistic": {"mode": "me2", "type": "drop_off"},
        "lead_time": {"estimated_delivery_time": {"date": purchase.at + timedelta(days=4)}},
    }


@endpoint("GET")
def pack(request: HttpRequest, pk: int) -> Json:
    get_object_or_404(Purchase, pk=pk)
    return {
        "id": pk,
        "status": "released",
        "orders": [{"id": pk}],
        "shipment": {"id": pk},
        "buyer": {"id": store.BUYER_ID},
    }
