import json

import pytest

from agents.profile import current_profile
from backoffice.evaluation.anonymising import case_from_session
from backoffice.evaluation.case_format import parse_case
from backoffice.evaluation.playing import play
from core.text import fold
from handoff.actions import ownership
from tests.support.providers import says


@pytest.fixture
def odete(new_customer):
    return new_customer(phone="5541988776655", name="Dete Quaresma")


def written(case):
    return fold(json.dumps(case, ensure_ascii=False))


def test_it_makes_a_case_that_replays_without_the_customers_data(odete, settings):
    settings.MODEL = ""
    answers = {
        "nome": "Odete Quaresma",
        "email": "odete@casa.example",
        "cpf_cnpj": "529.982.247-25",
        "instituicao": "Padaria Trigal",
        "cep": "80010-010",
        "endereco": "Rua das Acácias, 42",
        "cidade": "São Tomé",
        "descricao_solicitacao": "Para a fachada; dúvidas com a Odete no 8877-6655",
    }
    for text in ["Quero um banner para varejo", "2x1", *answers.values(), "sim"]:
        odete.write(text)
    assert odete.session.confirmed_at

    case = case_from_session(odete.session)

    secrets = ["odete", "quaresma", "casa.", "529", "trigal", "80010", "acacias", "tome", "8877"]
    assert [secret for secret in secrets if secret in written(case)] == []
    assert case["expect"]["confirmed"] is True
    assert case["expect"]["cadastral_data"].keys() == {"telefone", *answers}
    assert play(parse_case(case), current_profile()).failures == []


def test_it_joins_a_burst_and_stops_where_people_took_over(odete, providers, ana):
    odete.post("Oi")
    odete.ask("aqui a dete", triagem=says(1))
    odete.ask("Veio errado", triagem=says(3, handoff_reason="reclamacao"))
    ownership.take_over(odete.session.pk, user=ana)
    odete.write("Obrigada, Ana")

    case = case_from_session(odete.session)

    assert case["messages"] == ["Oi\naqui a Fulano", "Veio errado"]
    assert case["expect"] == {
        "state": "HANDOFF_PENDING",
        "handoff_reason": "reclamacao",
        "confirmed": False,
    }


def test_it_expects_the_state_in_which_a_person_interrupted_the_bot(odete, ana):
    odete.reach("QUALIFYING")
    ownership.take_over(odete.session.pk, user=ana)
    assert case_from_session(odete.session)["expect"] == {"state": "QUALIFYING"}


def test_it_replaces_a_value_that_was_later_corrected(odete):
    odete.reach("DATA_COLLECT")
    odete.ask("Padaria Trigal", coleta=says(1, instituicao="Padaria Trigal"))
    odete.ask("Aliás, Doceria Favo", coleta=says(3, instituicao="Doceria Favo"))

    case = case_from_session(odete.session)

    assert case["messages"][-2:] == ["Instituição Exemplo", "Aliás, Instituição Exemplo 2"]
    assert case["expect"]["cadastral_data"]["instituicao"] == "Instituição Exemplo 2"


def test_it_leaves_a_new_subject_to_the_next_conversation(odete):
    odete.reach("QUALIFYING")
    change = says(98, subject_change_confirmed=True)
    odete.ask("Quero outra coisa", qualificacao=change, triagem=says(1))

    before, after = map(case_from_session, odete.sessions)

    assert before["messages"] == ["Mensagem 0", "Mensagem 1"]
    assert before["expect"] == {"state": "QUALIFYING"}
    assert (after["messages"], after["expect"]) == (["Quero outra coisa"], {"state": "TRIAGE"})
