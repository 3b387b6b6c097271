"""Items, the quote and the yes, from the webhook to what the customer reads."""

import pytest

from agents.models import Adjustment, Parameter, RegistrationField, Service
from conversations.models import Session
from tests.support.company import REGISTRATION
from tests.support.providers import says

CLASSIFIED = says(2, segment="VAREJO", intent="servico")


@pytest.fixture(autouse=True)
def catalog(company):
    lots = {"amount": "89.90", "per": 1000, "unit": "folhetos"}
    Service.objects.create(code="folheto", name="Folheto", pricing=lots)
    Service.objects.create(code="arte", name="Criação da arte", price="R$ 60,00")
    mug = Service.objects.create(code="caneca", name="Caneca", price="R$ 25,00")
    Parameter.objects.create(service=mug, key="cor", question="Qual cor?")
    Adjustment.objects.create(code="pix", label="Desconto no Pix", percent=-5)
    Adjustment.objects.create(code="entrega", label="Entrega", amount=15)


def item(code, quantity=None, **data):
    return {"servico": code, "quantidade": quantity, "qualification_data": data}


def to_summary(customer, *items, **registration):
    qualified = says(2, items=list(items or [item("folheto", 1000), item("arte", 1)]))
    collected = says(2, **REGISTRATION | registration)
    return customer.ask(triagem=CLASSIFIED, qualificacao=qualified, coleta=collected)


def reprice(code, price):
    service = Service.objects.get(code=code)
    service.price = price
    service.save()


def make_optional(key):
    field = RegistrationField.objects.get(key=key)
    field.required = False
    field.save()


@pytest.mark.parametrize("placeholder", ["{orcamento}", "{{Orçamento}}"])
def test_it_writes_the_sum_where_the_agent_asks(customer, placeholder):
    wanted = {"items": [item("folheto", 2000), item("arte", 1)], "adjustments": ["entrega"]}
    reply = customer.ask(triagem=says(5, f"Fica assim: {placeholder}", **wanted))
    assert "R$ 179,80" in reply
    assert reply.endswith("*Total: R$ 254,80*")
    assert "{" not in reply
    assert (customer.session.service, customer.session.quote["total"]) == ("folheto", "254.80")


def test_it_keeps_the_items_while_the_adjustments_change(customer):
    customer.ask(triagem=says(5, items=[item("arte", 1)], adjustments=["entrega"]))
    assert "57,00" in customer.ask(triagem=says(5, "{orcamento}", items=[], adjustments=["pix"]))
    assert "Total: R$ 60,00" in customer.ask(triagem=says(5, "{orcamento}", adjustments=[]))


@pytest.mark.parametrize(
    ("action", "why"),
    [
        ({"items": [item("folheto", 500)]}, "múltiplo de 1.000"),
        ({"items": [item("folheto")]}, "quantidade"),
        ({"items": [item("boné", 1)]}, "não está no catálogo"),
        ({"items": [item("arte", 1)], "adjustments": ["amigo"]}, "não existe"),
        ({}, "Não há itens"),
    ],
)
def test_it_tells_the_agent_why_instead_of_guessing(customer, providers, action, why):
    script = [says(5, "Fica {orcamento}", **action), says(1, "Quantos?")]
    assert customer.ask(triagem=script) == "Quantos?"
    assert why in providers.model_calls()[-1].json["messages"][-1]["content"]
    assert (customer.session.items, customer.session.quote) == ([], None)


def test_it_calls_a_person_when_the_agent_insists_on_what_cannot_be_quoted(customer):
    assert "{" not in customer.ask(triagem=says(5, "{orcamento}", items=[item("folheto", 500)]))
    assert customer.session.handoff_reason == "incerteza"


def test_it_lets_no_bad_item_hold_up_a_handoff(customer):
    asked = says(3, "Já chamo.", handoff_reason="reclamacao", items=[item("boné", 1)])
    assert customer.ask(triagem=asked).startswith("Já chamo.")
    assert customer.session.handoff_reason == "reclamacao"


def test_it_checks_the_agents_own_amounts_beside_the_quote(customer):
    text = "{orcamento} Para você, faço por R$ 41,00."
    assert "41,00" not in customer.ask(triagem=says(5, text, items=[item("arte", 1)]))


def test_it_gives_no_total_with_an_item_to_be_quoted(customer):
    wanted = [item("arte", 1), item("Cartao", 100)]
    reply = customer.ask(triagem=says(5, "{orcamento}", items=wanted))
    assert "a orçar" in reply
    assert "Total" not in reply


def test_it_asks_each_item_for_its_parameters_and_quantity(customer):
    wanted = [item("caneca", 2), item("Banner"), item("folheto")]
    asked = customer.ask(triagem=CLASSIFIED, qualificacao=says(2, items=wanted))
    assert asked == "*Caneca:* Qual cor?"
    assert "tamanho" in customer.ask(qualificacao=says(2, servico="caneca", cor="azul"))
    assert "quantidade (folhetos)" in customer.ask(qualificacao=says(2, tamanho="2x1"))
    wanted = [item("caneca"), item("Banner"), item("folheto", 1000)]
    customer.ask(qualificacao=says(2, items=wanted), coleta=says(1))
    session = customer.session
    assert session.items == [
        item("caneca", 2, cor="azul"),
        item("Banner", tamanho="2x1"),
        item("folheto", 1000),
    ]
    assert (session.state, session.qualification_data) == ("DATA_COLLECT", {"cor": "azul"})


def test_it_keeps_no_quantity_apart_from_the_one_it_charges(customer):
    customer.ask(triagem=CLASSIFIED, qualificacao=says(1, items=[item("caneca", 2)]))
    customer.ask(qualificacao=[says(1, quantidade=5), says(1, items=[item("caneca", 5)])])
    assert (customer.session.items, customer.session.quote["total"]) == (
        [item("caneca", 5)],
        "125.00",
    )


def test_it_shows_the_price_and_no_total_for_a_lone_service(customer):
    qualified, collected = says(2, servico="arte"), says(2, **REGISTRATION)
    summary = customer.ask(triagem=CLASSIFIED, qualificacao=qualified, coleta=collected)
    assert "*Preço:* R$ 60,00" in summary
    assert (customer.session.items, customer.session.quote) == ([item("arte")], None)


def test_it_keeps_what_was_confirmed_as_it_was_seen(customer, providers):
    assert "*Total: R$ 149,90*" in to_summary(customer)
    customer.ask("Sim", coleta=says(4))
    reprice("arte", "R$ 70,00")
    session = customer.session
    assert session.confirmed_at
    assert session.quote["total"] == "149.90"
    assert "Folheto + 1 × Criação da arte. Orçamento: R$ 149,90." in session.summary


def test_it_shows_a_changed_price_before_taking_the_yes(customer):
    to_summary(customer)
    reprice("arte", "R$ 70,00")
    again = customer.ask("Sim", coleta=says(4))
    assert again.startswith("O orçamento mudou")
    assert "159,90" in again
    assert not customer.session.confirmed_at
    customer.ask("Sim", coleta=says(4))
    assert customer.session.confirmed_at


def test_it_shows_a_corrected_order_before_taking_the_yes(customer):
    to_summary(customer)
    customer.ask("São duas artes", coleta=says(3, "Corrigi.", items=[item("arte", 2)]))
    assert "120,00" in customer.ask("Sim", coleta=says(4))
    assert not customer.session.confirmed_at


def test_it_confirms_no_unpriced_item_that_the_summary_did_not_show(customer):
    Service.objects.create(code="fachada", name="Fachada")
    Service.objects.create(code="totem", name="Totem")
    to_summary(customer, item("fachada"))
    swapped = says(4, items=[item("totem")])
    assert "Totem" in customer.ask("Sim, mas é um totem", coleta=swapped)
    assert not customer.session.confirmed_at
    customer.ask("Sim", coleta=swapped)
    assert customer.session.confirmed_at


def test_it_qualifies_an_item_added_at_the_summary(customer):
    to_summary(customer)
    added = says(4, items=[item("arte"), item("caneca", 1)])
    assert customer.ask("Sim, e uma caneca", coleta=added) == "*Caneca:* Qual cor?"
    answered = says(2, items=[item("arte"), item("caneca", cor="azul")])
    assert "85,00" in customer.ask("Azul", coleta=answered)


def test_it_confirms_no_item_that_was_withdrawn(customer):
    to_summary(customer)
    Service.objects.get(code="arte").delete()
    customer.ask("Sim", coleta=says(4))
    assert (customer.session.confirmed_at, customer.session.handoff_reason) == (None, "incerteza")


def discount(customer):
    session = customer.session
    off = {"code": "operator:discount", "label": "Desconto", "percent": None, "amount": "-9.90"}
    quote = session.quote | {"adjustments": [off], "total": "140.00"}
    Session.objects.filter(pk=session.pk).update(quote=quote, quote_edited=True)


def test_it_confirms_an_operators_quote_once_the_customer_has_seen_it(customer):
    to_summary(customer)
    discount(customer)
    reprice("arte", "R$ 70,00")
    assert "140,00" in customer.ask("Sim", coleta=says(4))
    customer.ask("Sim", coleta=says(4))
    assert customer.session.confirmed_at
    assert customer.session.quote["total"] == "140.00"


def test_it_calls_a_person_rather_than_change_an_operators_quote(customer):
    to_summary(customer)
    discount(customer)
    customer.ask("Sem folhetos", coleta=says(3, items=[item("arte", 1)]))
    session = customer.session
    assert (session.state, len(session.items)) == ("HANDOFF_PENDING", 2)
    assert session.quote["total"] == "140.00"


def test_it_keeps_an_edit_made_while_the_model_thinks(customer):
    to_summary(customer)

    def edited_meanwhile(request):
        discount(customer)
        return says(6, "{orcamento}")

    assert "140,00" in customer.ask(coleta=[edited_meanwhile, says(6, "{orcamento}")])
    assert customer.session.quote["total"] == "140.00"


def test_it_leaves_the_items_with_the_subject_that_ended(customer):
    to_summary(customer)
    customer.ask(
        "Quero outra coisa", coleta=says(97, "Trocar? {orcamento}", items=[item("caneca")])
    )
    customer.ask("Sim", coleta=says(98), triagem=says(1))
    ended, new = customer.sessions
    assert (len(ended.items), ended.quote["total"]) == (2, "149.90")
    assert (new.items, new.adjustments, new.quote) == ([], [], None)
    assert "{" not in "".join(customer.received)


def test_it_confirms_without_an_optional_field(customer, providers):
    make_optional("endereco")
    assert "Endereço" not in to_summary(customer, endereco=None)
    assert "Endereço (texto, opcional)" in providers.model_calls()[-1].text
    customer.ask("Sim", coleta=says(4))
    assert customer.session.confirmed_at


def test_it_lets_the_customer_give_up_on_an_invalid_optional_value(customer):
    make_optional("cep")
    customer.reach("DATA_COLLECT")
    collected = says(2, **REGISTRATION | {"cep": "123"})
    assert "seguimos sem" in customer.ask("CEP 123", coleta=collected)
    assert "CEP" not in customer.ask("Deixa sem", coleta=collected)
    customer.ask("Sim", coleta=says(4))
    assert customer.session.confirmed_at
