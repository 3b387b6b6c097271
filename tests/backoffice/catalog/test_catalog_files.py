import io
from datetime import date

import pytest
from django.utils import translation
from openpyxl import Workbook, load_workbook

from agents.models import Parameter, Service
from backoffice.catalog.changes import plan_changes
from backoffice.catalog.exporting import export_catalog
from backoffice.catalog.stored import stored_services
from backoffice.catalog.table import read_catalog
from backoffice.tables.problems import InvalidSpreadsheet

pytestmark = pytest.mark.usefixtures("db")
CLEAN = "Código;Nome;Preço\n7;Crachá – PVC;R$ 45,50\n"
HEADER = ["Código", "Nome", "Preço"]


def workbook(*rows, price_format=None, merge=None, before=(("Leia-me",),)):
    book = Workbook()
    for row in before:
        book.active.append(row)
    sheet = book.create_sheet("Lista")
    for row in rows:
        sheet.append(row)
    if price_format:
        sheet["C2"].number_format = price_format
    if merge:
        sheet.merge_cells(merge)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def plan(content):
    with translation.override("en"):
        return plan_changes(read_catalog(content.encode() if isinstance(content, str) else content))


def short_id(value):
    return "file" if isinstance(value, bytes) or len(value) > 60 else None


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        *(CLEAN.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "cp1252")),
        CLEAN.replace(";", "\t").replace("\n", "\r\n"),
        CLEAN.replace("R$ 45,50", "４５．５"),
        "sep=;\n" + CLEAN,
        "Serviços\n\n" + CLEAN + ";;\n\n",
        ";PRECO ;;nome;Estoque;CÓDIGO\n;45,5;;Crachá – PVC;3;7.0",
        "code,name,price\n7,Crachá – PVC,45.50",
        workbook(["Tabela"], [], HEADER, [7.0, "Crachá – PVC", 45.5]),
        workbook(HEADER, [7, "Crachá – PVC", 45.5], price_format="[$R$-416]\\ #,##0.00"),
    ],
    ids=short_id,
)
def test_it_reads_an_untidy_file_as_the_clean_one(content):
    (change,) = plan(content).new
    assert [change.new[f] for f in ("code", "name", "price")] == ["7", "Crachá – PVC", "R$ 45,50"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("Nome;Preço\n\nFaixa;1.234", "Row 3, column Preço, “1.234”: This amount is unclear"),
        ("Nome,Preço\nFaixa,45,50", "Row 2, column C, “50”"),
        ("Nome,Preço,Prazo\nA,45,50,\nB,3,", "Row 2, column D"),
        ("Nome;Preço\nFaixa;NaN", "This amount is unclear"),
        ("Nome;Prazo\nFaixa;3", "Add the unit"),
        ("Nome;Ativo\nFaixa;talvez", "“talvez”"),
        ("Nome\nFaixa\nFAIXA", "Row 2 is the same item"),
        ("Nome;Preço;Valor\nFaixa;1;2", "means the same"),
        ('Nome;Preço\n"Faixa;1\nLona;2', "Row 2 has unmatched quotes"),
        ("Nome;Perguntas\nFaixa;Cor? [azul", "one question a line"),
        ("Nome;Perguntas\nFaixa;Cor? {servico}", "reserved"),
        ("Código;Preço\nnovo;1", "needs a name"),
        ("Nome\n" + "a" * 201, "at most 200"),
        ("Nome\n" + "a\n" * 100_001, "more than 100000 items"),
        (b"a" * 16_000_000, "larger than 15 MB"),
        (b"", "No header"),
        (b"%PDF-1.7", "PDF"),
        (b"\xd0\xcf\x11\xe0", ".xls"),
        (workbook(HEADER)[:300], "damaged"),
        (export_catalog([]), "no item below"),
        (workbook(HEADER, [1, "Faixa", "=1+1"]), "formula has no result"),
        (workbook(HEADER, [1, "Faixa", date(2026, 3, 5)]), "holds a date"),
        (workbook(HEADER, [1, "Faixa", 4], price_format='"$"0.00'), "currency or unit"),
        (workbook(HEADER, [1, "Faixa", 4], before=[HEADER]), "Several sheets"),
    ],
    ids=short_id,
)
def test_it_names_the_cause_instead_of_guessing(content, message):
    with pytest.raises(InvalidSpreadsheet) as raised:
        plan(content)
    assert message in str(raised.value)


def test_it_gives_a_merged_price_to_each_of_its_rows():
    changes = plan(workbook(HEADER, [1, "Faixa", 1200], [2, "Lona"], merge="C2:C3")).new
    assert [change.new["price"] for change in changes] == ["R$ 1.200,00"] * 2


def test_it_exports_text_as_text_and_reads_it_back_unchanged():
    odd = Service.objects.create(
        code="7.0", name="=1+1", description="@a\r\n-b", price="+45", aliases=["a, b"], active=False
    )
    Parameter.objects.create(service=odd, key="k", question="Cor [RGB]?", choices=["a|b"])
    content = export_catalog(stored_services())
    cell = load_workbook(io.BytesIO(content))["Catálogo"]["B2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")
    assert (plan(content).writes, len(plan(content).unchanged)) == ([], 1)
