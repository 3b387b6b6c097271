"""Small files that would take the whole server with them."""

import io
import zipfile
import zlib

import docx
import pytest
from django.utils import translation

from agents.knowledge.reading import limits
from core.errors import Invalid
from tests.agents.knowledge.files import pdf
from tests.support.knowledge import teach


@pytest.fixture(autouse=True)
def _media(db, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path


def one_page(deflated):
    return (
        b"%%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n"
        b"2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj\n"
        b"3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 4 0 R>>endobj\n"
        b"4 0 obj<</Filter/FlateDecode/Length %d>>stream\n%s\nendstream endobj\n"
        b"trailer<</Root 1 0 R>>\n%%%%EOF"
    ) % (len(deflated), deflated)


def refusal(content, name):
    with pytest.raises(Invalid) as raised:
        teach(content, name)
    return raised.value


def test_it_stops_a_pdf_that_inflates_past_the_memory(monkeypatch):
    monkeypatch.setattr(limits, "MAX_MEMORY", 150 * limits.MEGABYTE)
    deflater = zlib.compressobj()
    first, megabyte = (
        deflater.compress(b" " * limits.MEGABYTE) + deflater.flush(zlib.Z_FULL_FLUSH)
        for _ in range(2)
    )

    assert refusal(one_page(first + megabyte * 300), "manual.pdf").code == "too_heavy"
    assert teach(pdf(["O recesso acontece em julho."]), "manual.pdf").passage_count == 1


def test_it_stops_a_page_that_keeps_the_processor_busy(monkeypatch):
    monkeypatch.setattr(limits, "MAX_PAGE_SECONDS", 0.2)

    assert refusal(one_page(zlib.compress(b"q Q " * 20_000_000)), "a.pdf").code == "too_heavy"


def test_it_stops_a_table_whose_cells_span_past_the_memory(monkeypatch):
    monkeypatch.setattr(limits, "MAX_MEMORY", 150 * limits.MEGABYTE)
    page = "<table><tr>" + "<td colspan=100 rowspan=100>a" * 5000

    assert refusal(page, "precos.html").code == "too_heavy"


def test_a_word_file_past_the_memory_is_not_called_damaged(monkeypatch):
    monkeypatch.setattr(limits, "MAX_MEMORY", 150 * limits.MEGABYTE)
    docx.Document().save(plain := io.BytesIO())
    body = b"<w:body>" + b"<w:p/>" * 3_000_000
    with zipfile.ZipFile(plain) as source, zipfile.ZipFile(long := io.BytesIO(), "w") as target:
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(b"<w:body>", body))

    assert refusal(long.getvalue(), "manual.docx").code == "too_heavy"


def test_a_refusal_keeps_its_cause_and_language():
    with translation.override("pt-br"):
        refused = refusal(b"%PDF-1.4 cortado", "manual.pdf")

    assert refused.code == "damaged"
    assert "danificado" in refused.detail
