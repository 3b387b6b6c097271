"""Pricing in the company file, the admin and the API."""

import re
from decimal import Decimal

import pytest
from django.utils import translation

from agents.models import Adjustment, ExtraColumn, Service
from agents.pricing import Pricing, Tier
from agents.profile import current_profile
from backoffice.company_file import InvalidCompanyFile, export_company, import_company
from core.models import AuditEntry, Company
from tests.support.admin_pages import signed_in, submit
from tests.support.api import error_of
from tests.support.company import UserFactory

FILE = """
company: {sells: products}
services:
  - code: cartao
    name: Cartão de visita
    category: Impressos
    extras: {Custo: "30,00"}
    pricing: {amount: "89,90", per: 1000, unit: cartões, tiers: [{from: 5000, amount: 74.9}]}
  - {code: arte, name: Criação da arte, price: "R$ 60,00"}
adjustments:
  - {code: pix, label: Desconto no Pix, percent: "-2,5"}
  - {code: entrega, label: Entrega, amount: "15.00", free_from: "300.00"}
registration:
  - {key: endereco, label: Endereço, question: "Onde?", required: false}
"""
TIERS = (Tier(Decimal(5000), Decimal("74.90")),)
CARDS = Pricing(Decimal("89.90"), Decimal(1000), "cartões", tiers=TIERS)


@pytest.fixture(autouse=True)
def loaded(company):
    Service.objects.all().delete()
    import_company(FILE, {})


def item(code="cartao"):
    return current_profile().service(code)


def test_the_file_gives_prices_and_adjustments_and_comes_back_the_same():
    exported = export_company()
    for model in (Service, Adjustment, ExtraColumn):
        model.objects.all().delete()
    import_company(exported, {})
    assert export_company() == exported
    profile = current_profile()
    assert (item().pricing, item("arte").pricing) == (CARDS, Pricing(Decimal(60)))
    assert item().price == (
        "R$ 89,90 por 1.000 cartões; a partir de 5.000, R$ 74,90 por 1.000 cartões"
    )
    assert [(a.percent, a.amount, a.free_from) for a in profile.adjustments] == [
        (Decimal("-2.5"), None, None),
        (None, 15, 300),
    ]
    assert not next(field for field in profile.fields if field.key == "endereco").required
    assert (item().extras, Service.objects.get(code="cartao").extras) == ((), {"Custo": "30,00"})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("services: [{code: a, name: A, price: R$ 50, pricing: {amount: 60}}]", "Make them agree"),
        ("services: [{code: a, name: A, price: R$ 6 o cento, pricing: {amount: 6}}]", "agree"),
        ("services: [{code: a, name: A, pricing: {amount: 6, per: 1.000}}]", "per: .* unclear"),
        ("services: [{code: a, name: A, pricing: {amount: 6, step: 0}}]", "more than zero"),
        ("services: [{code: a, name: A, pricing: {amount: 6, tiers: [5]}}]", "List the tiers"),
        ("services: [{code: a, name: A, pricing: 6}]", r"services\[0\].pricing"),
        ("adjustments: [{code: a, label: A}]", "either a percentage"),
        ("adjustments: [{code: a, label: A, percent: -101}]", "percent"),
        ("adjustments: [{code: a, label: A, percent: cinco, free_from: 3}]", "percent"),
    ],
)
def test_the_file_names_what_is_wrong(text, cause):
    with translation.override("en"), pytest.raises(InvalidCompanyFile, match=cause):
        import_company(text, {})


def edit(code, **changes):
    url = f"/admin/agents/service/{Service.objects.get(code=code).pk}/change/"
    return submit(signed_in("supervisor"), url, **changes)


def test_the_admin_saves_an_untouched_page_as_it_is():
    assert edit("cartao").status_code == 302
    assert item().pricing == CARDS
    assert not AuditEntry.objects.filter(action="SERVICE_CHANGED").exists()


def test_the_admin_drops_a_price_that_the_new_pricing_outdates():
    cost = f"extra_{ExtraColumn.objects.get().pk}"
    edit("arte", amount="70", unit="hora", step="0,5", tiers="10: 65,00", **{cost: "20"})
    assert item("arte").price == "R$ 70,00 por hora; a partir de 10, R$ 65,00 por hora"
    assert item("arte").pricing.step == Decimal("0.5")
    assert Service.objects.get(code="arte").extras == {"Custo": "20"}


def test_the_admin_refuses_a_price_that_contradicts_the_tiers():
    assert "Make them agree" in edit("cartao", price="R$ 99,90").text
    assert item().pricing == CARDS


def test_the_admin_takes_a_discount_with_a_decimal_comma():
    client = signed_in("supervisor")
    client.cookies["django_language"] = "pt-br"
    submit(client, "/admin/agents/adjustment/add/", code="b", label="Boleto", percent="-1,5")
    assert current_profile().adjustments[-1].percent == Decimal("-1.5")


def test_the_admin_uses_the_companys_word_and_forgives_a_typo():
    assert Company.current().item_word == "produto"
    page = signed_in("supervisor").get("/admin/agents/service/?q=vizita").text
    assert re.search(r"<title>\s*Products", page)
    assert "Cartão de visita" in page
    assert "Criação da arte" not in page


@pytest.fixture
def put(api):
    supervisor = UserFactory(role="supervisor")
    return lambda code, body: api("PUT", f"catalog/{code}/", body, user=supervisor)


def test_the_api_creates_then_changes_only_what_is_given(api, put):
    asked = [{"key": "cor", "question": "Qual cor?"}]
    new = {"name": "Fita gomada", "price": 13.18, "extras": {"custo": 4}, "parameters": asked}
    assert api("PUT", "catalog/FT/1/", new).status_code == 403
    assert put("FT/1", new).status_code == 201
    assert put("FT/1", {"price": "R$ 14,20"}).status_code == 200
    (found,) = api("GET", "catalog/?q=fita gomda").json()["results"]
    assert (found["pricing"], found["extras"]) == ({"amount": "14.20"}, {"Custo": "4"})
    assert item("FT/1").parameters[0].key == "cor"
    entry = AuditEntry.objects.get(action="SERVICE_CHANGED")
    assert entry.data["values"] == {"price": ["R$ 13,18", "R$ 14,20"]}


def test_the_api_takes_back_what_it_gave(api, put):
    for found in api("GET", "catalog/").json()["results"]:
        assert put(found["code"], found).json() == found
    assert not AuditEntry.objects.filter(action="SERVICE_CHANGED").exists()
    put("arte", api("GET", "catalog/?q=arte").json()["results"][0] | {"price": "70"})
    assert item("arte").pricing.amount == 70


@pytest.mark.parametrize(
    ("code", "body", "price"),
    [
        ("cartao", {"price": "R$ 99,90"}, "R$ 99,90 por 1.000 cartões"),
        ("cartao", {"price": "sob consulta"}, "sob consulta"),
        ("cartao", {"price": "R$ 0,10", "pricing": None}, "R$ 0,10"),
        ("arte", {"pricing": {"amount": 70.5}}, "R$ 70,50"),
    ],
)
def test_the_api_leaves_no_old_amount_in_force(put, code, body, price):
    assert put(code, body).json()["price"] == price == item(code).price


@pytest.mark.parametrize(
    "body",
    [
        {"price": "R$ 5,00", "pricing": {"amount": "6.00"}},
        {"pricing": {"amount": -1}},
        {"pricing": {"amount": "NaN"}},
        {"price": "1.234"},
        {"preco": "R$ 5,00"},
        {"name": ""},
        {"code": "outro"},
        {"price": "R$ 5,00", "parameters": [{"key": "servico", "question": "?"}]},
    ],
)
def test_the_api_refuses_and_changes_nothing(put, body):
    assert error_of(put("arte", body))[0] == 400
    assert item("arte").price == "R$ 60,00"
