import io
from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import Image
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.lib.utils import ImageReader
from reportlab.platypus import Paragraph, SimpleDocTemplate, Table

from agents.knowledge.reading import limits
from tests.agents.knowledge.files import pdf, read, refusal, sections, write

STYLES = getSampleStyleSheet()
LEFT = [
    "A troca pode ser pedida em até",
    "sete dias depois da entrega, com",
    "a nota fiscal em mãos.",
]
RIGHT = [
    "O frete de volta fica por conta",
    "da loja quando o produto chega",
    "com defeito de fábrica.",
]


def typeset(*story, decorate=lambda canvas, document: None):
    document = SimpleDocTemplate(file := io.BytesIO())
    document.build(list(story), onFirstPage=decorate, onLaterPages=decorate)
    return file.getvalue()


def text(words, style="BodyText"):
    return Paragraph(words, STYLES[style])


def scan(canvas):
    canvas.drawImage(ImageReader(Image.new("L", (60, 80), 200)), 0, 0, 595, 842)


def running_lines(canvas, document):
    canvas.drawString(72, 810, "Distribuidora Aurora")
    canvas.drawString(400, 810, "Manual de vendas")
    canvas.drawString(270, 30, f"Uso comercial | {document.page}")


def test_it_finds_headings_by_size_and_by_bold():
    file = typeset(
        text("Pagamento", "Heading1"),
        text("<b>Atraso</b>"),
        text("Boletos vencidos têm multa de dois por cento."),
        text("Entrega", "Heading1"),
        text("Sai em dois dias úteis."),
    )
    assert sections("a.pdf", file) == [
        ("Pagamento › Atraso", "Boletos vencidos têm multa de dois por cento."),
        ("Entrega", "Sai em dois dias úteis."),
    ]


@pytest.mark.parametrize("across", [False, True])
def test_it_reads_two_columns_in_order(across):
    def page(canvas):
        placed = [
            (x, row, line)
            for x, side in ((72, LEFT), (320, RIGHT))
            for row, line in enumerate(side)
        ]
        for x, row, line in sorted(placed, key=lambda item: item[1] * across):
            canvas.drawString(x, 700 - 14 * row, line)
        canvas.setFontSize(20)
        canvas.drawCentredString(297, 740, "Trocas e devoluções na loja")

    assert sections("a.pdf", pdf(page)) == [
        ("Trocas e devoluções na loja", f"{' '.join(LEFT)}\n{' '.join(RIGHT)}")
    ]


def test_justified_columns_are_told_from_the_table_below_them():
    def page(canvas):
        write(canvas, [*LEFT, *LEFT], x=72)
        write(canvas, RIGHT[:1], x=320)
        words = ["da", "loja", "quando"]
        spare = canvas.stringWidth(RIGHT[0]) - canvas.stringWidth(" ".join(words))
        canvas.drawString(320, 686, " ".join(words), wordSpace=spare / 2)
        write(canvas, ["o produto chega", RIGHT[2]], x=320, y=672)
        write(canvas, ["Destino"], y=580)
        write(canvas, ["Prazo em", "dias úteis"], x=320, y=587)
        for y, row in ((555, ("Sul", "dois")), (535, ("Norte", "nove"))):
            write(canvas, row[:1], y=y)
            write(canvas, row[1:], x=320, y=y)

    ((_, found),) = sections("a.pdf", pdf(page))
    assert " ".join(found.split()).startswith(" ".join(LEFT + LEFT + RIGHT))
    assert found.endswith("Destino: Norte; Prazo em dias úteis: nove")


@pytest.mark.parametrize("repeat", [0, 1])
def test_a_row_keeps_its_column_names_on_every_page(repeat):
    rows = [(f"Cidade {n}", f"{n} dias", f"R$ {n},00") for n in range(150)]
    table = Table([("Destino", "Prazo", "Frete"), *rows], repeatRows=repeat)
    document = read("a.pdf", typeset(table, decorate=running_lines))
    assert document.pages > 3
    assert "\n".join(passage.text for passage in document.passages).splitlines() == [
        f"Destino: {city}; Prazo: {days}; Frete: {price}" for city, days, price in rows
    ]


@pytest.mark.parametrize("alignment", ["TOP", "MIDDLE", "BOTTOM"])
def test_a_wrapped_cell_stays_in_its_row(alignment):
    rows = [
        ("Problema", "Solução"),
        (
            "A máquina não liga depois de uma queda de energia",
            "Troque o fusível que fica atrás do painel e espere dez minutos antes de ligar",
        ),
        ("Faz ruído", "Aperte os quatro parafusos da base com a chave que vem na caixa"),
    ]
    cells = [[text(cell) for cell in row] for row in rows]
    table = Table(cells, colWidths=160, style=[("VALIGN", (0, 0), (-1, -1), alignment)])
    ((_, found),) = sections("a.pdf", typeset(table, text("Fim da lista.")))
    expected = [f"Problema: {problem}; Solução: {cure}" for problem, cure in rows[1:]]
    assert found.splitlines() == [*expected, "Fim da lista."]


def test_sentences_cross_pages_whole_and_running_lines_are_dropped():
    rules = [f"A regra {n} vale para todo pedido feito na loja de São Paulo." for n in range(300)]
    passages = read("a.pdf", typeset(text(" ".join(rules)), decorate=running_lines)).passages
    assert " ".join(passage.text for passage in passages).split() == " ".join(rules).split()
    assert all(passage.text.endswith("Paulo.") for passage in passages)
    assert {passage.page for passage in passages} == {1, 2, 3, 4}


@pytest.mark.parametrize(
    ("end", "start", "word"),
    [
        ("paga-", "mento", "pagamento"),
        ("segunda-", "feira", "segunda-feira"),
        ("couve-", "-flor", "couve-flor"),
        ("enviá-", "lo", "enviá-lo"),
        ("porta-", "copos", "porta-copos"),
        ("AB-", "120", "AB-120"),
    ],
)
def test_it_joins_broken_words_and_keeps_real_hyphens(end, start, word):
    file = pdf([f"Temos porta-copos, e falamos de {end}", f"{start} com o cliente."])
    assert f"de {word} com" in sections("a.pdf", file)[0][1]


def test_it_reads_a_turned_page_and_ignores_a_watermark():
    def page(canvas):
        canvas.rotate(90)
        write(canvas, LEFT, y=-200)
        canvas.rotate(45)
        canvas.drawString(50, -400, "RASCUNHO")

    assert sections("a.pdf", pdf(page)) == [("", " ".join(LEFT))]


def test_it_names_the_scanned_pages_but_not_the_blank_ones():
    document = read("a.pdf", pdf(LEFT, scan, scan, [], scan))
    assert document.unread_pages == (2, 3, 5)
    assert "2–3, 5" in document.warning
    assert not read("a.pdf", pdf(LEFT)).warning


def test_it_refuses_what_it_cannot_read(monkeypatch):
    def stamped(canvas):
        scan(canvas)
        canvas.drawString(300, 20, "Digitalizado pelo celular")

    assert refusal("a.pdf", pdf(scan)) == refusal("a.pdf", pdf(stamped)) == "scan"
    assert refusal("a.pdf", pdf([])) == "scan"
    assert refusal("a.pdf", pdf(LEFT, encrypt="segredo")) == "password"
    assert refusal("a.pdf", pdf(LEFT)[:400]) == "damaged"
    monkeypatch.setattr(limits, "MAX_PAGES", 1)
    assert refusal("a.pdf", pdf(LEFT, RIGHT)) == "too_many_pages"


def test_threads_read_at_once_and_each_reports_its_progress():
    def job(n):
        steps = []
        document = read("a.pdf", files[n], on_progress=lambda *step: steps.append(step))
        return document.passages[-1].text, steps

    files = [pdf(*[LEFT] * 9, [f"Arquivo {n}."]) for n in range(8)]
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(job, range(8)))
    assert results == [(f"Arquivo {n}.", [(p, 10) for p in range(1, 11)]) for n in range(8)]


def test_wide_gaps_after_full_stops_make_no_table():
    def page(canvas):
        write(canvas, ["Pague em dia.", "O boleto vence todo dia dez de cada mês."])
        canvas.drawString(165, 700, "A multa por atraso é de dois por cento.")
        canvas.drawString(315, 686, "Não há carência.")

    found = sections("a.pdf", pdf(page))[0][1]
    assert "dois por cento. O boleto vence" in " ".join(found.split())
