import pytest

from agents.knowledge.search import find, recall
from agents.models import Article
from tests.support.knowledge import teach

MANUAL = """# Condições comerciais

## Pagamento em atraso
Boletos vencidos têm multa de dois por cento e juros de mora ao mês.

## Estacionamento
O estacionamento é gratuito e fica nos fundos do prédio. Sim, abre todo dia. Obrigado!

## Embalagem
Cada amostra viaja em tubo lacrado, dentro de caixa térmica.
"""


@pytest.fixture(autouse=True)
def manual(db):
    return teach(MANUAL, "condicoes.md")


def test_it_finds_a_passage_with_its_heading_and_source():
    best = find("vcs cobram multas se eu atrasar o boleto?", internal=False)[0]

    assert best.text.startswith("Condições comerciais › Pagamento em atraso\nBoletos vencidos")
    assert (best.title, best.source) == ("Condições comerciais", "condicoes.md")
    assert recall([best.reference], internal=False) == [best]


@pytest.mark.parametrize("said", ["oi", "Sim", "obrigado!", "bom dia, tudo bem?", "", "👍", '"*'])
def test_small_talk_finds_nothing(said):
    assert find(said, internal=True) == []


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("ESTACIONAMENTO gratis?", "fundos do prédio"),
        ("tem garagem?", "fundos do prédio"),
        ("estacionamneto", "fundos do prédio"),
        ("as embalagens sao termicas", "tubo lacrado"),
        ("vem em caicha?", "tubo lacrado"),
        ("bom dia! qual a penalidade se o pgto atrasar?", "juros de mora"),
        ("a AND OR NOT ( '; -- multa:* & ! \0 \ud800", "juros de mora"),
        ("lorem ipsum " * 5000 + "tem multa?", "juros de mora"),
    ],
    ids=lambda value: ascii(value[-24:]),
)
def test_it_forgives_the_way_customers_write(question, answer):
    assert answer in find(question, internal=False)[0].text


def test_a_subject_that_no_document_has_finds_nothing():
    assert find("vocês vendem bicicleta?", internal=False) == []


def test_an_internal_document_is_found_and_recalled_only_for_operators():
    teach("A margem mínima de revenda é o segredo ornitorrinco.", "margens.txt", internal=True)

    (secret,) = find("margem de revenda", internal=True)

    assert secret.internal
    assert find("margem de revenda ornitorinco", internal=False, articles=True) == []
    assert recall([secret.reference], internal=False) == []


def test_many_internal_passages_do_not_crowd_out_a_public_one():
    notes = "".join(f"# Nota {n}\nO frete para a rota {n} dá prejuízo.\n" for n in range(700))
    teach(notes, "notas.md", internal=True)
    teach("O frete é por nossa conta.", "frete.txt")

    assert [found.source for found in find("frete", internal=False)] == ["frete.txt"]


def test_common_words_still_tell_passages_apart():
    kinds = [("azul", "grande"), ("verde", "pequena")]
    rows = [f"# Item {n}\nPeça {' e '.join(kinds[n % 2])}.\n" for n in range(1400)]
    teach("".join(rows) + "# Item raro\nPeça azul e pequena.\n")

    assert "Item raro" in find("peça azul pequena", internal=False)[0].text


def test_articles_are_found_only_when_asked_for():
    Article.objects.create(
        code="jejum", title="Preparo", aliases=["dieta"], content="Oito horas sem comer."
    )

    (article,) = find("dieta", internal=False, articles=True)

    assert (article.text, article.source) == ("Preparo\nOito horas sem comer.", "jejum")
    assert [one.text for one in recall([article.reference], internal=False)] == [article.text]
    assert find("dieta", internal=False) == []


def test_a_lesser_result_is_an_excerpt_that_keeps_the_exception():
    filler = "Este texto trata de outro assunto, e ocupa bastante espaço na página. " * 5
    rule = f"A bicicleta tem seguro {'contra todo dano ' * 18}por um ano. Isso não vale para pneus."
    for name in "abc":
        teach(f"# Loja {name}\n{filler}{rule} Fim.", f"{name}.md")

    first, second, third = find("seguro da bicicleta", internal=False)

    assert filler in first.text
    assert filler in second.text
    assert third.text == f"Loja c\n[…] {rule} […]"
    assert filler in recall([third.reference], internal=False)[0].text


def test_the_api_gives_any_role_documents_and_articles(api):
    teach("A multa pode ser perdoada pelo gerente.", "alcadas.txt", internal=True)

    rows = api("GET", "knowledge/search/?q=perdoar%20multa").json()["results"]

    assert rows[0] == {
        "text": "A multa pode ser perdoada pelo gerente.",
        "title": "alcadas",
        "source": "alcadas.txt",
        "page": None,
        "internal": True,
    }
    assert api("GET", "knowledge/search/?q=%00").json() == {"next": None, "results": []}
