import json
from decimal import Decimal
from fractions import Fraction
from math import floor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agents.prices.items import Unquotable, read_adjustments, read_items
from agents.prices.quotes import MissingQuantity, Quote, make_quote, with_discount
from agents.prices.wording import fill_in, quote_text
from agents.profile import Adjustment, Service
from tests.agents.prices.shop import SHOP, pricing, profile


def quote_of(entries, adjustments=(), shop=SHOP):
    return make_quote(read_items(shop, entries), read_adjustments(shop, adjustments))


def quote(*adjustments, **quantities):
    return quote_of([{"servico": s, "quantidade": n} for s, n in quantities.items()], adjustments)


@pytest.mark.parametrize(
    ("quantities", "adjustments", "total"),
    [
        ({"cartao": 1000, "arte": 1}, ["entrega"], "164.90"),
        ({"cartao": 1000}, ["Pix"], "85.40"),
        ({"cartao": 5000}, ["entrega"], "374.50"),
        ({"cartao": "4000"}, ["entrega", "pix"], "341.62"),
        ({"arte": 5}, ["entrega", "pix"], "285.00"),
        ({"banner": 4.5}, [], "247.50"),
        ({"banner": "0,07"}, [], "3.85"),
    ],
)
def test_it_does_the_sum(quantities, adjustments, total):
    assert quote(*adjustments, **quantities).to_json()["total"] == total


@pytest.mark.parametrize(
    "quantity",
    [
        *(0, -1, 1.5, True, [1], {}, float("nan"), float("inf"), 1e300, 1e-300, 10**400),
        *("", "1.000", "1,000", "NaN", "1e3", "dois", "2 un", "1_000", "٣"),
    ],
    ids=lambda quantity: str(quantity)[:10],
)
def test_it_never_guesses_a_quantity(quantity):
    with pytest.raises(Unquotable, match='quantidade de "Criação da arte"'):
        quote(arte=quantity)


ART = {"servico": "arte", "quantidade": 1}


@pytest.mark.parametrize(
    ("entries", "adjustments", "reason"),
    [
        ([{"servico": "cartao", "quantidade": 500}], [], "múltiplo de 1.000"),
        ([{"servico": "caneca", "quantidade": 1}], [], '"caneca" não está no catálogo'),
        ([{"quantidade": 1}], [], "não está no catálogo"),
        ([], [], "Não há itens"),
        (ART, [], "lista de objetos"),
        (["arte"], [], "lista de objetos"),
        ([ART] * 51, [], "no máximo 50"),
        ([ART, ART | {"servico": "Criação da Arte"}], [], "duas vezes"),
        ([ART | {"qualification_data": "azul"}], [], "deve ser um objeto"),
        ([ART], ["amigo"], "Os que existem: entrega, pix, cupom"),
        ([ART], ["pix", "PIX"], "duas vezes"),
        ([ART], "pix", "lista de códigos"),
        ([{"servico": "fita", "quantidade": 1}], ["cupom"], "passam do valor"),
    ],
)
def test_it_says_why_it_cannot_quote(entries, adjustments, reason):
    with pytest.raises(Unquotable, match=reason):
        quote_of(entries, adjustments)


def test_an_item_may_wait_for_its_quantity_but_not_be_quoted_without_it():
    items = read_items(SHOP, [{"servico": "arte"}])
    assert items[0].to_json() == {"servico": "arte", "quantidade": None, "qualification_data": {}}
    with pytest.raises(MissingQuantity):
        make_quote(items)


def test_one_service_may_have_two_lines_that_differ():
    entries = [ART | {"qualification_data": {"para": use}} for use in ("cartão", "banner")]
    assert quote_of(entries).total == 120


def test_it_reads_as_lines_and_a_total():
    text = fill_in(
        "Fica assim: {orcamento}. Fechamos?", quote("entrega", "pix", cartao=4000, fita=2)
    )
    assert text.splitlines() == [
        "Fica assim:",
        "",
        "• Cartão de visita (4.000 cartões): R$ 359,60",
        "• 2 × Fita gomada: R$ 26,36",
        "• Desconto no Pix (5%): -R$ 19,30",
        "• Entrega: grátis",
        "*Total: R$ 366,66*",
        "",
        "Fechamos?",
    ]


def test_an_item_with_no_computable_price_leaves_no_total():
    partial = quote("pix", arte=1, fachada=None)
    assert partial.to_json()["total"] is None
    assert quote_text(partial).splitlines() == [
        "• Criação da arte: R$ 60,00",
        "• Fachada: a orçar",
        "• Desconto no Pix (5%): a calcular",
    ]
    with pytest.raises(Unquotable, match="não tem total"):
        with_discount(partial, amount=Decimal(1))


def test_an_operators_discount_replaces_the_last_one():
    plain = quote("entrega", arte=1)
    tenth = with_discount(plain, percent=Decimal(10))
    assert tenth.total == 69
    assert with_discount(tenth, amount=Decimal(75)).to_json()["total"] == "0.00"
    assert with_discount(tenth) == plain


@pytest.mark.parametrize("kind", ["amount", "percent"])
@pytest.mark.parametrize("size", ["0", "-1", "100.01", "0.001", "NaN", "Infinity", "1e40"])
def test_an_operators_discount_is_positive_and_within_the_total(kind, size):
    with pytest.raises(Unquotable):
        with_discount(quote(arte=1), **{kind: Decimal(size)})


CENTS = st.integers(0, 5_000_000)
LINES = st.tuples(
    CENTS,
    st.sampled_from([1, 3, 7, 12, 1000]),
    st.dictionaries(st.integers(1, 1000), CENTS, max_size=3),  # tiers
    st.integers(1, 100_000),  # hundredths of a unit
)


def half_up(cents):
    return floor(cents + Fraction(1, 2))


def hundredth(whole):
    return Decimal(whole) / 100


@given(st.lists(LINES, min_size=1, max_size=5), st.integers(-10_000, 10_000), CENTS, CENTS)
def test_its_total_equals_one_made_with_fractions(lines, basis_points, fee, free_from):
    services, entries, subtotal = [], [], 0
    for index, (cents, per, tiers, hundredths) in enumerate(lines):
        listed = [(start, hundredth(price)) for start, price in sorted(tiers.items())]
        priced = pricing(hundredth(cents), per, "0.01", tiers=listed)
        services.append(Service(f"s{index}", f"Item {index}", pricing=priced))
        entries.append({"servico": f"s{index}", "quantidade": hundredths / 100})
        rate = cents
        for start in sorted(tiers):
            if start * 100 <= hundredths:
                rate = tiers[start]
        subtotal += half_up(Fraction(rate * hundredths, 100 * per))
    share = half_up(Fraction(subtotal * abs(basis_points), 10_000))
    expected = subtotal + (share if basis_points > 0 else -share) + fee * (subtotal < free_from)
    adjustments = [
        Adjustment("fee", "Taxa", amount=hundredth(fee), free_from=hundredth(free_from)),
        Adjustment("share", "Parte", percent=hundredth(basis_points)),
    ]

    made = quote_of(entries, ["fee", "share"], profile(services, adjustments))

    stored = json.loads(json.dumps(made.to_json()))
    assert stored["total"] == f"{expected // 100}.{expected % 100:02}"
    assert Quote.from_json(stored) == made
