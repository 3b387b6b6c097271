"""What the guided engine must not take for an answer, and what it must."""

from dataclasses import replace

import pytest

from agents.profile import Parameter, Service
from tests.agents.guided.chat import Chat
from tests.agents.guided.companies import LAB, PET_SHOP

REQUEST = "Preciso de sanger para 12 amostras de plasmídeo, é para pesquisa"
DETAILS = [
    "Pessoa Exemplo", "ana@example.invalid", "41 9999-0000", "529.982.247-25", "Universidade",
    "80010-000", "Rua Um, 10", "Curitiba",
]  # fmt: skip
BEFORE = {
    "organismo": ["quero genoma completo"],
    "quantidade": ["quero genoma completo", "Bacillus"],
    "nome": [REQUEST],
    "instituicao": [REQUEST, *DETAILS[:4]],
    "endereco": [REQUEST, *DETAILS[:6]],
    "cidade": [REQUEST, *DETAILS[:7]],
    "descricao_solicitacao": [REQUEST, *DETAILS],
}
DIGRESSIONS = [
    "quanto custa?", "qual o horário?", "e o prazo", "me passa o valor", "isso fica quanto",
    "antes de continuar, quanto custa?", "Uma dúvida. Vocês emitem nota?", "aceita cartão",
    "ah, tem desconto pra estudante", "desculpa, dá pra parcelar", "vc é um robô",
    "vocês emitem nota fiscal para pessoa jurídica também?", "espera um pouco", "já te mando",
    "vou ver com meu chefe", "tô dirigindo", "só um minutinho", "não entendi", "achei meio caro",
    "mandei errado",
]  # fmt: skip


def asked_for(key):
    chat = Chat(LAB)
    chat.question = chat.say(*BEFORE[key]).splitlines()[-1].split(". ")[-1]
    return chat


def stored(chat):
    return chat.facts.qualification_data | chat.facts.cadastral_data


@pytest.mark.parametrize("key", BEFORE)
def test_it_stores_no_digression_and_asks_again(key):
    chat = asked_for(key)
    briefing = chat.briefing
    for text in DIGRESSIONS:
        chat.briefing = briefing
        assert chat.say(text).endswith(chat.question), text
        assert chat.facts == briefing.facts, text


@pytest.mark.parametrize("key", ["nome", "instituicao", "endereco", "cidade"])
@pytest.mark.parametrize("text", ["meu orientador que pediu isso", "é urgente", "não lembro agora"])
def test_it_takes_no_sentence_for_a_name_or_a_place(key, text):
    chat = asked_for(key)
    chat.say(text)
    assert key not in stored(chat)


@pytest.mark.parametrize("text", ["meu cachorro fugiu", "a entrega é grátis", "kkkk beleza"])
def test_it_takes_only_a_name_for_a_name(text):
    chat = asked_for("nome")
    chat.say(text)
    assert "nome" not in stored(chat)


@pytest.mark.parametrize(
    ("key", "answers"),
    [
        ("instituicao", ["silva e souza me", "eu trabalho por conta própria"]),
        ("endereco", ["xv de novembro 200 depois do mercado"]),
        ("nome", ["maria das dores de sá", "JOÃO PESSOA", "Ana Caro", "Ítalo Romano", "Tereza Tô"]),
        ("instituicao", ["Quanta Biotec", "Tem Desconto Ltda", "Preço Bom", "Humana Saúde"]),
        ("instituicao", ["não tenho empresa", "ufpr", "autônomo", "Agora Engenharia"]),
        ("endereco", ["rua vou vivendo, 12", "av. intendente magalhães 40", "Quadra 3, lote 2"]),
        ("endereco", ["estrada velha, km 4, depois da ponte", "Rua Um, 5. Bloco C"]),
        ("cidade", ["Espera Feliz", "espera feliz", "Não-Me-Toque", "passa e fica", "palmas - to"]),
        ("organismo", ["umano", "ascendente", "pendente", "uma bactéria que eu isolei", "não sei"]),
        (
            "descricao_solicitacao",
            ["Preciso que vocês confirmem uma mutação", "preciso ver o gene"],
        ),
        ("descricao_solicitacao", ["Vocês conseguem sequenciar 12 plasmídeos até sexta?"]),
    ],
)
def test_it_keeps_a_real_answer_that_looks_like_something_else(key, answers):
    for text in answers:
        chat = asked_for(key)
        chat.say(text)
        assert stored(chat).get(key) == text


@pytest.mark.parametrize(
    "text",
    [
        "Ana Lima, quanto custa?",
        "pera, já te falo\nAna Lima",
        "Ana Lima. E o prazo",
        "sou a Ana Lima",
        "Bom dia, voltei! Ana Lima",
    ],
)
def test_it_keeps_the_answer_that_comes_with_a_digression(text):
    chat = asked_for("nome")
    chat.say(text)
    assert stored(chat)["nome"] == "Ana Lima"


@pytest.mark.parametrize(
    ("text", "quantity"),
    [
        ("um amigo me indicou vocês", None),
        ("meu limite é 500 reais", None),
        ("acho que só uma amostra", "1"),
        ("uma amostra", "1"),
        ("acho que umas doze", "12"),
    ],
)
def test_it_tells_a_quantity_from_other_numbers(text, quantity):
    chat = asked_for("quantidade")
    chat.say(text)
    assert stored(chat).get("quantidade") == quantity


def test_it_takes_the_words_of_its_own_question_for_an_answer():
    parameters = (
        Parameter("garantia", "O aparelho tem garantia?"),
        Parameter("envio", "Como prefere receber?", ("Retirada", "Frete")),
        Parameter("andar", "Qual é o andar?"),
    )
    chat = Chat(replace(PET_SHOP, services=(Service("1", "Conserto", parameters=parameters),)))
    chat.say("conserto", "tem garantia", "frete", "primeiro")
    assert list(chat.facts.qualification_data.values()) == ["tem garantia", "Frete", "primeiro"]


def test_it_does_the_same_for_another_companys_fields():
    chat = Chat(PET_SHOP)
    chat.say("quero banho", "Ana")
    assert "09:00 às 18:00" in chat.say("abre sábado")
    chat.say("esqueci de trazer a carteirinha", "Rex")
    assert chat.facts.cadastral_data == {"tutor": "Ana", "pet": "Rex"}


@pytest.mark.parametrize("stage", [[], BEFORE["organismo"], BEFORE["nome"]])
def test_it_hears_a_misspelt_request_for_a_person(stage):
    for text in [
        "atendnte", "falar com umano", "atendenteee", "qro flr c/ atendete", "kero uma pesoa",
        "chama o gerete", "atendimeto humano", "quero fala cm algem",
        "não quero falar com robô",
    ]:  # fmt: skip
        chat = Chat(LAB)
        chat.say(*stage, text)
        assert chat.ended == "pedido_cliente", text


@pytest.mark.parametrize(
    "text",
    [
        "vou falar com o pessoal",
        "vou falar com algum colega",
        "n quero falar com atendnte",
        "eu conversei com o vendedor",
    ],
)
def test_it_hears_no_request_where_there_is_none(text):
    chat = asked_for("nome")
    chat.say(text)
    assert not chat.ended
    assert "nome" not in stored(chat)
