"""The seller and the listings."""

from django.http import Http404, HttpRequest
from django.utils.text import slugify

from demo.simulators.mercadolivre import store
from demo.simulators.mercadolivre.endpoints import Json, endpoint


def find(item_id: str) -> store.Listing:
    if item_id not in store.LISTINGS:
        raise Http404
    return store.LISTINGS[item_id]


@endpoint("GET")
def me(request: HttpRequest) -> Json:
    return {"id": store.SELLER_ID, "nickname": store.NICKNAME, "site_id": "MLB"}


@endpoint("GET")
def item(request: HttpRequest, item_id: str) -> Json:
    listing = find(item_id)
    return {
        "id": listing.id,
        "title": listing.title,
        "seller_id": store.SELLER_ID,
        "status": "active",
        "sub_status": [],
        "price": float(listing.price),
        "currency_id": "BRL",
        "available_quantity": listing.stock,
        "condition": "new",
        "warranty": listing.attributes.get("Garantia"),
        "sale_terms": [],
        "shipping": {"mode": "me2", "free_shipping": True, "local_pick_up": False},
        "attributes": [
            {"id": slugify(name).upper(), "name": name, "value_name": value}
            for name, value in listing.attributes.items()
        ],
        "variations": [],
    }


@endpoint("GET")
def description(request: HttpRequest, item_id: str) -> Json:
    return {"text": "", "plain_text": find(item_id).description}


@endpoint("GET")
def sale_price(request: HttpRequest, item_id: str) -> Json:
    return {"amount": float(find(item_id).price), "regular_amount": None, "currency_id": "BRL"}
