"""Files that are long, wide or mostly empty, and small ones that unpack to a great deal."""

import io
import tracemalloc
import zipfile

import pytest
from django.utils import translation
from openpyxl import Workbook
from openpyxl.chart import BarChart
from openpyxl.xml.constants import SHARED_STRINGS, SHEET_MAIN_NS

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


def repacked(content, change):
    """`change` takes a part's name and its XML, and returns those to store."""
    with (
        zipfile.ZipFile(io.BytesIO(content)) as source,
        zipfile.ZipFile(edited := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as target,
    ):
        for name in source.namelist():
            target.writestr(*change(name, source.read(name).decode()))
    return edited.getvalue()


def workbook(rows, after=""):
    """A column of phones, with this XML below its header."""
    book = Workbook()
    book.active.append(["Celular"])
    book.save(plain := io.BytesIO())
    with zipfile.ZipFile(plain, "a") as package:
        package.writestr("xl/texts.xml", f'<sst xmlns="{SHEET_MAIN_NS}"></sst>')

    def fill(name, xml):
        texts = f'<Override PartName="/xl/texts.xml" ContentType="{SHARED_STRINGS}"/>'
        xml = xml.replace("</Types>", f"{texts}</Types>")
        return name, xml.replace("</sheetData>", f"{rows}</sheetData>{after}")

    return repacked(plain.getvalue(), fill)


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


@pytest.mark.parametrize(
    ("limit", "most", "end", "extra"),
    [
        ("MAX_TEXTS", 1999, "</sst>", "<si><t>a</t></si>"),
        ("MAX_KEPT_BYTES", 200_000, "</sst>", f"<si><t>{'a' * 150}</t></si>"),
        ("MAX_TAGS", 3999, "</sst>", "<si><t>a</t></si>"),
        ("MAX_TAGS", 3999, "</sheetData>", "<row><c/></row>"),
        ("MAX_OTHER_ELEMENTS", 1999, "</worksheet>", "<other/>"),
    ],
    ids=["texts", "texts' bytes", "texts' tags", "rows' tags", "others"],
)
def test_it_counts_what_would_take_memory_or_time(read, monkeypatch, limit, most, end, extra):
    full = repacked(workbook(ROW), lambda name, xml: (name, xml.replace(end, extra * 2000 + end)))
    assert len(read(full).entries) == 1
    monkeypatch.setattr(survey, limit, most)

    assert len(read(workbook(ROW)).entries) == 1
    with pytest.raises(InvalidSpreadsheet, match="too large"):
        read(full)


@pytest.mark.parametrize("folder", ["media", "drawings", "pivotCache"])
def test_a_sheet_is_read_and_limited_wherever_it_is_stored(read, folder):
    def move(*part):
        return [text.replace("worksheets/sheet1", f"{folder}/sheet1") for text in part]

    assert len(read(repacked(workbook(ROW), move)).entries) == 1
    with pytest.raises(InvalidSpreadsheet, match="too large"):
        read(repacked(workbook(f"<row>{'<c/>' * 1_000_000}</row>"), move))


@pytest.mark.parametrize(
    ("end", "piece"),
    [
        ("</styleSheet>", "<row>{}</row>"),
        ("</sst>", "<row>{}</row>"),
        ("</sheetData>", "<si>{}</si>"),
        ("</sheetData>", '<x:row xmlns:x="other">{}</x:row>'),
    ],
)
def test_rows_and_texts_out_of_place_count_as_kept(read, monkeypatch, end, piece):
    def misplace(name, xml):
        return name, xml.replace(end, piece.format("<a/>" * 2000) + end)

    monkeypatch.setattr(survey, "MAX_OTHER_ELEMENTS", 1999)
    assert len(read(workbook(ROW)).entries) == 1

    with pytest.raises(InvalidSpreadsheet, match="too large"):
        read(repacked(workbook(ROW), misplace))


def test_a_sheet_of_charts_is_passed_over(read):
    book = Workbook()
    book.active.append(["Celular"])
    book.active.append([41998765432])
    book.create_chartsheet("Gráfico", 0).add_chart(BarChart())
    book.save(content := io.BytesIO())

    assert len(read(content.getvalue()).entries) == 1


def test_a_part_that_is_not_xml_counts_if_it_is_loaded(read, monkeypatch):
    def spoil(name, xml):
        return name, "\1" * 300_000 if "theme" in name else xml

    content = repacked(workbook(ROW), spoil)
    assert len(read(content).entries) == 1
    monkeypatch.setattr(survey, "MAX_KEPT_BYTES", 200_000)

    with pytest.raises(InvalidSpreadsheet, match="too large"):
        read(content)


def test_a_part_that_is_never_loaded_does_not_count(read, monkeypatch):
    monkeypatch.setattr(survey, "MAX_TAGS", 100_000)
    with zipfile.ZipFile(content := io.BytesIO(workbook(ROW)), "a") as package:
        package.writestr("xl/calcChain.xml", f"<calcChain>{'<c/>' * 700_000}</calcChain>")

    assert len(read(content.getvalue()).entries) == 1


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
