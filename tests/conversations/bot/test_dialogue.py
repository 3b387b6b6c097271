"""What the customer reads agrees with what happens."""

import re

import pytest

from agents.models import Parameter
from agents.profile import invalidate_profile
from tests.support.providers import says


@pytest.mark.parametrize(
    "promise",
    [
        "Sinto muito! Vou transferir você para um atendente agora, aguarde.",
        "Vou te transferir, tudo bem?",
        "Já estou encaminhando o seu caso para a nossa equipe.",
        "Um momento, já chamo alguém do time.",
        "Vou passar o seu caso para alguém da nossa equipe. Se quiser, mande a foto.",
        "Você será transferida para um especialista.",
        "Um atendente vai continuar com você em instantes.",
        "Acionei o setor responsável.",
    ],
)
def test_a_promised_transfer_is_made_and_announced_once(customer, providers, promise):
    assert customer.ask(triagem=[says(1, promise), says(3, promise)]) == promise
    assert customer.session.state == "HANDOFF_PENDING"
    assert "prometeu" in providers.model_calls()[-1].text


def test_a_model_that_insists_on_the_promise_still_reaches_a_person(customer, company):
    reply = customer.reach("DATA_COLLECT").ask(coleta=says(6, "Vou chamar um atendente."))
    assert (reply, customer.session.state) == (company.text_handoff, "HANDOFF_PENDING")


@pytest.mark.parametrize(
    "text",
    [
        "Quer que eu chame um atendente?",
        "Se preferir, vou transferir você para a equipe.",
        "Assim que o cadastro terminar, vou passar o pedido para a equipe.",
        "Vou passar o pedido para a equipe depois do cadastro. Qual é o seu nome?",
        "Com os detalhes em mãos, nossa equipe continua com você por aqui.",
        "Vou te passar o endereço da nossa equipe: Rua dos Ipês, 10.",
        "Não vou transferir você sem avisar.",
        "Vamos transferir a arte para a lona.",
        "Nossa equipe vai confirmar o valor.",
    ],
)
def test_an_offer_or_a_later_step_is_no_promise(customer, text):
    assert (customer.ask(triagem=says(1, text)), customer.session.state) == (text, "TRIAGE")


@pytest.mark.parametrize(
    ("key", "value", "label"),
    [
        ("cpf_cnpj", "529.982.247-52", "CPF ou CNPJ"),
        ("email", "ana@example", "E-mail"),
        ("telefone", "9999-0000", "Telefone"),
        ("cep", "0100-100", "CEP"),
    ],
)
@pytest.mark.parametrize("code", [1, 2, 3])
def test_an_invalid_value_is_named_at_once(customer, company, code, key, value, label):
    customer.reach("CONFIRM")
    for _ in range(2):
        reply = customer.ask(f"É {value}", coleta=says(code, "Anotado!", **{key: value}))
        assert "não parece válido" in reply
        assert reply.endswith(f"conferir: {label}. Pode me enviar?")
        assert "Anotado" not in reply
        assert company.text_summary_question not in reply


def test_an_invalid_value_does_not_silence_later_replies(customer):
    customer.reach("DATA_COLLECT").ask("123", coleta=says(1, cep="123"))
    assert customer.ask("Sou a Ana", coleta=says(1, nome="Ana", cep="123")) == "Resposta."


def test_a_mexican_mobile_can_confirm(new_customer):
    customer = new_customer("5215512345678").reach("CONFIRM", telefone=None)
    customer.ask("Sim", coleta=says(4))
    assert customer.session.confirmed_at


def test_details_sent_with_the_yes_reach_the_new_subject(customer, providers):
    customer.reach("QUALIFYING").ask("Quero cartões", qualificacao=says(97))
    customer.ask("Sim, 500 em kraft", qualificacao=says(98), triagem=says(1, "Certo."))
    texts = [message.text for message in customer.session.messages.all()]
    assert texts == ["Quero cartões", "Sim, 500 em kraft", "Certo."]
    assert "Quero cartões\\nSim, 500 em kraft" in providers.model_calls()[-1].text


def test_an_order_goes_on_with_no_segment_known(customer):
    classified = says(2, segment="NAO_INFORMADO", intent="servico")
    customer.ask("Quero um banner", triagem=classified, qualificacao=says(1))
    assert (customer.session.state, customer.session.segment) == ("QUALIFYING", "")


def test_summaries_show_the_catalogs_questions_and_not_its_keys(customer):
    Parameter.objects.filter(key="quantidade").update(key="quantos_cartoes")
    invalidate_profile()
    identified = says(2, servico="Cartao", quantos_cartoes=500, papel="kraft")
    summary = customer.reach("QUALIFYING").ask(qualificacao=identified, coleta=says(2))
    assert "*Serviço:* Cartão de visita\n*Qual papel?* kraft\n*Quantos cartões?* 500\n" in summary
    customer.ask(coleta=says(5))
    assert "(Qual papel? kraft; Quantos cartões? 500)" in customer.session.summary


def test_roles_alternate_in_every_request(customer, store, providers):
    customer.providers.script(triagem=says(1, "longa " * 900))
    customer.write()
    customer.ask(triagem=["sem objeto", says(99, context_needed="FILES"), says(3)])
    store.question()
    store.message()
    calls = providers.seen("/model/chat/completions")
    assert len(calls) == 7
    for call in calls:
        roles = " ".join(message["role"] for message in call.json["messages"])
        assert re.fullmatch("system user( assistant user)*", roles)
