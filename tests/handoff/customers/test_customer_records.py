"""How registrations reach a customer's record, and how long the record stays."""

from datetime import timedelta
from importlib import import_module
from types import SimpleNamespace

from django.apps import apps
from django.db import connection
from django.utils import timezone

from backoffice.privacy.erasing import erase_contact
from backoffice.privacy.people import all_records
from backoffice.privacy.retention import apply_retention
from conversations.models import Contact, Session
from core.models import Company
from handoff.customers import editing, finding, notes
from handoff.models import CustomerNote
from tests.support.company import REGISTRATION
from tests.support.inbox import conversation
from tests.support.providers import says


def ended(name="Marina", **fields):
    return conversation(name, "CLOSED", closed_at=timezone.now(), **fields)


def test_only_the_yes_fills_the_record_and_never_with_the_request(customer):
    customer.reach("CONFIRM")
    assert Contact.objects.get().fields == {}
    customer.ask("Sim", coleta=says(4))
    assert set(Contact.objects.get().fields) == set(REGISTRATION) - {"descricao_solicitacao"}


def test_the_migration_takes_the_last_confirmed_registration_and_later_corrections(company):
    now = timezone.now()
    first = ended(cadastral_data={"nome": "Antigo", "outro": "x"}, confirmed_at=now)
    later = [
        ended(cadastral_data=REGISTRATION, confirmed_at=now),
        ended(
            cadastral_data={"nome": "Zé", "cep": "80010000"},
            field_sources={"corrected": {"cep": 1}},
        ),
        ended(cadastral_data={"nome": "Sem confirmação"}),
    ]
    Session.objects.filter(pk__in=[session.pk for session in later]).update(contact=first.contact)
    migration = import_module("handoff.migrations.0006_fields_from_registrations")
    migration.fill_fields(apps, SimpleNamespace(connection=connection))
    expected = REGISTRATION | {"cep": "80010000"}
    del expected["descricao_solicitacao"]
    assert [c.fields for c in Contact.objects.order_by("pk")] == [expected, {}, {}, {}]


def test_retention_leaves_what_the_company_wrote_and_an_opt_out(company, ana):
    edited, noted, silenced, _other = (ended(name).contact for name in "ABCD")
    Contact.objects.update(fields={"cidade": "Santos"})
    editing.edit(edited.pk, {"labels": ["VIP"]}, user=ana)
    notes.add_note(noted.pk, user=ana, text="Paga no Pix")
    Contact.objects.filter(pk=silenced.pk).update(opted_out="all")
    Company.objects.update(keep_conversations_days=30)
    apply_retention(timezone.now() + timedelta(days=31))
    left = {contact.name: bool(contact.fields) for contact in Contact.objects.all()}
    assert left == {"A": True, "B": True, "C": False}


def test_export_and_erasure_cover_the_record(add, ana, root):
    maria = add(fields={"cidade": "Santos"})
    notes.add_note(maria.pk, user=ana, text="Paga no Pix")
    assert all_records(maria)["customer_notes"].get().text == "Paga no Pix"
    assert finding.customers(ana, "santos").get() == maria
    erase_contact(maria, actor=root)
    assert not CustomerNote.objects.exists()
    assert not finding.customers(ana, "santos")
