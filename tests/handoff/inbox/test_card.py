from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from conversations.models import Session
from handoff.actions import closing, ownership
from handoff.actions.contact import write_first
from tests.support.company import REGISTRATION
from tests.support.inbox import conversation, say
from tests.support.providers import says


def card(desk, session):
    return desk.get(session.get_absolute_url()).context["card"]


def fields(desk, session):
    return {fact.key: fact for fact in card(desk, session).registration}


def test_it_wraps_an_address_at_its_at_sign_and_keeps_it_as_text(desk, company):
    session = conversation(cadastral_data={"email": "<b>ana@<i>example.com"})
    assert "&lt;b&gt;ana<wbr>@&lt;i&gt;example.com" in desk.get(session.get_absolute_url()).text


def test_it_explains_a_confirmed_lead(desk, customer):
    customer.reach("CONFIRM")
    assert card(desk, customer.session).why == ""
    assert fields(desk, customer.session)["email"].check == "valid"
    customer.ask("Sim", coleta=says(4))
    assert "O cliente confirmou" in card(desk, customer.session).why
    assert {fact.check for fact in fields(desk, customer.session).values()} == {"confirmed"}


def test_it_explains_a_safeguard(desk, customer):
    customer.ask(triagem=says(99, "Um momento", context_needed="NO_SUCH_ARTICLE"))
    assert "base de conhecimento" in card(desk, customer.session).why


def test_it_explains_a_takeover_from_the_bot(desk, customer, bia):
    ownership.take_over(customer.reach("TRIAGE").session.pk, user=bia)
    assert card(desk, customer.session).why == "Bia assumiu a conversa que estava com o bot."


def test_it_explains_a_conversation_that_an_operator_started(desk, bia):
    session = write_first(conversation(state="CLOSED").pk, user=bia)
    say(session, "Oi")
    assert card(desk, session).why == "Bia iniciou esta conversa."


def test_it_explains_a_handoff_that_has_no_reason(desk):
    session = conversation()
    session.transitions.create(source="NEW", target="HANDOFF_PENDING", cause="bot_off")
    assert "O bot está desligado" in desk.get(session.get_absolute_url()).text


def test_it_lists_missing_parameters_too(desk):
    session = conversation(service="Cartao", qualification_data={"verniz": True, "papel": "kraft"})
    assert [(f.label, f.value, f.check) for f in card(desk, session).order.items[0].parameters] == [
        ("Qual papel?", "kraft", ""),
        ("Quantos cartões?", "", "missing"),
        ("verniz", "Sim", ""),
    ]


def test_it_links_a_value_to_its_message_and_labels_a_prefilled_one(desk, customer):
    customer.reach("DATA_COLLECT").ask("Sou a Joana", coleta=says(1, nome="Joana"))
    said = customer.session.messages.get(text="Sou a Joana").pk
    assert f"?since={said}#message-{said}" in desk.get(customer.session.get_absolute_url()).text
    phone = fields(desk, customer.session)["telefone"]
    assert (phone.message_id, phone.origin) == (None, "Do WhatsApp")

    customer.ask("Use o 1133334444", coleta=says(1, telefone="1133334444"))
    phone = fields(desk, customer.session)["telefone"]
    said = customer.session.messages.get(text="Use o 1133334444").pk
    assert (phone.message_id, phone.origin) == (said, "")


def test_it_labels_what_came_from_an_earlier_registration(desk, customer, ana):
    customer.reach("CONFIRM").ask("Sim", coleta=says(4))
    ownership.take_over(customer.session.pk, user=ana)
    closing.close(customer.session.pk, user=ana)
    email = fields(desk, customer.reach("DATA_COLLECT").session)["email"]
    assert (email.value, email.message_id) == (REGISTRATION["email"], None)
    assert email.origin == "De um cadastro anterior"


def test_it_masks_bare_values_in_the_customers_summary(customer):
    customer.reach("CONFIRM", cpf_cnpj="52998224725", cep="01.001-000")
    for shown in ("529.982.247-25", "(11) 98888-7777", "01.001-000"):
        assert shown in customer.received[-1]
    assert customer.session.cadastral_data["cpf_cnpj"] == "52998224725"


@pytest.mark.parametrize("count", [1, 4])
def test_it_links_earlier_conversations_at_no_extra_queries(desk, count):
    session, _stranger = conversation(), conversation("Outra Pessoa", "CLOSED")
    desk.get(session.get_absolute_url())
    with CaptureQueriesContext(connection) as alone:
        desk.get(session.get_absolute_url())
    queries = len(alone)
    earlier = [
        Session.objects.create(
            contact=session.contact,
            number=session.number,
            state="CLOSED",
            service="Banner",
            outcome="sold",
            created_at=session.created_at - timedelta(days=days + 1),
        )
        for days in range(count)
    ]
    with CaptureQueriesContext(connection) as with_history:
        page = desk.get(session.get_absolute_url())
    assert len(with_history) == queries
    assert [row.session for row in page.context["card"].earlier] == earlier
    for shown in (
        earlier[-1].get_absolute_url(),
        "Banner em lona",
        earlier[0].get_outcome_display(),
    ):
        assert shown in page.text
