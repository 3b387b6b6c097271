"""The guided engine with values that are mistyped, pasted or given early."""

from dataclasses import replace

import pytest

from tests.agents.guided.chat import Chat
from tests.agents.guided.companies import LAB
from tests.agents.guided.test_guided import DETAILS, REQUEST, chat_after


def test_a_wrong_cpf_gets_a_second_chance():
    chat = chat_after(REQUEST, *DETAILS[:3])
    assert "não parece válido" in chat.say("529.982.247-52")
    chat.say("opa, é 529 982 247 25")
    assert chat.facts.cadastral_data["cpf_cnpj"] == "52998224725"


@pytest.mark.parametrize("given", [0, 1, 4, 7, 9])
@pytest.mark.parametrize("text", ["meu cpf é 529.982.247-52", "CEP: 8001-000"])
def test_a_wrong_value_is_named_whatever_was_asked(given, text):
    chat = chat_after(REQUEST, *DETAILS[:given])
    before = chat.facts.cadastral_data
    assert "não parece válido" in chat.say(text)
    assert chat.facts.cadastral_data == before


def test_a_wrong_value_beside_a_right_one_is_named():
    chat = chat_after(REQUEST, DETAILS[0])
    assert "CPF ou CNPJ não parece válido" in chat.say("ana@example.invalid, cpf 52998224752")
    assert chat.facts.cadastral_data["email"] == "ana@example.invalid"


def test_a_wrong_correction_is_not_confirmed_by_the_next_yes():
    chat = chat_after(REQUEST, *DETAILS, "a cidade é Recife\no cep é 5001-000", "sim")
    assert not chat.ended
    chat.say("50010-000", "sim")
    assert (chat.ended, chat.facts.cadastral_data["cep"]) == ("confirmed", "50010000")


@pytest.mark.parametrize(
    ("text", "key", "value"),
    [
        (
            "o telefone certo é \u202a+55\u00a021\u00a097777\u20116666\u202c",
            "telefone",
            "+5521977776666",
        ),
        ("o cep é 01310\u2013100", "cep", "01310100"),
        ("o cpf é 111.444.777\u221235", "cpf_cnpj", "11144477735"),
        ("o cnpj é 12.abc.345/01de-35", "cpf_cnpj", "12ABC34501DE35"),
    ],
)
def test_it_reads_a_pasted_value(text, key, value):
    assert chat_after(REQUEST, *DETAILS, text).facts.cadastral_data[key] == value


def test_it_keeps_the_details_that_come_with_a_change_of_subject():
    chat = chat_after(REQUEST, "na verdade quero qPCR", "Sim, são 30 amostras")
    assert (chat.facts.service, chat.facts.qualification_data) == ("qPCR", {"quantidade": "30"})


@pytest.mark.parametrize(
    ("text", "segment"),
    [
        ("quero genoma completo", ""),
        ("sou pesquisadora e quero genoma completo", "PESQUISA"),
        ("genoma completo, uso industrial", "INDÚSTRIA"),
    ],
)
def test_it_infers_the_segment_or_goes_on_without_it(text, segment):
    chat = Chat(LAB)
    assert chat.say(text).endswith("Qual é o organismo?")
    assert chat.facts.segment == segment


def test_it_asks_for_the_segment_when_the_price_depends_on_it():
    service = replace(LAB.services[2], price="R$ 900,00; para pesquisa, R$ 700,00")
    chat = Chat(replace(LAB, services=(service,)))
    assert "1. Pesquisa" in chat.say("quero genoma completo")
    assert chat.say("a segunda").endswith("Qual é o organismo?")
    assert chat.facts.segment == "AGRO"
