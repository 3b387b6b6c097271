"""Each action code, from the webhook to the reply."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
import time_machine

from agents.models import Trace
from core.reasons import HandoffReason
from tests.support.company import REGISTRATION, set_policy
from tests.support.providers import says

AGENT = {"TRIAGE": "triagem", "QUALIFYING": "qualificacao"} | dict.fromkeys(
    ["DATA_COLLECT", "CONFIRM"], "coleta"
)
WAITING = "HANDOFF_PENDING"
SERVICE = says(2, segment="VAREJO", intent="servico")


@pytest.mark.parametrize(
    ("start", "output", "state", "fields"),
    [
        ("TRIAGE", says(1), "TRIAGE", {}),
        ("TRIAGE", says(2, segment="eventos", intent="duvida"), "TRIAGE", {"segment": "EVENTOS"}),
        ("TRIAGE", says(3, handoff_reason="?"), WAITING, {"handoff_reason": "pedido_cliente"}),
        ("TRIAGE", says(3, empresa_detectada="ACME"), WAITING, {"empresa_detectada": "ACME"}),
        ("TRIAGE", says(4), "OUT_OF_SCOPE", {}),
        ("TRIAGE", says(5), "TRIAGE", {}),
        (
            "QUALIFYING",
            says(1, a="flat", b=0, c="flat", qualification_data={"a": "nested", "c": None}),
            "QUALIFYING",
            {"qualification_data": {"a": "nested", "b": 0, "c": "flat"}},
        ),
        ("QUALIFYING", says(3, a="x"), "QUALIFYING", {"qualification_data": {}}),
        ("QUALIFYING", says(4), WAITING, {"handoff_reason": "incerteza"}),
        ("QUALIFYING", says(5, opcoes_apresentadas=["?"]), "QUALIFYING", {}),
        ("DATA_COLLECT", says(1), "DATA_COLLECT", {"service": "Banner"}),
        ("DATA_COLLECT", says(5), WAITING, {"handoff_reason": "incerteza"}),
        ("CONFIRM", says(1), "DATA_COLLECT", {}),
        ("CONFIRM", says(3, nome="", senha="x"), "DATA_COLLECT", {"cadastral_data": REGISTRATION}),
        ("CONFIRM", says(4, nome="Outra"), WAITING, {"cadastral_data": REGISTRATION}),
        ("CONFIRM", says(6, nome="Outra"), "DATA_COLLECT", {"cadastral_data": REGISTRATION}),
        ("CONFIRM", says(97), "CONFIRM", {"pending_subject_change_text": "Certo"}),
    ],
)
def test_it_follows_the_code(customer, start, output, state, fields):
    assert customer.reach(start).ask("Certo", **{AGENT[start]: output}) == "Resposta."
    session = customer.session
    assert (session.state, {name: getattr(session, name) for name in fields}) == (state, fields)


def test_an_agent_may_give_any_of_the_twelve_reasons(new_customer):
    assert len(HandoffReason) == 12
    for reason in HandoffReason.values:
        (customer := new_customer()).ask(triagem=says(3, handoff_reason=reason))
        assert customer.session.handoff_reason == reason


@pytest.mark.parametrize(
    ("start", "output", "reason", "calls"),
    [
        ("TRIAGE", "Olá!", "llm_invalid_json", 2),
        ("TRIAGE", says(1, ""), "llm_invalid_json", 2),
        ("TRIAGE", says(1, 'Veja {"s": 2}'), "llm_invalid_json", 2),
        ("TRIAGE", says(6), "llm_invalid_json", 2),
        ("TRIAGE", says(2, segment="LUA", intent="servico"), "llm_invalid_json", 2),
        ("TRIAGE", says(99, context_needed="OLD_SALE"), "incerteza", 1),
        ("TRIAGE", says(99, context_needed="FILES"), "incerteza", 3),
        ("TRIAGE", 401, "api_failure", 1),
        ("QUALIFYING", says(2, servico="Foguete"), "incerteza", 1),
    ],
)
def test_it_falls_back_to_a_person(customer, company, providers, start, output, reason, calls):
    before = len(customer.reach(start).providers.model_calls())
    assert customer.ask(**{AGENT[start]: output}) == company.text_handoff
    assert (customer.session.state, customer.session.handoff_reason) == (WAITING, reason)
    assert len(providers.model_calls()) - before == calls


def test_it_repairs_an_unusable_output_and_traces_both_calls(customer):
    assert customer.ask(triagem=["Olá!", says(1, "Oi!")]) == "Oi!"
    traces = Trace.objects.filter(turn=customer.messages[-1].turn).order_by("id")
    assert [(t.verdict, t.code) for t in traces] == [("unusable", None), ("accepted", 1)]


def test_three_agents_in_a_turn_send_one_message(customer):
    service = says(2, "B", servico="banner em lona", tamanho="2x1")
    assert customer.ask(triagem=SERVICE, qualificacao=service, coleta=says(1, "C")) == "C"
    assert [target for _, target in customer.edges] == ["TRIAGE", "QUALIFYING", "DATA_COLLECT"]
    assert customer.session.cadastral_data == {"telefone": f"+{customer.phone}"}


def test_an_incomplete_service_gets_the_catalogs_question(customer):
    reply = customer.reach("QUALIFYING").ask(qualificacao=says(2, servico="Cartao", quantidade=100))
    assert (reply, customer.messages[-1].options) == ("Qual papel?", ("fosco", "kraft"))


def test_code_writes_the_summary_that_the_customer_confirms(customer):
    summary = customer.reach("CONFIRM", cep=1001000).received[-1]
    assert "Resposta." not in summary
    assert all(value in summary for value in ("Banner em lona", "2x1", "01001-000", "Praça da Sé"))
    customer.ask("Sim", coleta=says(4))
    assert (customer.session.handoff_reason, bool(customer.session.confirmed_at)) == ("", True)
    assert "Cadastro confirmado" in customer.session.summary


def test_the_third_failed_validation_hands_off(customer):
    customer.reach("CONFIRM", cpf_cnpj="111.111.111-11", email="nada")
    for _ in range(2):
        assert "E-mail, CPF ou CNPJ" in customer.ask("Sim", coleta=says(4))
        assert customer.session.state == "CONFIRM"
    customer.ask("Sim")
    assert (customer.session.handoff_reason, customer.session.confirmed_at) == ("incerteza", None)


def test_each_field_remembers_its_message(customer, providers):
    customer.reach("DATA_COLLECT")
    customer.post("Sou a Joana")
    customer.ask("Moro em Recife", coleta=says(1, nome="Joana", cidade="Recife"))
    sources, texts = customer.session.field_sources, {m.pk: m.text for m in customer.messages}
    assert texts[sources["cadastral_data"]["nome"]] == "Sou a Joana"
    assert texts[sources["cadastral_data"]["cidade"]] == "Moro em Recife"


def test_knowledge_is_loaded_only_on_request(customer, providers):
    customer.ask(triagem=[says(99, "Um momento", context_needed="COMPANY_INFO"), says(5)])
    assert ["Ipês" in call.text for call in providers.model_calls()] == [False, True]


def test_out_of_portfolio_is_recorded_and_the_next_message_starts_afresh(customer):
    customer.ask(triagem=says(4, out_of_scope_service="camisetas"))
    customer.ask("E banner?", triagem=says(1))
    ended, new = customer.sessions
    assert (ended.demand.service, new.previous_session, new.state) == ("camisetas", ended, "TRIAGE")


def test_a_change_of_subject_replays_the_original_request(customer, providers):
    customer.reach("CONFIRM").ask("Quero cartões", coleta=says(97))
    assert customer.ask("sim", coleta=says(98), triagem=says(1, "Vamos lá.")) == "Vamos lá."
    old, new = customer.sessions
    assert (old.state, bool(old.summary), new.previous_session) == ("CLOSED", True, old)
    assert [message.text for message in new.messages.all()] == ["Quero cartões", "sim", "Vamos lá."]
    assert (new.qualification_data, new.cadastral_data) == ({}, {"nome": "Pessoa Exemplo"})
    request = providers.model_calls("triagem")[-1].json["messages"][-1]["content"]
    assert "não cumprimente" in request


def test_a_subject_changes_only_when_confirmed_and_once_a_turn(customer, company):
    assert customer.ask("Outra coisa", triagem=says(98)) == company.text_subject_change
    assert customer.ask("sim") == company.text_subject_change
    assert [session.state for session in customer.sessions] == ["CLOSED", "TRIAGE"]
    customer.ask("não", triagem=says(1))
    assert customer.session.pending_subject_change_text == ""


def test_outside_business_hours_the_handoff_says_when_people_return(customer, company):
    set_policy(business_hours={"mon": "08:30-18:00"})
    with time_machine.travel(datetime(2030, 1, 4, 20, tzinfo=ZoneInfo("America/Sao_Paulo"))):
        reply = customer.ask(triagem=says(3, ""))
    assert reply.startswith(company.text_handoff)
    assert reply.endswith("segunda-feira (07/01), às 8h30.")


def test_a_service_may_be_named_inside_the_nested_data(customer):
    data = {"servico": "Banner", "tamanho": "2x1", '{"s": 1}': "x"}
    script = {"qualificacao": says(2, qualification_data=data), "coleta": says(1)}
    session = customer.reach("QUALIFYING").session
    customer.ask("Banner 2x1", **script)
    session.refresh_from_db()
    assert (session.state, session.service) == ("DATA_COLLECT", "Banner")
    assert session.qualification_data == {"tamanho": "2x1"}
