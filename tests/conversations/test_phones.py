import pytest
from django.db import transaction

from conversations.customers.contacts import identify
from conversations.customers.phones import lock_by_phone, read_phone
from core.errors import Invalid

MOBILE = [
    "(11) 98888-7777", "11988887777", "1188887777", "011 98888-7777", "0 21 11 98888-7777",
    "5511988887777", "+55 (11) 8888-7777", "+55 011 98888 7777", "0055 11 98888-7777",
    "\u202a+55\xa011\xa098888\u20117777\u202c", "551188887777@s.whatsapp.net", " 11 9 8888.7777 ",
]  # fmt: skip


@pytest.mark.parametrize(
    ("typed", "number"),
    [
        *((typed, "5511988887777") for typed in MOBILE),
        ("(55) 99999-1234", "5555999991234"),  # an area code that looks like the country's
        ("(11) 3333-4444", "551133334444"),
        ("+51 987 654 321", "51987654321"),
        ("351912345678", "351912345678"),
        ("+1 (415) 555-2671", "14155552671"),
    ],
)
def test_it_reads_any_spelling(typed, number):
    assert read_phone(typed) == number


@pytest.mark.parametrize(
    "typed",
    [
        "", "98888-7777", "(49) 3333-444", "4999887766551", "5,51199E+12", "(10) 98888-7777",
        "11 98888-7777 / 11 3333-4444", "ligar depois", "1" * 5000, "123@lid",
    ],
)  # fmt: skip
def test_it_never_guesses(typed):
    with pytest.raises(Invalid) as refusal:
        read_phone(typed)
    assert refusal.value.code == "invalid_phone"


@transaction.atomic
def test_it_finds_who_wrote_without_the_ninth_digit(db):
    known = identify(["551188887777"])
    assert {lock_by_phone(typed) for typed in MOBILE} == {(known, False)}


@transaction.atomic
def test_it_asks_for_the_country_when_a_foreign_customer_has_those_digits(db):
    peruvian = identify(["51987654321"])
    with pytest.raises(Invalid) as refusal:
        lock_by_phone("51987654321")
    assert refusal.value.code == "ambiguous_phone"
    assert lock_by_phone("+51987654321") == (peruvian, False)
    assert lock_by_phone("(51) 98765-4321")[0].phone == "5551987654321"
