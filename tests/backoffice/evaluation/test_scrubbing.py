import pytest
from hypothesis import given
from hypothesis import strategies as st

from agents.validation import normalise
from backoffice.evaluation.scrubbing import NAME, Personal, Scrubber, introduced_names
from core.text import digits

KNOWN = [
    Personal(NAME, "Joana D'Ávila da Conceição"),
    Personal("phone", "+5541988776655"),
    Personal("cpf_cnpj", "52998224725"),
    Personal("cep", "80010010"),
    Personal("text", "Rua das Acácias, 42, Jardim Aurora", "Endereço"),
    Personal("text", "São Tomé", "Cidade"),
    Personal("text", "não", "Instituição"),
]


def scrub(text, known=KNOWN):
    return Scrubber([*known, *introduced_names(text)], "Sanger").scrub(text)


@pytest.mark.parametrize(
    ("text", "scrubbed"),
    [
        ("JOANA D'AVILA DA CONCEICAO", "Fulano Beltrano Sicrano da Fictício"),
        ("joana aqui, é Joana mesmo", "Fulano aqui, é Fulano mesmo"),
        ("[documento: laudo_joana_2.pdf]", "[documento: laudo_Fulano_2.pdf]"),
        ("(41) 98877-6655 ou 4188776655", "(41) 98000-0001 ou 4180000001"),
        ("+55 41 9 8877 6655", "+55 41 9 8000 0001"),
        ("cep 80.010-010, ou 80010010", "cep 00.000-001, ou 00000001"),
        ("moro em sao tome", "moro em Cidade Exemplo"),
        ("rua das acacias 42 jardim aurora", "Rua Exemplo, 100"),
        ("R. das Acácias nº 42, Jardim Aurora", "Rua Exemplo, 100, Endereço Exemplo"),
    ],
)
def test_it_replaces_a_known_value_in_any_spelling(text, scrubbed):
    assert scrub(text) == scrubbed


@pytest.mark.parametrize(
    ("text", "scrubbed"),
    [
        ("a@um.example,B@dois.example", "pessoa1@example.com,pessoa2@example.com"),
        ("liga no (21) 3456-7890", "liga no (21) 3000-0001"),
        ("RG 12.345.678-9 e CEP 22041-001", "RG 00.000.000-2 e CEP 00000-001"),
        ("52998224725 11977771234", "99999900100 11970000001"),
        ("entrega na Av. Sete Quedas, 310 apto 4", "entrega na Rua Exemplo, 100"),
        ("Sou a Odete, aluna do Prof. Teles", "Sou a Fulano, aluna do Prof. Beltrano"),
        ("meu nome é odete e quero Sanger", "meu nome é Fulano e quero Sanger"),
        ("veja https://a.example/odete ou @odete", "veja https://example.com/1 ou @exemplo1"),
    ],
)
def test_it_replaces_what_was_never_stored(text, scrubbed):
    assert scrub(text, known=[]) == scrubbed


def test_it_keeps_what_the_conversation_is_about():
    text = "Não, são 42 amostras de Sanger até 25/12/2026, por R$ 1.200.000,00. Joanete não."
    text += " A praça precisa de 3 placas em 2026-12-25."
    assert scrub(text, [*KNOWN, Personal(NAME, "Lab Sanger 🧬"), Personal(NAME, "🙂")]) == text


@pytest.mark.parametrize(
    ("kind", "value"),
    [
        ("cpf_cnpj", "529.982.247-25"),
        ("cpf_cnpj", "529.982.247-26"),
        ("cpf_cnpj", "111.111.111-11"),
        ("cpf_cnpj", "11222333000181"),
        ("cpf_cnpj", "12.ABC.345/01DE-35"),
        ("cpf_cnpj", "11.222.333/0001-80"),
        ("cpf_cnpj", "52998"),
        ("email", "Joana @ casa.example"),
        ("email", "joana@casa"),
        ("email", "joana.casa.example"),
        ("phone", "+1 415 555 2671"),
        ("phone", "41 8877-6655"),
        ("phone", "8877-6655"),
        ("cep", "80010-010"),
        ("cep", "8001-010"),
    ],
)
def test_it_keeps_a_value_as_valid_as_it_was(kind, value):
    scrubbed = scrub(value, [Personal(kind, value)])
    assert scrubbed != value
    assert bool(normalise(kind, scrubbed)) == bool(normalise(kind, value))


def test_it_keeps_an_unstored_document_valid_and_apart_from_another():
    first, second, again = scrub("111.444.777-35; 52998224725; 11144477735", []).split("; ")
    assert normalise("cpf_cnpj", first) == again != "11144477735"
    assert normalise("cpf_cnpj", second) not in (None, again, "52998224725")


@given(st.sampled_from([NAME, "text", "email", "phone", "cpf_cnpj", "cep"]), st.text(max_size=30))
def test_it_finds_a_phone_whatever_else_was_stored(kind, value):
    scrubbed = scrub(f"{value} | 41 98877-6655", [*KNOWN, Personal(kind, value)])
    assert "88776655" not in digits(scrubbed)
