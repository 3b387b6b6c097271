import json

import pytest

from agents.models import Service
from agents.profile import current_profile, invalidate_profile
from backoffice.evaluation.anonymising import case_from_session
from backoffice.evaluation.case_format import InvalidCases, parse_case
from backoffice.evaluation.cases import import_cases, spec_of
from backoffice.evaluation.forms import CaseForm
from backoffice.evaluation.playing import play
from backoffice.models import Case
from tests.support import erp

PHONE = "5541988776655"


@pytest.fixture(autouse=True)
def asked(company, providers, settings):
    """The requests that reached the company's system."""
    settings.MODEL = ""
    Service.objects.filter(code="Cartao").update(pricing={"amount": "0.10", "unit": "cartões"})
    invalidate_profile()
    erp.create_lookup(providers, show=["status", "cliente.nome", "entrega.bairro"])
    record = erp.order(PHONE) | {"entrega": {"bairro": "Vila Oculta"}}
    record["cliente"]["nome"] = "Zuleica Prado"
    requests = []
    providers.on("GET", "/erp/.*", lambda request: requests.append(request) or (200, record))
    return requests


def failed_checks(**case):
    failures = play(parse_case({"name": "caso", **case}), current_profile()).failures
    return [failure["check"] for failure in failures]


@pytest.mark.parametrize(
    ("expect", "checks"),
    [
        ({"items": {"cartao": "1.000"}, "total": "R$ 100,00"}, []),
        ({"items": {"Cartao": 100}, "total": "100.01"}, ["quantity.Cartao", "total"]),
        ({"items": {"Cartao": 1000, "Banner": 1}}, ["items"]),
        ({"total": None}, ["total"]),
    ],
)
def test_it_judges_items_and_total(expect, checks):
    messages = ["Quanto fica 1000 cartões de visita?"]
    assert failed_checks(messages=messages, expect=expect) == checks


@pytest.mark.parametrize(
    ("owner", "number", "words"),
    [(PHONE, 4471, "Gravado"), ("5511977776666", 4471, "nada"), (PHONE, 4472, "nada")],
)
def test_a_replay_sees_only_recorded_answers_of_its_own_phone(asked, owner, number, words):
    answer = erp.order(owner, "Gravado")
    lookups = [{"code": "PEDIDO", "arguments": {"numero": 4471}, "answer": answer}]
    case = {"start": {"phone": PHONE, "lookups": lookups}, "messages": f"status do pedido {number}"}
    assert failed_checks(**case, expect={"reply_contains": words}) == []
    assert asked == []


@pytest.mark.parametrize(
    ("part", "place"),
    [
        ({"start": {"lookups": [{"code": "PEDIDO"}]}}, "start.lookups.1"),
        ({"expect": {"total": "barato"}}, "expect.total.1"),
    ],
)
def test_it_names_what_is_malformed(part, place):
    with pytest.raises(InvalidCases, match=place):
        parse_case({"name": "caso", "messages": "Oi", **part})


def test_a_saved_conversation_replays_its_lookup_without_the_person(asked, new_customer):
    customer = new_customer(phone=PHONE)
    customer.write("Como está o pedido 20270001234?")
    customer.write("Quanto fica 1000 cartões de visita?")
    assert "Zuleica Prado" in customer.received[0]

    case = case_from_session(customer.session)

    secrets = ["Zuleica", "Prado", "Oculta", "20270001234", "88776655"]
    assert [secret for secret in secrets if secret in json.dumps(case)] == []
    assert (case["expect"]["items"], case["expect"]["total"]) == ({"Cartao": "1000"}, "100.00")
    outcome = play(parse_case(case), current_profile())
    assert (outcome.failures, len(asked)) == ([], 1)
    assert "Status: A caminho" in outcome.transcript[0]["reply"]


def test_the_form_keeps_recordings_items_and_total():
    start = {"phone": PHONE, "lookups": [{"code": "PEDIDO", "answer": erp.order(PHONE)}]}
    expect = {"items": {"Cartao": "1.000", "Banner": "1,125"}, "total": "164,90"}
    spec = parse_case({"name": "caso", "messages": "Oi", "start": start, "expect": expect})
    import_cases([spec])
    case = Case.objects.get()
    shown = spec_of(case).plain()

    form = CaseForm(CaseForm(None, case, shown).initial, case, shown)

    assert form.is_valid(), form.errors
    assert form.spec == spec
