"""Units, lots and wholesale prices, as spreadsheets really have them."""

import io
from decimal import Decimal

import pytest
from django.utils import translation
from openpyxl import Workbook

from agents.catalog import search
from agents.models import ExtraColumn, Service
from agents.pricing import to_data
from agents.profile import current_profile
from backoffice.catalog.exporting import export_catalog
from backoffice.catalog.importing import import_catalog
from backoffice.catalog.stored import stored_services
from backoffice.catalog.table import read_catalog
from backoffice.tables.problems import InvalidSpreadsheet

pytestmark = pytest.mark.usefixtures("db")
FROM_100 = {"amount": "10.00", "tiers": [{"from": 100, "amount": "8.50"}]}
BY_AREA = {"amount": "55.00", "unit": "m²", "step": "0.01"}
CARDS = {"amount": "89.90", "per": 1000, "tiers": [{"from": 5000, "amount": "74.90"}]}


def load(content):
    with translation.override("en"):
        table = read_catalog(content.encode() if isinstance(content, str) else content)
        return import_catalog(table, actor=None, deactivate_missing=False)


def row(header, cells):
    return f"Nome;{header}\nItem;{cells}"


def pricing():
    return to_data(current_profile().service("Item").pricing)


def download():
    return export_catalog(stored_services(), [column.name for column in ExtraColumn.objects.all()])


@pytest.mark.parametrize(
    ("header", "cells", "expected"),
    [
        ("Preço;Preço atacado;Qtd mínima", "10;8,50;100", FROM_100),
        ("PREÇO VAREJO;Qtde. mín.;ATACADO (R$)", "R$ 10,00;100 un;R$ 8,50", FROM_100),
        ("Preço;A partir de 100", "10;8,5", FROM_100),
        ("Preço;100+;500+", "10;8,50;", FROM_100),
        ("Preço;Preço atacado (100+)", "10;8,50", FROM_100),
        ("Preço;100 un ou mais", "10;8,50", FROM_100),
        ("1 a 99;100 a 499", "10;8,50", FROM_100),
        ("Até 99;Acima de 99", "10;8,50", FROM_100),
        ("Preço;Preço atacado;Qtd mínima", "10;-;100", {"amount": "10.00"}),
        ("Preço (milheiro);A partir de 5.000", "89,90;74,90", CARDS),
        ("Preço;Faixas de preço", "R$ 89,90 o milheiro;5000: 74,90", CARDS),
        ("Preço;Unidade;5000+", "89,90;MIL;74,90", CARDS),
        ("Preço", "R$ 55,00/m²", BY_AREA),
        ("Preço por m2", "55", BY_AREA),
        ("Preço;Un.", "55;M2", BY_AREA),
        ("Preço;Unidade", "10;UN", {"amount": "10.00"}),
        ("Preço;Unidade;Múltiplo", "10;saco;5", {"amount": "10.00", "unit": "saco", "step": 5}),
        ("Preço", "R$ 30 por 500 folhas", {"amount": "30.00", "per": 500, "unit": "folhas"}),
        ("Preço;Preço de custo;Custo a partir de 100", "10;4;3", {"amount": "10.00"}),
        ("Preço;Unidade", "a partir de R$ 45;kg", {}),
        ("Preço", "R$ 50 a 80", {}),
        ("Preço", "R$ 50 a vista", {}),
        ("Preço", "0", {}),
    ],
)
def test_it_reads_a_price_and_reads_it_back(header, cells, expected):
    load(row(header, cells))
    assert pricing() == expected
    assert load(row(header, cells)).writes == []
    content = download()
    assert load(content).writes == []
    Service.objects.all().delete()
    load(content)
    assert pricing() == expected


@pytest.mark.parametrize(
    ("header", "cells", "cause"),
    [
        ("Preço;Preço atacado", "10;8", "From what quantity"),
        ("Preço;Preço atacado;Qtd mínima", "10;8;", "Row 2, column Qtd mínima"),
        ("Preço;Acima de 100", "10;8", "A partir de 101"),
        ("100;500;1000", "30;60;90", "of the lot, or of each unit"),
        ("Preço (cento);Preço (milheiro)", "30;90", "means the same"),
        ("Preço;A partir de 100", "10;850", "not the total"),
        ("Preço (milheiro);5+", "89,90;74,90", "lots or of units"),
        ("Preço;100+", "sob consulta;8", "plain price"),
        ("Preço;100+", "10;1.234", "unclear"),
        ("Preço;Unidade", "R$ 55,00/m²;kg", "different units"),
        ("Preço (milheiro)", "R$ 30,00 o cento", "different units"),
    ],
)
def test_it_asks_instead_of_guessing(header, cells, cause):
    with pytest.raises(InvalidSpreadsheet, match=cause):
        load(row(header, cells))
    assert not Service.objects.exists()


@pytest.mark.parametrize(
    ("price", "expected"),
    [
        ("89,90", CARDS),
        ("99,90", {"amount": "99.90", "per": 1000}),
        ("R$ 55,00/m²", BY_AREA),
        ("sob consulta", {}),
        ("", {}),
    ],
)
def test_a_new_price_leaves_no_old_amount_in_force(price, expected):
    Service.objects.create(code="item", name="Item", pricing=CARDS)
    load(row("Prazo;Preço", f"2 dias;{price}"))
    assert pricing() == expected


def test_a_download_keeps_what_a_sentence_does_not_say():
    price, extras = "desde R$ 74,90", {"Preço atacado": "ligue", "Preço": "x"}
    ExtraColumn.objects.bulk_create(ExtraColumn(name=name) for name in extras)
    Service.objects.create(code="i", name="Item", price=price, pricing=CARDS, extras=extras)
    content = download()
    Service.objects.all().delete()
    load(content)
    assert Service.objects.values_list("price", "pricing", "extras").get() == (price, CARDS, extras)


def test_it_keeps_extra_columns_from_the_agents():
    book, file = Workbook(), io.BytesIO()
    book.active.append(["Nome", "Preço", "Grupo", "Custo", "Margem"])
    book.active.append(["Item", 10, "Fitas", 4.5, 0.55])
    book.active["E2"].number_format = "0%"
    book.save(file)
    assert load(file.getvalue()).new_columns == ["Custo", "Margem"]
    load(row("CUSTO", "5"))
    assert Service.objects.get().extras == {"Custo": "5", "Margem": "55%"}
    (item,) = current_profile().services
    assert (item.category, item.extras, item.pricing.amount) == ("Fitas", (), Decimal(10))


def test_a_long_list_takes_few_queries_and_can_be_searched(django_assert_max_num_queries):
    rows = [f"CX{n};Caixa modelo {n};{n + 1},50;Qual cor?" for n in range(1200)]
    with django_assert_max_num_queries(60):
        load("\n".join(["Código;Nome;Preço;Perguntas", *rows]))
    load("Código;Nome\nCX1100;Tubo postal")
    (found,) = search("tubo")
    assert (found.price, found.parameters.get().key) == ("R$ 1.101,50", "qual_cor")
