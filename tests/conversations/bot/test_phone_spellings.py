from importlib import import_module

import pytest
from django.apps import apps
from django.core.exceptions import ValidationError

from conversations.models import Contact, ContactId, Number
from tests.support.providers import says


@pytest.mark.parametrize(
    ("first", "then"), [("5215512345678", "525512345678"), ("541123456789", "5491123456789")]
)
def test_a_foreign_mobile_is_one_contact_answered_as_given(new_customer, first, then):
    for phone in (first, then):
        assert new_customer(phone).ask(triagem=says(1, "Olá!")) == "Olá!"
    assert Contact.objects.count() == 1


@pytest.mark.parametrize(
    ("typed", "phone"),
    [
        ("+52 55 1234 5678", "5215512345678"),
        ("\u202a+55\u00a021\u00a097777\u20116666\u202c", "5521977776666"),
        ("(021) 97777–6666", "552177776666"),
        ("0055 21 97777-6666", "5521977776666"),
    ],
)
def test_a_test_number_matches_as_typed_or_pasted(new_customer, typed, phone):
    number = Number.objects.get()
    number.bot, number.test_numbers = "test", [typed]
    number.clean()
    number.save()
    assert new_customer(phone).ask(triagem=says(1, "Olá!")) == "Olá!"


@pytest.mark.parametrize("typed", ["meu celular", "98888-7777", "11988887777 11988886666"])
def test_a_test_number_that_could_match_nobody_is_refused(company, typed):
    number = Number.objects.get()
    number.test_numbers = ["5511988887777", typed]
    with pytest.raises(ValidationError, match=typed):
        number.full_clean()


def test_a_contact_stored_under_the_short_spelling_is_still_known(new_customer):
    known = Contact.objects.create(phone="525512345678")
    ContactId.objects.create(contact=known, key=known.phone)
    migration = import_module("conversations.migrations.0002_number_problems_and_mobile_keys")
    migration.respell_keys(apps, None)
    new_customer(known.phone).ask(triagem=says(1))
    assert Contact.objects.get() == known
