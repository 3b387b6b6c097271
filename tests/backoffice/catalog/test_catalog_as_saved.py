"""Price lists as people really keep them, through the command."""

import io

import pytest
from django.core.management import CommandError, call_command
from django.utils import translation
from openpyxl import Workbook

from agents.models import Service

ACCOUNTING = '_-"R$"\\ * #,##0.00_-;\\-"R$"\\ * #,##0.00_-;_-"R$"\\ * "-"??_-;_-@_-'
BOTH = {"Cartão": "R$ 90,00", "Banner": "R$ 120,00"}


@pytest.fixture
def load(db, tmp_path):
    def load(content):
        file, said = tmp_path / "lista", io.StringIO()
        if isinstance(content, Workbook):
            content.save(file)
        else:
            file.write_bytes(content.encode() if isinstance(content, str) else content)
        with translation.override("en"):
            call_command("import_catalog", file, stdout=said)
        return said.getvalue()

    return load


def prices():
    return dict(Service.objects.values_list("name", "price"))


def priced(value, number_format="General"):
    book = Workbook()
    book.active.append(["Nome", "Preço"])
    book.active.append(["Cartão", value])
    book.active["B2"].number_format = number_format
    return book


@pytest.mark.parametrize(
    ("rows", "skipped"),
    [
        ("IMPRESSOS;\nCartão;90\nBANNERS;\nBanner;120\nObs.: válidos até 31/12;", [2, 4, 6]),
        ("Impressos\nCartão;90\nGrandes formatos\nBanner;120", [2, 4]),
        ("Cartão;90\n\nGrandes formatos;\nBanner;120\nPreços sujeitos a alteração;", [4, 6]),
        ("Cartão;90\nBANNER;\nBanner;120\nTotal;210\n* Frete à parte;a combinar", [3, 5, 6]),
    ],
)
def test_it_skips_and_names_headings_totals_and_footnotes(load, rows, skipped):
    said = load("Serviço;Preço\n" + rows)
    assert prices() == BOTH
    assert [number for number in range(9) if f"Row {number}, " in said] == skipped


def test_it_skips_a_heading_in_the_code_column(load):
    assert "IMPRESSOS" in load("Código;Nome;Preço\nIMPRESSOS;;\n1;Cartão;90\n2;Banner;120")
    assert prices() == BOTH


def test_it_keeps_a_service_that_has_no_price(load):
    load("Nome;Preço\nCartão;90\nArte final;\nBanner;120\nEntrega;")
    assert prices() == BOTH | {"Arte final": "", "Entrega": ""}


def test_it_follows_a_second_header(load):
    load("Serviço;Preço\nCartão;90,00\n;;\nServiço;Descrição;Preço\nBanner;Lona;120,00")
    assert prices() == BOTH
    assert Service.objects.get(name="Banner").description == "Lona"


def test_it_takes_no_value_for_a_header(load):
    load("Nome;Tipo;Ativo;Preço\nCartão;Produto;Ativo;a combinar\nProduto;Serviço;sim;120")
    assert prices() == {"Cartão": "a combinar", "Produto": "R$ 120,00"}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Nome,Preço,Descrição\nCartão,45,50\nBanner,120,Lona", "Row 2.*comma"),
        ("Nome,Preço,Descrição\nCartão,R$ 1.045,50 o cento", "Row 2.*comma"),
        ("Nome,Preço,Notas\nCartão,45,50\nBanner,120,Lona", "Row 2.*comma"),
        ("Nome,Preço,Descrição\nCartão, frente e verso,45", "Row 2.*comma"),
        ("Nome;Preço;Descrição\nCartão;9;a\nBanners;Descrição;Preço", "Row 3.*header"),
    ],
)
def test_it_refuses_a_row_whose_cells_moved(load, content, cause):
    with pytest.raises(CommandError, match=cause):
        load(content)


def test_it_reads_numbers_that_only_stand_side_by_side(load):
    load("Nome,Preço,Estoque\nCartão,90,50\nBanner,120,3")
    load("Nome,Preço,Prazo\nCartão,90,10 dias\nBanner,120,3 dias")
    assert prices() == BOTH


@pytest.mark.parametrize(
    ("value", "number_format", "price"),
    [
        (57.38499999999999, ACCOUNTING, "R$ 57,39"),
        (57.38, '"R$" #,##0', "R$ 57,00"),
        (0.035, "0.000", "R$ 0,035"),
        (100 / 3, "General", "R$ 33,33"),
        (0, ACCOUNTING, ""),
        (0, "0.00;-0.00;;@", ""),
        (0, "0.00", "R$ 0,00"),
        (" R$ -   ", "General", ""),
    ],
)
def test_it_reads_a_price_as_the_cell_shows_it(load, value, number_format, price):
    load(priced(value, number_format))
    assert prices() == {"Cartão": price}


def test_it_names_the_sheets_that_it_did_not_read(load):
    book = priced(90)
    book.create_sheet("Banners").append(["Serviço", "Preço por m²"])
    book.create_sheet("Vazia")
    said = load(book)
    assert "Banners" in said
    assert "Vazia" not in said


def test_it_does_not_count_empty_formatted_cells(load):
    book = priced(90)
    book.active["ZZ2"].number_format = book.active["B1048576"].number_format = "0.00"
    load(book)
    load("Nome;Preço" + ";" * 200 + "\nBanner;120\n" + ";;\n" * 5000)
    assert prices() == BOTH


def test_it_reads_excels_ms_dos_csv(load):
    load("Nome;Preço\r\nCartão;90,00\r\nBanner;120,00\r\n\x1a".encode("cp850"))
    assert prices() == BOTH


@pytest.mark.parametrize("encoding", ["cp1252", "cp850", "ascii"])
def test_it_knows_a_header_whose_accent_was_lost(load, encoding):
    load("Nome;Preço\r\nBanner;120,00\r\n".encode(encoding, "replace"))
    assert prices() == {"Banner": "R$ 120,00"}
