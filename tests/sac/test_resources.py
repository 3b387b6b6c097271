from datetime import UTC, datetime

import pytest

from core.errors import TemporaryFailure
from sac.meli.listings import read_listing
from sac.meli.sales import read_sale, read_shipment
from sac.meli.values import moment, money, numeric_id


@pytest.mark.parametrize(
    "written", ["13:00:00Z", "09:00:00-04:00", "09:00:00.000-0400", "13:00:00.000000000Z", "09:00"]
)
def test_it_reads_every_spelling_of_a_date(written):
    assert moment(f"2030-03-04T{written}") == datetime(2030, 3, 4, 13, tzinfo=UTC)


def test_it_reads_ids_and_prices_from_numbers_or_strings():
    assert numeric_id(2**53 + 1) == numeric_id(str(2**53 + 1)) == "9007199254740993"
    assert (money(19.9), money("20")) == ("19.90", "20.00")


@pytest.mark.parametrize("value", [None, True, "", "1/../2", "NaN", float("inf"), [], {"id": 1}])
def test_it_makes_nothing_of_other_values(value):
    assert (moment(value), money(value), numeric_id(value)) == (None, "", "")


def test_it_reads_a_listing_with_its_promotion_and_variations(store):
    blue = {"price": 149.9, "attribute_combinations": [{"name": "Cor", "value_name": "Azul"}]}
    item = store.item(variations=[blue | {"available_quantity": 3}])
    store.resources[f"/items/{item}/sale_price"] = {"amount": 120, "regular_amount": 149.9}
    listing = read_listing(store.account, item)
    assert (listing["price"], listing["regular_price"]) == ("120.00", "149.90")
    assert listing["variations"] == [{"name": "Cor: Azul", "price": "120.00", "stock": "3"}]
    assert listing["description"] == "Jarra de vidro de 1,5 litro."
    assert listing["attributes"] == {"Voltagem": "220 V"}
    (read,) = store.reads(f"/items/{item}")
    assert read.query == {"include_attributes": "all"}
    assert read.headers["Authorization"] == "Bearer APP_USR-1"  # or the stock is rounded


def test_it_reads_a_listing_without_a_description_or_an_offer(store):
    item = store.item(attributes=None, shipping=None)
    del store.resources[f"/items/{item}/description"], store.resources[f"/items/{item}/sale_price"]
    listing = read_listing(store.account, item)
    assert (listing["price"], listing["description"]) == ("149.90", "")


@pytest.mark.parametrize("status", [400, 410])
def test_it_keeps_the_listing_and_the_order_when_a_detail_is_refused(store, status):
    for path in ("/items/.*/description", "/packs/.*", "/shipments/.*"):
        store.fail("GET", path, (status, {"error": "bad_request"}))
    listing, sale = (
        read_listing(store.account, store.item()),
        read_sale(store.account, store.order()),
    )
    assert (listing["price"], listing["description"]) == ("149.90", "")
    assert (sale["total"], sale["shipment"]) == ("149.90", None)


def test_it_does_not_fall_back_on_the_list_price_during_an_outage(store):
    store.fail("GET", "/items/.*/sale_price", (500, {}))
    with pytest.raises(TemporaryFailure):
        read_listing(store.account, store.item())


def test_it_builds_no_path_from_what_is_not_an_id(store, providers):
    assert read_listing(store.account, "../users/me") is read_sale(store.account, "../x") is None
    assert not providers.requests


def test_it_joins_the_orders_of_a_pack(store):
    sale = read_sale(store.account, store.pack(orders=2))
    assert (len(sale["order_ids"]), len(sale["items"]), sale["total"]) == (2, 2, "299.80")
    assert sale["shipment"]["tracking_number"] == "QB123456785BR"
    assert [r.headers["x-format-new"] for r in store.reads("/shipments/.*")] == ["true"]


def test_it_tries_an_unknown_pack_as_an_order(store):
    order = store.order(shipping={"id": None})
    sale = read_sale(store.account, order)
    assert (sale["order_ids"], sale["shipment"]) == ([order], None)
    assert read_sale(store.account, "1") is None


@pytest.mark.parametrize(
    ("substatus", "status"), [("in_hub", "shipped"), ("printed", "ready_to_ship")]
)
def test_it_knows_when_the_carrier_already_has_the_parcel(store, substatus, status):
    shipment = store.shipment(status="ready_to_ship", substatus=substatus)
    assert read_shipment(store.account, shipment)["status"] == status
