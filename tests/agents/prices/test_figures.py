import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agents.prices.grounds import Grounds
from agents.prices.guard import wrong_prices
from agents.prices.money import reais
from tests.agents.prices.shop import ADJUSTMENTS, SERVICES

SOURCES = ["R$ 45,00 por reação", "R$ 1199.9", "Frete de doze reais. Prazo de 10 dias, 500 ml."]
PIECES = [
    *("R$", "US$", " ", ",", ".", "0", "45", "9" * 40, "mil", " e ", "reais", "custa ", "ß", "½"),
    *("%", "\n", "arte ", "banner ", "entrega ", "grátis ", "não ", " x ", "meio ", "¤"),
]


def invented(text, customer="", sources=SOURCES):
    return wrong_prices(text, Grounds(standing_texts=sources, question=customer))


@pytest.mark.parametrize(
    "price",
    [
        *["R$ 10", "R$10,00", "r$ 45,01", "R$ 1.234,56", "R$ 1 234,56", "R$ 1,2 mil", "R$ 45 mil"],
        *["10 reais", "dez reais", "três mil e quinhentos reais", "2 mil reais", "50 centavos"],
        *["quarenta e cinco reais e dez centavos", "BRL 10", "10 BRL", "US$ 45", "45 dólares"],
        *["R$\u00a0500", "Ｒ＄ １０", "R$ 0,00", "um real", "R$ `9,90", "R$\u200b9,90"],
    ],
)
def test_it_finds_a_price_that_no_source_gives(price):
    assert invented(f"Ótimo… É {price}, está bem?") == [price]


@pytest.mark.parametrize(
    ("text", "price"),
    [
        ("Custa 9,90.", "9,90"),
        ("O preço é de 80.", "80"),
        ("Sai por apenas 30 no Pix.", "30"),
        ("O valor é 300.", "300"),
        ("Fica 39,90 cada.", "39,90"),
        ("Em 3x de 19,90.", "19,90"),
        ("Custa 50 a unidade.", "50"),
        ("Custa 50/unidade.", "50"),
        ("Custa cinquenta.", "cinquenta"),
        ("De R$ 45 a 60.", "60"),
        ("São 9,90.", "9,90"),
        ("É só 9,90!", "9,90"),
        ("A partir de 9,90.", "9,90"),
        ("Sanger: 9,90 por reação.", "9,90"),
        ("R$ 45,00, ou 1.040,00 à vista.", "1.040,00"),
        ("Fica em 30 por reação.", "30"),
        ("Cobro 30 por amostra.", "30"),
    ],
)
def test_it_finds_a_price_without_a_currency(text, price):
    assert invented(text) == [price]


@pytest.mark.parametrize(
    "text",
    [
        "R$ 45, R$45,00, 45 reais ou quarenta e cinco reais.",
        "Custa **R$ 1.199,90**, ou BRL 1199.90.",
        "O frete é R$ 12,00.",
        "Três reações saem por R$ 135,00.",
        "4 x R$ 45,00 = R$ 180,00",
        "Uma dúzia custa R$ 540.",
    ],
)
def test_it_accepts_a_known_price_and_its_stated_multiples(text):
    assert invented(text) == []


@pytest.mark.parametrize(
    "text",
    [
        "Mede 10,50 x 3,20 cm, pesa 1.234,56 g e liga em 110/220 V.",
        "Fica 2,50 m acima do chão; são 2,00 por 1,50 metros.",
        "O total é 30 amostras, com pureza de 10,00%.",
        "Custa 2 vezes menos e chega em 10 dias.",
        "Há um real interesse, em 2 realizações.",
        "O pedido sai a 15 de março.",
        "O valor é um pouco maior.",
        "Custa um pouco mais.",
        "São 1,50 de altura, e vêm 12 por caixa; rende 2,50 por cento.",
        "O preço de 3 kits é R$ 135,00, e o preço de dois é R$ 90,00.",
        "São 20 contos de Machado de Assis.",
        "Foto em tamanho 100% real, motor Euro 5, tamanho EUR 42.",
    ],
)
def test_it_leaves_other_numbers_alone(text):
    assert invented(text) == []


@pytest.mark.parametrize("customer", ["São 24 amostras", "vinte e quatro", "duas dúzias", "x24"])
def test_it_multiplies_by_a_quantity_that_the_customer_stated(customer):
    assert invented("Total: R$ 1.080,00", customer) == []
    assert invented("Total: R$ 1.080,00", "São 23") == ["R$ 1.080,00"]


def test_it_takes_neither_a_price_nor_a_quantity_from_the_customers_offer():
    assert invented("R$ 10,00 ou R$ 450,00", "Faz por R$ 10,00?") == ["R$ 10,00", "R$ 450,00"]


def test_it_does_not_take_a_stray_fraction_for_a_quantity():
    assert invented("Sai por R$ 22,50", "Tubo de 0,5 ml") == ["R$ 22,50"]
    assert invented("Sai por R$ 112,50", "Quero 2,5 metros") == []


def test_it_allows_no_price_without_sources():
    assert invented("R$ 45", sources=[]) == ["R$ 45"]


@pytest.mark.parametrize(
    ("amount", "written"),
    [("199.9", "R$ 199,90"), ("1234567", "R$ 1.234.567,00"), ("0.005", "R$ 0,01"), ("", "")],
)
def test_it_writes_reais(amount, written):
    assert reais(amount) == written


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.decimals(min_value="0.01", max_value=10**7, places=2))
def test_it_reads_back_exactly_what_it_writes(amount):
    written = reais(str(amount))
    assert invented(written, sources=[f"R$ {amount}"]) == []
    assert invented(written, sources=[f"R$ {amount + 1}"]) == [written]


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3)).map("".join))
def test_it_reads_any_text(text):
    grounds = Grounds(SERVICES, ADJUSTMENTS, fetched_texts=[text[::-1]], stated=[text])
    assert all(wrong in text for wrong in wrong_prices(text, grounds))
