import io
import zipfile

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Pt

from agents.knowledge.reading import limits
from tests.agents.knowledge.files import read, refusal, sections


def saved(document):
    document.save(file := io.BytesIO())
    return file.getvalue()


def test_it_reads_headings_and_lists_without_the_running_header():
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Uso comercial"
    document.add_heading("Manual", 0)
    document.add_heading("Trocas", 1)
    document.add_paragraph("Embale o produto.", "List Number")
    document.add_paragraph("Leve ao correio.", "List Number")
    document.add_paragraph("Guarde o recibo.", "List Bullet")
    assert read("a.docx", saved(document)).title == "Manual"
    assert sections("a.docx", saved(document)) == [
        ("Manual › Trocas", "1. Embale o produto.\n2. Leve ao correio.\n• Guarde o recibo.")
    ]


def test_it_finds_headings_made_by_hand():
    document = docx.Document()
    document.add_paragraph().add_run("Pagamento").font.size = Pt(18)
    document.add_paragraph().add_run("Atraso").bold = True
    document.add_paragraph("Boletos vencidos têm multa.")
    assert sections("a.docx", saved(document)) == [
        ("Pagamento › Atraso", "Boletos vencidos têm multa.")
    ]


def test_a_merged_cell_serves_every_row_that_it_covers():
    document = docx.Document()
    table = document.add_table(4, 3)
    rows = [
        ("Fretes", "", ""),
        ("Estado", "Cidade", "Prazo"),
        ("AM", "Manaus", "5"),
        ("", "Tefé", "9"),
    ]
    table.cell(0, 0).merge(table.cell(0, 2))
    table.cell(2, 0).merge(table.cell(3, 0))
    for y, row in enumerate(rows):
        for x, words in enumerate(row):
            if words:
                table.cell(y, x).text = words
    assert sections("a.docx", saved(document))[0][1].splitlines() == [
        "Fretes",
        "Estado: AM; Cidade: Manaus; Prazo: 5",
        "Estado: AM; Cidade: Tefé; Prazo: 9",
    ]


def test_it_accepts_tracked_changes_and_reads_a_text_box_once():
    note = "<w:p><w:r><w:t>Só com nota.</w:t></w:r></w:p>"
    box = f"<w:pict><w:txbxContent>{note}</w:txbxContent></w:pict>"
    paragraph = f"""<w:p {nsdecls("w")}
        xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006">
      <w:r><w:t xml:space="preserve">Garantia de </w:t></w:r>
      <w:del><w:r><w:delText>seis</w:delText></w:r></w:del>
      <w:moveFrom><w:r><w:t>nove</w:t></w:r></w:moveFrom>
      <w:r><w:rPr><w:vanish/></w:rPr><w:t>talvez</w:t></w:r>
      <w:ins><w:r><w:t>doze meses.</w:t></w:r></w:ins>
      <w:r><mc:AlternateContent>
        <mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback>
      </mc:AlternateContent></w:r></w:p>"""
    document = docx.Document()
    document.element.body.insert(0, parse_xml(paragraph))
    assert sections("a.docx", saved(document)) == [("", "Garantia de doze meses.\nSó com nota.")]


def test_it_refuses_what_it_cannot_read(monkeypatch):
    empty = saved(docx.Document())
    assert refusal("a.docx", empty) == "no_text"
    assert refusal("a.docx", empty[:2000]) == "damaged"
    old_office = b"\xd0\xcf\x11\xe0" + bytes(600)
    assert refusal("a.docx", old_office) == "wrong_format"
    assert refusal("a.docx", old_office + "EncryptedPackage".encode("utf-16-le")) == "password"
    with zipfile.ZipFile(bomb := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as package:
        package.writestr("word/document.xml", " " * 2_000_000)
    assert refusal("a.docx", bomb.getvalue()) == "damaged"
    monkeypatch.setattr(limits, "MAX_XML_BYTES", 1_000_000)
    assert refusal("a.docx", bomb.getvalue()) == "too_large"


@pytest.mark.parametrize(
    ("start", "is_read"),
    [(b"<w:document>", False), ("<w:document>".encode("utf-16"), False), (b"\x89PNG", True)],
)
def test_it_limits_xml_under_any_name_but_not_pictures(monkeypatch, start, is_read):
    document = docx.Document()
    document.add_paragraph("Guarde o recibo.")
    with zipfile.ZipFile(file := io.BytesIO(saved(document)), "a") as package:
        package.writestr("word/media/image1.png", start + b"a" * 2_000_000)
    monkeypatch.setattr(limits, "MAX_XML_BYTES", 1_500_000)

    if is_read:
        assert sections("a.docx", file.getvalue()) == [("", "Guarde o recibo.")]
    else:
        assert refusal("a.docx", file.getvalue()) == "too_large"
