"""Files that are long, wide or mostly empty, and small ones that unpack to a great deal."""

import io
import tracemalloc
import zipfile

import pytest
from django.utils import translation
from openpyxl import Workbook

from backoffice.contacts import reading
from backoffice.tables import sheets, survey
from backoffice.tables.problems import InvalidSpreadsheet

ROW = "<row><c><v>41998765432</v></c></row>"


@pytest.fixture
def read(company):
    def read(content):
        with translation.override("en"):
            return reading.read_contacts(content.encode() if isinstance(content, str) else content)

    return read


def workbook(rows, after=""):
    """A column of phones, with this XML below its header."""
    book = Workbook()
    book.active.append(["Celular"])
    book.save(plain := io.BytesIO())
    with (
        zipfile.ZipFile(plain) as source,
        zipfile.ZipFile(edited := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as target,
    ):
        for name in source.namelist():
            xml = source.read(name).decode()
            target.writestr(name, xml.replace("</sheetData>", f"{rows}</sheetData>{after}"))
    return edited.getvalue()


def test_memory_does_not_grow_with_the_rows(read):
    def peak(rows):
        content = "Nome;Celular;E-mail\n" + "".join(
            f"Cliente;(41) 9{80_000_001 + n};sem arroba\n" for n in range(rows)
        )
        tracemalloc.start()
        try:
            found = read(content)
            assert len(found.entries) == len(found.remarks) == rows
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    peak(1)  # what is loaded once
    assert peak(1500) - peak(300) < 1200 * 300  # a few copies of each row's 35 bytes of text


@pytest.mark.parametrize(
    ("rows", "after", "cause"),
    [
        (lambda: f"<row>{'<c/>' * 1_000_000}</row>", "", "too large"),
        (lambda: f"<row><c><v>{'1' * 3_000_000}</v></c></row>", "", "too large"),
        (lambda: '<row r="2000000000"><c><v>1</v></c></row>', "", "too large"),
        (lambda: ROW, '<mergeCells><mergeCell ref="A1:XFD1048576"/></mergeCells>', "too large"),
        (lambda: '<row><c r="XFD2"><v>1</v></c></row>', "", "100 columns"),
    ],
    ids=["empty columns", "long cell", "far row", "all merged", "far column"],
)
def test_it_refuses_a_workbook_past_a_limit(read, rows, after, cause):
    with pytest.raises(InvalidSpreadsheet, match=cause):
        read(workbook(rows(), after))


@pytest.mark.parametrize("limit", ["MAX_TEXTS", "MAX_TEXTS_BYTES", "MAX_OTHER_ELEMENTS"])
def test_it_counts_what_would_stay_in_memory(read, monkeypatch, limit):
    content = workbook(ROW, "<si><t>a</t></si><other/>" * 2000)
    assert len(read(content).entries) == 1
    monkeypatch.setattr(survey, limit, 1999)

    with pytest.raises(InvalidSpreadsheet, match="too large"):
        read(content)


def test_it_refuses_more_text_than_a_sheet_holds(read, monkeypatch):
    monkeypatch.setattr(sheets, "MAX_CHARACTERS", 100)

    with pytest.raises(InvalidSpreadsheet, match="million characters"):
        read("Celular\n" + "41998765432\n" * 10)


def test_empty_cells_as_far_as_a_sheet_goes_do_not_matter(read):
    painted = '<row><c r="XFD3"/></row><row r="1048576"><c r="A1048576"/></row>'

    for content in (workbook(ROW + painted), "Nome;Celular\n;41998765432" + ";" * 1_000_000):
        assert [entry.phone for entry in read(content).entries.values()] == ["5541998765432"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: "Celular" + ";Outra" * 100, "100 columns"),
        (lambda: "Nome;Celular\n" + ";" * 2_100_000, "Row 2 .* too long"),
        (lambda: "Nome;Celular\n" + "a;1\n" * 40 + "\n" * 1_100_000, "past row 1048576"),
    ],
    ids=["wide header", "endless row", "empty rows"],
)
def test_it_refuses_a_csv_file_past_a_limit(read, content, cause):
    with pytest.raises(InvalidSpreadsheet, match=cause):
        read(content())


def test_rows_with_one_phone_do_not_pile_up_labels(read):
    found = read("Celular;Etiquetas\n" + "".join(f"41998765432;vip, g{n}\n" for n in range(21)))

    assert [len(entry.labels) for entry in found.entries.values()] == [20]
    assert len(found.remarks) == 2


def test_it_refuses_a_label_for_every_customer(read):
    rows = (f"419{80_000_001 + n};obs {n}\n" for n in range(reading.MAX_LABELS + 1))

    with pytest.raises(InvalidSpreadsheet, match="different labels"):
        read("Celular;Etiquetas\n" + "".join(rows))
