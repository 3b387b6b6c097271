import pytest

from agents.knowledge.reading import limits
from tests.agents.knowledge.files import pdf, read, refusal, sections


def test_markdown_is_cut_along_its_headings():
    source = (
        "---\nlayout: page\n---\n# Loja\n## Frete\n| Destino | Prazo |\n|-|-|\n| Sul | 2 dias |\n"
        "## Troca\n1. Peça a **ﬁcha**.\n2. Envie 2 m².\n"
    )
    assert read("a.md", source).title == "Loja"
    assert sections("a.md", source) == [
        ("Loja › Frete", "Destino: Sul; Prazo: 2 dias"),
        ("Loja › Troca", "1. Peça a ficha.\n2. Envie 2 m²."),
    ]


def test_a_saved_page_gives_only_its_content():
    page = """<html><head><title>Ajuda</title><style>p {}</style></head><body>
      <header>Entrar</header><nav>Início</nav><script>track()</script><!-- rascunho -->
      <h2>Preços</h2><p>Custa <del>R$ 90</del> R$ 70.<span style="display: none">oculto</span></p>
      <p hidden>antigo</p>
      <details><summary>Tem garantia?</summary>Sim, de um ano.</details>
      <h3><button aria-controls="r">Aceita Pix?</button></h3><div id="r" hidden>Aceitamos.</div>
      <h2>Ficha</h2><table><tr><td>Peso<td>2 kg<tr><td>Cor<td>Azul</table>
      <footer>Direitos reservados</footer>"""
    assert sections("a.html", page) == [
        ("Preços", "Custa R$ 70."),
        ("Preços › Tem garantia?", "Sim, de um ano."),
        ("Preços › Aceita Pix?", "Aceitamos."),
        ("Ficha", "Peso: 2 kg\nCor: Azul"),
    ]


def test_a_header_of_two_tiers_names_each_column():
    page = """<table><tr><th rowspan=2>Item<th colspan=2>Preço<tr><th>Varejo<th>Atacado
      <tr><td colspan=3>Papéis<tr><td>Sulfite<td>30<td>25</table>"""
    assert sections("a.htm", page) == [
        ("", "Papéis — Item: Sulfite; Preço Varejo: 30; Preço Atacado: 25")
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_text_file_has_headings_and_wrapped_lines(encoding):
    source = "DEVOLUÇÕES\r\nA devolução é aceita em até\r\nsete dias, sem exceção.\r\n"
    assert sections("A.TXT", source.encode(encoding)) == [
        ("DEVOLUÇÕES", "A devolução é aceita em até sete dias, sem exceção.")
    ]


def test_a_question_stays_with_all_of_its_answer():
    found = sections("a.txt", f"Como troco?\n{'Leve o produto à loja. ' * 60}\nTem Pix?\nSim.")
    assert [heading for heading, _ in found] == ["Como troco?", "Como troco?", "Tem Pix?"]


def test_a_heading_with_nothing_under_it_is_not_lost():
    assert sections("a.md", "# Loja\n**Fechamos no Natal**\n\n**Não há fiado**") == [
        ("Loja", "Fechamos no Natal\nNão há fiado")
    ]


def test_passages_are_even_and_never_cut_a_sentence():
    source = " ".join(f"O Sr. Lima, da Av. Sete, cita o art. {n} da norma." for n in range(200))
    texts = [text for _, text in sections("a.txt", source)]
    assert " ".join(texts) == source
    assert all(text.endswith("norma.") and len(text) <= 900 for text in texts)
    assert all(len(text) >= 500 for text in texts[:-1])


def test_text_with_no_full_stops_is_still_cut():
    assert max(len(text) for _, text in sections("a.txt", "palavra " * 2000)) <= 900


@pytest.mark.parametrize(
    ("name", "content", "code"),
    [
        ("a.doc", "texto", "unsupported_format"),
        ("a.pdf", "texto", "wrong_format"),
        ("a.txt", pdf(["texto"]), "wrong_format"),
        ("a.txt", "", "no_text"),
        ("a.md", " \n", "no_text"),
        ("a.html", "<script>start()</script>", "no_text"),
        ("a.html", "<div>" * 5000 + "texto", "damaged"),
    ],
    ids=range(7),
)
def test_it_names_why_a_file_is_refused(name, content, code):
    assert refusal(name, content) == code


def test_it_refuses_a_file_past_the_limits(monkeypatch):
    monkeypatch.setattr(limits, "MAX_CHARACTERS", 100)
    assert refusal("a.html", "<p>texto</p>" * 30) == "too_much_text"
    monkeypatch.setattr(limits, "MAX_BYTES", 100)
    assert refusal("a.html", "<p>texto</p>" * 30) == "too_large"


def test_the_name_of_an_empty_column_is_not_lost():
    source = "| Item | Cor | Só sob encomenda |\n|-|-|-|\n| Copo | Azul | |"
    assert sections("a.md", source) == [("", "Só sob encomenda\nItem: Copo; Cor: Azul")]
