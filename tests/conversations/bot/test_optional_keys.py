"""`department`, `resolved`, `opt_out` and `options`, and what the agents are told besides."""

from datetime import UTC, datetime

import pytest
import time_machine

from agents import engine
from conversations.bot import turn
from conversations.models import Contact, Message, Number
from core.models import Department
from tests.support.providers import says


@pytest.fixture
def departments(company):
    return [
        Department.objects.create(code="vendas", name="Vendas"),
        Department.objects.create(code="fin", name="Financeiro", about="Boletos e notas."),
    ]


def last_sent(customer):
    return Message.objects.filter(contact=customer.session.contact, author="bot").last()


def press(customer, title, message):
    reply = {"type": "button_reply", "button_reply": {"id": "x", "title": title}}
    customer.write(type="interactive", interactive=reply, context={"id": message.provider_id})


@pytest.mark.parametrize(
    ("named", "default", "expected"),
    [
        ("fin", True, "fin"),
        ("FINANCEIRO", False, "fin"),
        ("rh", True, "vendas"),
        (None, False, None),
    ],
)
def test_a_handoff_goes_to_the_chosen_else_the_numbers(
    departments, customer, providers, named, default, expected
):
    Number.objects.update(department=departments[0] if default else None)
    customer.ask("Quero uma pessoa", triagem=says(3, department=named))
    assert getattr(customer.session.department, "code", None) == expected
    assert "Boletos e notas." in providers.model_calls("triagem")[0].text


def test_a_confirmation_and_a_failure_get_one_too(departments, new_customer):
    Number.objects.update(department=departments[0])
    lead, lost = new_customer().reach("CONFIRM"), new_customer()
    assert lead.session.department == departments[0]
    lead.ask("Sim", coleta=says(4, department="fin"))
    lost.ask("Oi", triagem=says(77))
    assert [c.session.department for c in (lead, lost)] == departments[::-1]


def test_a_deactivated_department_gets_no_work(departments, customer):
    Number.objects.update(department=departments[0])
    customer.reach("TRIAGE")
    departments[0].active = False
    departments[0].save()
    customer.ask("Uma pessoa", triagem=says(3, department="vendas"))
    assert customer.session.department is None


def test_the_handoff_text_keeps_the_departments_hours(departments, customer):
    departments[1].business_hours = {"wed": "09:00-12:00"}
    departments[1].save()
    with time_machine.travel(datetime(2030, 3, 12, 15, tzinfo=UTC)):
        assert "amanhã, às 9h" in customer.ask("Boleto", triagem=says(3, department="fin"))


def test_the_prompt_has_the_numbers_instructions_and_no_unused_part(customer, providers):
    Number.objects.update(instructions="Este número é do atacado.")
    customer.reach("TRIAGE")
    system = providers.model_calls()[0].json["messages"][0]["content"]
    assert "<orientacoes>\nEste número é do atacado." in system
    assert "department" not in system


@pytest.mark.parametrize(
    ("code", "flag", "state"), [(5, True, "CLOSED"), (5, "false", "TRIAGE"), (1, True, "TRIAGE")]
)
def test_only_triagems_answer_resolves(customer, code, flag, state):
    customer.reach("TRIAGE")
    assert customer.ask("Era só isso", triagem=says(code, "Até!", resolved=flag)) == "Até!"
    assert (customer.session.state, customer.session.outcome) == (
        state,
        "answered" if state == "CLOSED" else "",
    )


def test_it_never_resolves_over_newer_input(customer, providers, monkeypatch):
    customer.reach("TRIAGE")
    ask, later = engine.ask, ["Ah, e o prazo?"]

    def overtaken(briefing):
        providers.script(triagem=says(5, "Até!", resolved=True) if later else says(5, "Três dias."))
        if later:
            customer.post(later.pop())
        return ask(briefing)

    monkeypatch.setattr(engine, "ask", overtaken)
    monkeypatch.setattr(turn, "MAX_RESTARTS", 0)  # any other reply would be sent as it is
    assert customer.ask("Era só isso") == "Três dias."
    assert [session.state for session in customer.sessions] == ["TRIAGE"]


def test_an_agent_records_an_opt_out_and_still_answers(customer):
    assert customer.ask("Não quero mais nada", triagem=says(1, "Certo.", opt_out=True)) == "Certo."
    assert customer.session.contact.opted_out == "all"


def test_options_are_stored_and_remembered(customer, providers):
    customer.ask("Cartões", triagem=says(1, "Qual?", options=["Fosco", " Brilho ", "Fosco", {}]))
    assert last_sent(customer).details["options"] == ["Fosco", "Brilho"]
    customer.ask("2", triagem=says(1))
    assert '"2": "Brilho"' in providers.model_calls()[-1].json["messages"][-1]["content"]


def test_an_option_cannot_invent_a_price(customer):
    customer.ask("Banner", triagem=says(1, "Qual?", options=["Banner por R$ 12,00", "Outro"]))
    assert customer.session.state == "HANDOFF_PENDING"
    assert "options" not in last_sent(customer).details


def test_a_press_on_an_old_summary_confirms_nothing(customer, providers):
    old = last_sent(customer.reach("CONFIRM"))
    assert old.details["options"] == ["Confirmar", "Corrigir"]
    customer.ask("O e-mail é outro@example.com", coleta=says(3, email="outro@example.com"))
    providers.script(coleta=says(4))
    press(customer, "Confirmar", old)
    assert not customer.session.confirmed_at
    assert "outro@example.com" in last_sent(customer).text
    press(customer, "Confirmar", last_sent(customer))
    assert customer.session.confirmed_at


def test_known_fields_are_not_asked_again(customer):
    customer.reach("TRIAGE")
    Contact.objects.update(fields={"email": "erp@example.com", "descricao_solicitacao": "Antiga"})
    known = customer.reach("DATA_COLLECT").session.cadastral_data
    assert known["email"] == "erp@example.com"
    assert "descricao_solicitacao" not in known


def test_the_agents_see_a_notice_and_may_cite_its_amount(customer, providers):
    session = customer.reach("TRIAGE").session
    sent = {"contact": session.contact, "number": session.number, "author": "bot"}
    Message.objects.create(text="Seu boleto de R$ 137,50 vence hoje.", status="sent", **sent)
    Message.objects.create(text="Nunca saiu.", status="failed", **sent)
    answer = "O seu boleto é de R$ 137,50."
    assert customer.ask("De quanto é?", triagem=says(5, answer)) == answer
    request = providers.model_calls()[-1].text
    assert "vence hoje" in request
    assert "Nunca saiu" not in request


def test_why_tells_of_them(departments, customer, client, sofia):
    customer.ask("Boleto, e parem", triagem=says(3, department="fin", opt_out=True))
    client.force_login(sofia)
    page = client.get(f"/inbox/why/message/{last_sent(customer).pk}/").text
    assert "departamento Financeiro" in page
    assert "não quer mais receber mensagens" in page
