import pytest

from agents.models import Service
from agents.profile import invalidate_profile
from backoffice.company_file import import_company
from tests.support import erp
from tests.support.knowledge import teach

PHONE = "5541988776655"
TERMS = """# Condições
## Trocas
O prazo de troca é de 7 dias. Peças personalizadas não são trocadas.
## Arquivos
Aceitamos arquivos em PDF, com sangria de 3 mm. A conferência custa R$ 12,00.
## Cancelamento
É possível cancelar sem multa até a aprovação da prova.
"""


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ("Qual o prazo de troca?", "7 dias. Peças personalizadas não"),
        ("aceitam arquivo em pdf", "sangria de 3 mm"),
        ("Quanto custa a conferência do arquivo?", "R$ 12,00"),
        ("Tem multa para cancelar?", "até a aprovação da prova"),
    ],
)
@pytest.mark.parametrize("before", [[], ["Quero cartão"]])
def test_it_quotes_the_passage_that_answers_and_goes_on(chat, before, question, words):
    teach(TERMS)
    ana = chat()
    reply = ana.say(*before, question)
    assert "Encontrei isto em *Condições*" in reply
    assert words in reply
    assert ("Qual é o papel?" in reply, ana.gaps, ana.ended) == (bool(before), [], "")


@pytest.mark.parametrize("question", ["Aceitam arquivos em CorelDraw?", "Qual é a senha do cofre?"])
def test_it_records_a_question_that_no_public_passage_answers(chat, question):
    teach(TERMS)
    teach("# Cofre\nA senha do cofre é 1234.", "interno.md", internal=True)
    ana = chat()
    assert "Não tenho essa informação" in ana.say(question)
    assert ana.gaps == [question]


def test_the_catalog_answers_for_its_own_items_and_a_person_for_a_cancellation(chat):
    teach(TERMS)
    ana = chat()
    assert "prazo de 2 dias" in ana.say("Quero cartão", "qual o prazo?")
    ana.say("Quero cancelar meu pedido")
    assert ana.ended == "cancelamento"


@pytest.fixture
def wholesaler(chat):
    rows = [
        f"  - {{code: {kind[:2]}{n}, name: {kind} {n} cm, category: {kind}s, price: 'R$ {n},00'}}"
        for kind in ("Caixa", "Envelope", "Etiqueta")
        for n in range(10, 40)
    ]
    rows.append("  - {code: FG, name: Fita gomada, category: Fitas, price: 'R$ 8,00'}")
    import_company("\n".join(["services:", *rows]).encode(), {})
    invalidate_profile()
    assert Service.objects.filter(active=True).count() == 91
    return chat()


def test_it_walks_a_large_catalog_by_category(wholesaler):
    assert "2. Envelopes" in wholesaler.say("Oi")
    ninth = wholesaler.say("2").split("9. ")[1].splitlines()[0]
    assert f"*{ninth}*. Qual é a quantidade?" in wholesaler.say("9")
    assert ninth.startswith("Envelope")
    wholesaler.say("3")
    assert wholesaler.facts.quote["lines"][0]["name"] == ninth


def test_it_finds_items_of_a_large_catalog_through_typos_and_sizes(wholesaler):
    reply = wholesaler.say("quanto fica 30 envelopes 30 cm e 2 fita gomda?")
    assert "Total: R$ 916,00" in reply
    assert "Quer incluir" in wholesaler.say("sim")


@pytest.fixture
def buyer(chat, providers):
    erp.create_lookup(providers, description="Situação e previsão de um pedido.")
    erp.serve(providers, erp.order(PHONE) | {"entrega": {"previsao": "2027-01-15"}})
    return chat(phone=PHONE)


@pytest.mark.parametrize(
    "messages", [["Cadê meu pedido?", "é o 4471"], ["Como está o pedido 4471?"], ["pedido 4471"]]
)
def test_it_shows_a_lookups_fields(buyer, messages):
    assert "• Status: A caminho\n• Entrega, previsão: 15/01/2027" in buyer.say(*messages)


def test_it_resumes_an_order_after_a_lookup(buyer):
    assert "Qual é o papel?" in buyer.say("Quero cartão", "cadê meu pedido anterior?", "4471")
    assert buyer.facts.qualification_data == {}


def test_someone_elses_order_is_not_found(buyer, providers):
    erp.serve(providers, erp.order("5511977776666"))
    assert "Não encontrei nada" in buyer.say("status do pedido 4471")
    assert "A caminho" not in buyer.say("4472")
    assert buyer.ended == "pos_venda"


@pytest.mark.parametrize(
    ("messages", "reason"),
    [
        (["status do pedido 4471"], "pos_venda"),
        (["cadê meu pedido?", "não sei o número"], "pos_venda"),
        (["cadê meu pedido? quero falar com um atendente"], "pedido_cliente"),
        (["quero a segunda via da nota do meu pedido"], "pos_venda"),
    ],
)
def test_it_calls_a_person_when_a_lookup_cannot_help(buyer, providers, messages, reason):
    erp.serve(providers, {}, status=500)
    buyer.say(*messages)
    assert buyer.ended == reason
