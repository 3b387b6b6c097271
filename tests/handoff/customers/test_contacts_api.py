import pytest
from django.db import transaction

from conversations.customers import contacts
from conversations.models import Contact
from core.models import AuditEntry
from tests.support.api import error_of
from tests.support.inbox import conversation

identify = transaction.atomic(contacts.identify)
MARIA = {
    "phone": "(11) 98888-7777",
    "name": "Maria da Conceição",
    "fields": {"email": "Maria@Example.com", "cep": "01001-000"},
    "labels": ["VIP"],
    "owner": "ana",
    "external_id": "C-4471",
}


@pytest.fixture
def maria(api, sofia):
    response = api("POST", "contacts/", MARIA, user=sofia)
    assert response.status_code == 201
    return response.json()


def test_it_creates_a_customer_and_audits_no_value(maria, api):
    assert maria == MARIA | {
        "id": Contact.objects.get().pk,
        "phone": "5511988887777",
        "fields": {"email": "maria@example.com", "cep": "01001000"},
        "opted_out": None,
        "opted_out_at": None,
    }
    assert api("GET", f"contacts/{maria['id']}/").json() == maria
    entry = AuditEntry.objects.get(action="CONTACT_ADDED")
    assert entry.data == {"fields": ["external_id", "fields", "labels", "name", "owner"]}


def test_an_upsert_adds_and_erases_nothing(maria, api):
    api("PATCH", f"contacts/{maria['id']}/", {"opted_out": "all"})
    empty = {"name": "", "owner": None, "external_id": None, "opted_out": None}
    body = {"phone": "+55 11 8888-7777", "fields": {"email": " ", "cidade": "Santos"}, **empty}
    response = api("POST", "contacts/", body | {"labels": ["Atacado", "vip"]})
    assert response.status_code == 200
    assert response.json() | {"opted_out_at": None} == maria | {
        "fields": maria["fields"] | {"cidade": "Santos"},
        "labels": ["Atacado", "VIP"],
        "opted_out": "all",
    }


def test_a_patch_erases_and_lifts(maria, api):
    url = f"contacts/{maria['id']}/"
    assert api("PATCH", url, {"opted_out": "all"}).json()["opted_out_at"]
    assert api("PATCH", url, {"opted_out": "marketing"}).json()["opted_out"] == "marketing"
    erased = {"labels": [], "owner": None, "opted_out": None}
    after = api("PATCH", url, erased | {"fields": {"cep": None}}).json()
    assert after == maria | erased | {"fields": {"email": "maria@example.com"}}


def test_what_was_read_can_be_sent_back(maria, api):
    assert api("PATCH", f"contacts/{maria['id']}/", maria).json() == maria
    assert api("POST", "contacts/", maria).json() == maria
    assert not AuditEntry.objects.filter(action="CONTACT_CHANGED").exists()


@pytest.mark.parametrize(
    "query",
    ["conceicao", "1188887777", "%2B5511988887777", "maria@example.com", "01001-000", "C-4471"],
)
def test_it_finds_by_anything_in_the_record(maria, api, query):
    conversation()
    assert api("GET", f"contacts/?q={query}").json()["results"] == [maria]


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"phone": "98888-7777"}, "invalid_phone"),
        ({"fields": {"email": "maria"}}, "invalid_value"),
        ({"fields": {"emial": "maria@example.com"}}, "unknown_field"),
        ({"fields": {"descricao_solicitacao": "Cartões"}}, "unknown_field"),
        ({"owner": "nobody"}, "unknown_owner"),
        ({"name": "x" * 201}, "value_too_long"),
        ({"labels": ["x" * 61]}, "bad_labels"),
        ({"nome": "Maria"}, "invalid"),
    ],
)
def test_a_refusal_leaves_nothing(api, sofia, body, code):
    assert error_of(api("POST", "contacts/", MARIA | body, user=sofia)) == (400, code)
    assert not Contact.objects.exists()


def test_a_profile_does_not_replace_the_given_name(maria):
    assert identify(["551188887777"], "Gatinha 22").name == maria["name"]


def test_a_phone_can_be_mended_until_it_has_a_history(maria, api, sofia):
    url = f"contacts/{maria['id']}/"
    api("PATCH", url, {"external_id": None}, user=sofia)
    api("POST", "contacts/", {"phone": "11 97777-0000"})
    assert error_of(api("PATCH", url, {"phone": "11 97777-0000"})) == (409, "phone_taken")
    assert api("PATCH", url, {"phone": "11 96666-0000"}).json()["phone"] == "5511966660000"
    assert identify(["5511988887777"]).pk != maria["id"] == identify(["5511966660000"]).pk
    url = f"contacts/{conversation().contact_id}/"
    assert error_of(api("PATCH", url, {"phone": "11 95555-0000"})) == (409, "phone_in_use")


def test_a_new_name_replaces_the_registered_one(maria, api):
    url = f"contacts/{maria['id']}/"
    api("PATCH", url, {"fields": {"nome": "Maria Antiga"}})
    assert api("PATCH", url, {"name": "Maria Nova"}).json()["fields"]["nome"] == "Maria Nova"


@pytest.mark.parametrize(
    ("method", "body"),
    [
        ("PATCH", {"external_id": "C-9"}),
        ("PATCH", {"external_id": None}),
        ("PATCH", {"phone": "11 96666-0000"}),
        ("POST", {"phone": MARIA["phone"], "external_id": "C-9"}),
        ("POST", {"phone": "11 96666-0000", "external_id": "C-4471"}),
    ],
)
def test_only_a_supervisor_decides_whose_data_lookups_show(maria, api, sofia, method, body):
    url = "contacts/" if method == "POST" else f"contacts/{maria['id']}/"
    assert error_of(api(method, url, body | {"labels": ["Sul"]})) == (403, "forbidden")
    assert api("GET", "contacts/").json()["results"] == [maria]
    assert api("GET", "contacts/?q=11966660000").json()["results"] == []
    assert api(method, url, body, user=sofia).status_code in (200, 201)
    assert api("GET", "contacts/").json()["results"] != [maria]
