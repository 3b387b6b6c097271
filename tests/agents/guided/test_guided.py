import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agents.briefing import Returning
from tests.agents.guided.chat import Chat
from tests.agents.guided.companies import EMPTY, LAB, NOTARY, PET_SHOP

REQUEST = "Oi, preciso de sanguer para 12 amostras de plasmídeo, é para pesquisa"
DETAILS = [
    "meu nome é Pessoa Exemplo", "Ana@Example.invalid", "41 9999-0000", "529.982.247-25",
    "pessoa física", "80010-000", "Rua do Atendente, 10", "moro em Curitiba",
    "Quero um genoma completo depois",
]  # fmt: skip
STAGES = [[], ["quero genoma completo"], [REQUEST], [REQUEST, *DETAILS]]


def chat_after(*messages, profile=LAB):
    chat = Chat(profile)
    if messages:
        chat.say(*messages)
    return chat


def test_it_serves_a_customer_by_menus():
    chat = Chat(LAB)
    greeting = chat.say("oi, tudo bem?")
    assert "Olá, Ana!" in greeting
    assert "Laboratório Exemplo" in greeting
    chat.say("2", "1", "umas doze", *DETAILS, "Sim, está tudo certo!")
    assert (chat.ended, chat.facts.service, chat.facts.segment) == ("confirmed", "Sanger", "")
    assert chat.facts.qualification_data == {"tipo_amostra": "produto de PCR", "quantidade": "12"}
    assert [chat.facts.cadastral_data[field.key] for field in LAB.fields] == [
        "Pessoa Exemplo", "ana@example.invalid", "+5541999990000", "52998224725",
        "pessoa física", "80010000", "Rua do Atendente, 10", "Curitiba", DETAILS[-1],
    ]  # fmt: skip


def test_it_does_not_ask_for_what_the_first_message_said():
    chat = Chat(LAB)
    assert chat.say(REQUEST).endswith("nome completo?")
    assert chat.facts.qualification_data == {"tipo_amostra": "plasmídeo", "quantidade": "12"}


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("quanto custa o sanger?", "R$ 45,00"),
        ("quanto tempo demora o sanger", "3 dias úteis"),
        ("onde vocês ficam?", "Araucárias"),
        ("quais alvos vocês detectam no qPCR?", "Salmonella"),
        ("qual o horário de atendimento?", "todos os dias"),
    ],
)
@pytest.mark.parametrize("stage", STAGES)
def test_it_answers_a_question_and_stores_nothing(stage, question, answer):
    chat = chat_after(*stage)
    before = chat.facts
    assert answer in chat.say(question)
    assert chat.facts == before


def test_it_offers_to_go_on_after_a_price():
    chat = chat_after("quanto custa?")
    assert "R$ 45,00" in chat.say("2")
    assert "3 dias" in chat.say("e o prazo?")
    chat.say("sim, é para saúde")
    assert (chat.facts.service, chat.facts.segment) == ("Sanger", "SAÚDE")


def test_it_takes_a_yes_that_comes_with_details():
    chat = chat_after("quanto custa o sanger?", "quero sim, 10 amostras")
    assert chat.facts.qualification_data == {"quantidade": "10"}


def test_it_keeps_a_description_that_ends_in_a_question():
    text = "Preciso sequenciar 12 plasmídeos, é possível até sexta?"
    assert text in chat_after(REQUEST, *DETAILS[:-1], text).facts.cadastral_data.values()


def test_it_reads_a_burst():
    chat = chat_after(REQUEST)
    reply = chat.say(
        "Ana Exemplo\nmeu email é ana@example.invalid e o cpf 52998224725\nqual o prazo?"
    )
    assert "3 dias" in reply
    assert chat.facts.cadastral_data == {
        "nome": "Ana Exemplo", "email": "ana@example.invalid", "cpf_cnpj": "52998224725",
    }  # fmt: skip


def test_it_asks_again_for_an_invalid_value():
    chat = chat_after(REQUEST, "Ana Exemplo")
    assert "não parece válido" in chat.say("ana@")
    chat.say("ana arroba", "ana")
    assert (chat.ended, list(chat.facts.cadastral_data)) == ("incerteza", ["nome"])


@pytest.mark.parametrize(
    ("messages", "key", "value"),
    [
        (["não", "8", "Recife"], "cidade", "Recife"),
        (["sim, mas a cidade está errada", "Recife"], "cidade", "Recife"),
        (["não é essa cidade", "Recife"], "cidade", "Recife"),
        (["a cidade é São Paulo"], "cidade", "São Paulo"),
        (["o nome é Ana Lima"], "nome", "Ana Lima"),
        (["sim, mas o e-mail é b@example.invalid"], "email", "b@example.invalid"),
        (["não", "cep", "123", "01310100"], "cep", "01310100"),
    ],
)
def test_it_takes_a_correction_and_confirms_again(messages, key, value):
    chat = chat_after(REQUEST, *DETAILS)
    expected = chat.facts.cadastral_data | {key: value}
    assert chat.say(*messages).endswith("Está tudo certo?\n1. Confirmar\n2. Corrigir")
    chat.say("qual o prazo?", "👍")
    assert (chat.ended, chat.facts.cadastral_data) == ("confirmed", expected)


def test_it_changes_the_subject_only_on_a_yes():
    chat = chat_after(REQUEST, "na verdade quero qPCR")
    assert chat.say("não").endswith("nome completo?")
    chat.say("quero microbioma", "sim")
    assert chat.facts.service == "Metagenoma_Shotgun"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("quero falar com uma pessoa", "pedido_cliente"),
        ("Atendente", "pedido_cliente"),
        ("péssimo atendimento", "reclamacao"),
        ("quero cancelar", "cancelamento"),
        ("cadê o meu resultado?", "pos_venda"),
        ("não quero digitar", "recusa_texto"),
    ],
)
@pytest.mark.parametrize("stage", STAGES)
def test_it_hands_off_in_any_state(stage, text, reason):
    assert chat_after(*stage, text).ended == reason


@pytest.mark.parametrize("text", ["humano", "DNA humano", "microbioma de solo"])
def test_it_takes_an_answer_for_an_answer(text):
    assert chat_after(*STAGES[1], text).facts.qualification_data == {"organismo": text}


def test_it_gives_up_only_when_unsure_twice_in_a_row():
    chat = chat_after("oi", "xyz", "onde ficam?", "sangue")
    chat.say("menu", "xyz")
    assert not chat.ended
    chat.say("abc")
    assert chat.ended == "incerteza"


def test_it_records_what_the_catalog_lacks():
    chat = chat_after("vocês fazem teste de paternidade?", "0", "teste de paternidade")
    assert (chat.state, chat.ended) == ("OUT_OF_SCOPE", "teste de paternidade")


def test_it_asks_for_text_instead_of_a_picture():
    chat = chat_after(REQUEST)
    assert "texto" in chat.say("[imagem]")
    assert not chat.facts.cadastral_data


@pytest.mark.parametrize(("text", "ended"), [("pode ser terça", "pos_venda"), ("quero qPCR", "")])
def test_it_passes_an_answer_to_an_operator_back_to_the_team(text, ended):
    chat = Chat(LAB, Returning(operator="Bia", operator_message="Qual dia fica bom?"))
    assert ("Bia" in chat.say(text)) == bool(ended)
    assert chat.ended == ended


def test_it_offers_an_earlier_registration_for_reconfirmation():
    chat = Chat(PET_SHOP, Returning(registration={"tutor": "Ana", "pet": "Rex"}), "5511988887777")
    assert "Rex" in chat.say("quero banho")
    chat.say("sim")
    assert (chat.ended, chat.facts.cadastral_data["zap"]) == ("confirmed", "+5511988887777")


def test_it_serves_a_company_without_segments():
    chat = Chat(PET_SHOP)
    assert "Segunda a quarta: 09:00 às 18:00" in chat.say("abre sábado?")
    chat.say("banho e tosa, ele é pequeno", "não precisa", "Ana", "Rex", "11 98888-7777")
    chat.say("o nome do pet é Totó", "ok")
    assert chat.ended == "confirmed"
    assert chat.facts.qualification_data == {"porte": "pequeno", "busca": "Não"}
    assert chat.facts.cadastral_data == {"tutor": "Ana", "pet": "Totó", "zap": "+5511988887777"}


def test_it_pages_a_long_catalog():
    chat = Chat(NOTARY)
    assert len(chat.say("bom dia").splitlines()) < 20
    chat.say("mais", "12", "12.abc.345/01de-35", "sim")
    assert (chat.ended, chat.facts.service) == ("confirmed", "C12")


def test_it_tells_a_service_from_a_cancellation():
    chat = chat_after("cancelamento de protesto para pessoa jurídica", profile=NOTARY)
    assert (chat.facts.service, chat.facts.segment) == ("protesto", "PESSOA_JURIDICA")


def test_it_calls_a_person_when_there_is_no_catalog():
    assert chat_after("oi", "um bolo", profile=EMPTY).ended == "incerteza"


PHRASES = [*DETAILS, REQUEST, "sim", "não", "0", "1", "2", "mais", "[áudio]", "banho", "preço?"]


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(
    st.sampled_from([LAB, PET_SHOP, NOTARY, EMPTY]),
    st.lists(st.sampled_from(PHRASES) | st.text(), min_size=4, max_size=16),
)
def test_it_has_a_usable_reply_to_any_text(profile, messages):
    chat = Chat(profile)
    for text in messages:
        if not chat.ended:
            assert '{"s"' not in chat.say(text)
