import pytest
from django.utils import timezone

from conversations.models import Session
from core.models import AuditEntry
from tests.support.company import REGISTRATION
from tests.support.inbox import conversation
from tests.support.sales import Crm


@pytest.fixture
def session(company, ana):
    return conversation(
        state="HUMAN",
        operator=ana,
        cadastral_data=REGISTRATION,
        field_sources={"cadastral_data": {"cep": 1}},
        confirmed_at=timezone.now(),
    )


def correct(desk, session, key, value):
    return desk.post(f"{session.get_absolute_url()}correct/", {"key": key, "value": value})


def stored(session):
    return Session.objects.get(pk=session.pk)


def test_it_stores_and_audits_a_correction(desk, session, ana):
    before = stored(session).updated_at
    assert correct(desk, session, "cep", " 80010-000 ").status_code == 204

    assert stored(session).cadastral_data == REGISTRATION | {"cep": "80010000"}
    assert stored(session).updated_at > before
    entry = AuditEntry.objects.get(action="FIELD_CORRECTED")
    assert (entry.actor, entry.external_id, entry.data) == (ana, str(session.pk), {"key": "cep"})
    facts = {f.key: f for f in desk.get(session.get_absolute_url()).context["card"].registration}
    cep = facts["cep"]
    assert (cep.check, cep.origin, cep.message_id) == ("valid", "Corrigido por Ana", None)
    assert facts["email"].check == "confirmed"


def test_a_correction_reaches_the_crm(desk, session, providers, work):
    crm = Crm(providers)
    correct(desk, session, "email", "certa@example.com")
    work()
    assert [contact["email"] for contact in crm.contacts.values()] == ["certa@example.com"]


def test_it_keeps_the_confirmation_when_only_the_spelling_differs(desk, session):
    assert correct(desk, session, "cep", "01001000").status_code == 204
    assert stored(session).field_sources == session.field_sources
    assert not AuditEntry.objects.filter(action="FIELD_CORRECTED").exists()


@pytest.mark.parametrize(
    ("key", "value", "words"),
    [
        ("cep", "123", "8 dígitos"),
        ("email", "sem arroba", "e-mail não é válido"),
        ("telefone", "9999", "DDD"),
        ("cpf_cnpj", "111.111.111-11", "CPF ou CNPJ"),
        ("nome", " \x00 ", "Escreva o valor"),
        ("nome", "a" * 2001, "no máximo"),
        ("nome", '{"s": 1}', "texto simples"),
        ("senha", "x", "não tem esse campo"),
    ],
    ids=lambda value: ascii(value[:12]),
)
def test_it_says_what_is_wrong_with_a_value(desk, session, key, value, words):
    answer = correct(desk, session, key, value)
    assert answer.status_code == 400
    assert words in answer.text
    assert stored(session).cadastral_data == REGISTRATION


@pytest.mark.parametrize(
    ("state", "words"),
    [
        ("HUMAN", "Só Bia"),
        ("HANDOFF_PENDING", "para corrigir"),
        ("CLOSED", "não pode ser corrigida"),
    ],
)
def test_it_lets_only_the_owner_correct_and_says_why(desk, bia, state, words):
    session = conversation(state=state, operator=bia if state == "HUMAN" else None)
    assert correct(desk, session, "nome", "Outro Nome").status_code == 409
    assert stored(session).cadastral_data == {}
    page = desk.get(session.get_absolute_url()).text
    assert words in page
    assert "data-corrects" not in page
