"""What the inbox knows of a customer who registered before."""

import pytest
from django.utils import timezone

from agents.profile import current_profile
from conversations.customers.records import remember
from handoff.actions import closing, contact
from handoff.actions.corrections import correct_field
from handoff.models import CannedReply
from tests.support.company import REGISTRATION
from tests.support.inbox import conversation


@pytest.fixture
def registered(company):
    now = timezone.now()
    session = conversation("Gatinha 22", "CLOSED", cadastral_data=REGISTRATION, confirmed_at=now)
    remember(session.contact, REGISTRATION, current_profile())
    return session


def facts_of(desk, session):
    card = desk.get(session.get_absolute_url()).context["card"]
    return {fact.key: fact for fact in card.registration}


def test_it_shows_the_earlier_registration_as_such(registered, desk, ana):
    session = contact.write_first(registered.pk, user=ana)
    facts = facts_of(desk, session)
    assert facts["cep"].value == "01001-000"
    assert facts.pop("descricao_solicitacao").check == "missing"
    assert {(f.check, f.origin) for f in facts.values()} == {("valid", "De um cadastro anterior")}

    CannedReply.objects.create(shortcut="oi", text="Oi, {primeiro_nome}, de {cidade}")
    assert "Oi, Pessoa, de São Paulo" in desk.get(f"{session.get_absolute_url()}canned/").text


def test_it_carries_a_correction_on_but_not_back(registered, desk, ana):
    second = contact.write_first(registered.pk, user=ana)
    correct_field(second.pk, user=ana, key="cep", value="80010000")
    closing.close(second.pk, user=ana)
    third = contact.write_first(registered.pk, user=ana)
    assert facts_of(desk, third)["cep"].value == "80010-000"
    assert facts_of(desk, registered)["cep"].value == "01001-000"


def test_it_does_not_carry_on_what_nobody_confirmed(company, desk, ana):
    unconfirmed = conversation("Gatinha 22", "CLOSED", cadastral_data=REGISTRATION)
    session = contact.write_first(unconfirmed.pk, user=ana)
    assert facts_of(desk, session)["cep"].check == "missing"
    assert 'class="truncate">Gatinha 22</h2>' in desk.get(session.get_absolute_url()).text


def test_it_calls_the_customer_by_the_confirmed_name(registered, desk, ana):
    for session in (registered, contact.write_first(registered.pk, user=ana)):
        page = desk.get(session.get_absolute_url()).text
        assert 'class="truncate">Pessoa Exemplo</h2>' in page
        assert 'class="truncate">Pessoa Exemplo</strong>' in page
        assert "<dd>Gatinha 22</dd>" in page


def test_writing_first_sums_up_by_the_confirmed_name(registered, ana):
    assert contact.write_first(registered.pk, user=ana).summary == "Conversa com Pessoa Exemplo."
