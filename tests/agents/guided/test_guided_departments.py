from dataclasses import replace

import pytest

from agents.profile import Department
from backoffice.rehearsal import Rehearsal
from conversations.states import State
from tests.agents.guided.chat import NOW, ask
from tests.agents.guided.companies import LAB

TEAMS = replace(
    LAB, departments=(Department(1, "vendas", "Vendas"), Department(2, "fin", "Financeiro"))
)
HOURS = "Qual é o horário de atendimento?"


def after(*messages):
    rehearsal = Rehearsal(TEAMS)
    for text in messages:
        rehearsal.say(text, NOW, ask)
    return rehearsal


@pytest.mark.parametrize(
    ("messages", "department", "reason"),
    [
        (["Quero falar com um atendente", "2"], "fin", "pedido_cliente"),
        (["Preciso da segunda via do boleto", "Financeiro"], "fin", "pos_venda"),
        (["Quero falar com um atendente", "sei lá"], "", "pedido_cliente"),
        (["Oi, posso falar com o setor de vendas?"], "vendas", "pedido_cliente"),
        (["financeiro, por favor"], "fin", "pedido_cliente"),
        (["Que absurdo, quero reclamar"], "", "reclamacao"),
    ],
)
def test_the_customer_reaches_a_department(messages, department, reason):
    chat = after(*messages)
    assert (chat.state, chat.department, chat.handoff_reason) == (
        "HANDOFF_PENDING",
        department,
        reason,
    )


def test_the_menu_is_offered_as_options():
    assert after("Quero falar com um atendente").history[-1].options == ("Vendas", "Financeiro")


@pytest.mark.parametrize(
    ("messages", "state"),
    [
        ([HOURS, "Obrigada, era só isso!"], "CLOSED"),
        ([HOURS, "valeu"], "CLOSED"),
        ([HOURS, "Só isso?"], "TRIAGE"),
        (["Oi", "Obrigado"], "TRIAGE"),
        (["Oi", "Tem estacionamento?", "Obrigado"], "TRIAGE"),
    ],
)
def test_only_a_served_customers_word_resolves(messages, state):
    assert after(*messages).state == state


@pytest.mark.parametrize(
    ("text", "stops"),
    [
        ("PARE de me mandar mensagem", True),
        ("não quero mais receber nada de vocês", True),
        ("Não quero mais receber o laudo impresso", False),
        ("Espero que a máquina não pare de novo", False),
    ],
)
def test_a_wish_for_no_more_messages(text, stops):
    assert after(text).opted_out is stops


@pytest.mark.parametrize(
    ("answer", "confirmed"), [("1", True), ("Confirmar", True), ("2", False), ("Corrigir", False)]
)
def test_the_summarys_options(answer, confirmed):
    chat = Rehearsal(replace(TEAMS, fields=tuple(f for f in LAB.fields if f.key == "nome")))
    chat.state = State.DATA_COLLECT
    for text in ("Pessoa Exemplo", answer):
        chat.say(text, NOW, ask)
    assert chat.confirmed is confirmed
    assert confirmed or "Qual dado você quer corrigir?" in chat.reply
