import pytest

from conversations.customers.labels import labels_named
from conversations.models import Contact, Session
from handoff.actions import closing, notes, ownership, replying
from handoff.actions.team import transfers
from tests.support.api import error_of
from tests.support.inbox import conversation, say
from tests.support.providers import says
from tests.support.sales import Crm, Erp
from tests.support.teams import arrive, department, in_turns, owners


@pytest.fixture
def financeiro(company, bia):
    return department("financeiro", bia)


@pytest.fixture
def act(api):
    return lambda session, verb, body=None, **who: api(
        "POST", f"sessions/{session.pk}/{verb}/", body or {}, **who
    )


def test_a_supervisor_assigns_a_waiting_one_unless_it_was_taken(act, ana, bia, sofia):
    session, taken = conversation(), conversation(state="HUMAN", operator=ana)
    as_waiting = {"to": "bia", "last_seen_operator": ""}
    assert error_of(act(session, "transfer", as_waiting)) == (409, "not_taken")
    assert error_of(act(taken, "transfer", as_waiting, user=sofia)) == (409, "owner_changed")

    row = act(session, "transfer", as_waiting, user=sofia).json()
    assert (row["state"], row["operator"], row["unread"]) == ("HUMAN", "bia", 1)


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({}, "invalid"),
        ({"to": "bia", "department": "financeiro"}, "invalid"),
        ({"department": 1}, "invalid"),
        ({"department": "juridico"}, "unknown_department"),
    ],
)
def test_it_refuses_an_unclear_destination(act, financeiro, ana, body, code):
    session = conversation(state="HUMAN", operator=ana)
    assert error_of(act(session, "transfer", body)) == (400, code)
    assert Session.objects.get().state == "HUMAN"


def test_a_department_gets_the_data_the_place_and_the_thread(
    act, financeiro, customer, client, ana, bia, work
):
    customer.reach("CONFIRM").ask("Sim", coleta=says(4))
    first = ownership.take_over(customer.session.pk, user=ana)
    first.labels.set(labels_named(["atacado"]))
    notes.add_note(first.pk, user=ana, text="Cliente antigo")
    later = conversation(department=financeiro)
    replying.reply(first.pk, user=ana, text="Vou transferir")

    moved = act(first, "transfer", {"department": "financeiro", "note": "Quer boleto"})
    work()

    first, second = customer.sessions
    assert moved.json()["id"] == str(second.pk)
    assert (first.state, first.outcome, first.chain) == ("CLOSED", "transferred", first.pk)
    assert (second.state, second.department, second.chain) == (
        "HANDOFF_PENDING",
        financeiro,
        first.pk,
    )
    for name in ("cadastral_data", "items", "quote", "service", "confirmed_at", "summary"):
        assert getattr(second, name) == getattr(first, name)
    assert [label.name for label in second.labels.all()] == ["atacado"]
    assert second.waiting_since < later.waiting_since
    assert customer.received[-1] == "Vou transferir"
    assert error_of(act(first, "transfer", {"department": "financeiro"})) == (409, "closed")
    assert error_of(act(first, "messages", {"text": "Oi"})) == (409, "closed")

    client.force_login(bia)
    page = client.get(second.get_absolute_url()).text
    thread = page[page.index('id="thread"') : page.index('id="details"')]
    told = ["Mensagem 0", "Cliente antigo", "Vou transferir", "Financeiro", "Quer boleto"]
    assert sorted(told, key=thread.index) == told
    assert "encerrou" not in thread


def test_a_supervisor_moves_a_waiting_one_by_legal_edges(act, financeiro, sofia):
    session = conversation()
    moved = act(session, "transfer", {"department": "financeiro"}, user=sofia).json()
    linked = Session.objects.get(pk=moved["id"])
    assert linked.waiting_since == session.waiting_since
    assert [step.target for step in session.transitions.all()] == ["HUMAN", "CLOSED"]
    again = act(linked, "transfer", {"department": "financeiro"}, user=sofia)
    assert error_of(again) == (409, "already_there")


def test_the_queue_does_not_hand_it_straight_back(company, work, ana, bia):
    suporte = in_turns("suporte", ana, bia)
    session = conversation(state="HUMAN", operator=ana, department=suporte)
    arrive(ana, bia)
    linked = transfers.to_department(session.pk, user=ana, department="suporte")
    work()
    assert owners(linked) == ["bia"]


def test_a_chain_makes_one_deal_and_one_closing(
    financeiro, customer, providers, hook, work, ana, bia
):
    def closings():
        return [call for call in hook.received if call.body["type"] == "session.closed"]

    crm, erp = Crm(providers), Erp(providers)
    customer.reach("CONFIRM").ask("Sim", coleta=says(4))
    ownership.take_over(customer.session.pk, user=ana)
    transfers.to_department(customer.session.pk, user=ana, department="financeiro")
    work()
    ownership.take_over(customer.session.pk, user=bia)
    transfers.to_bot(customer.session.pk, user=bia)
    customer.ask("Quero uma pessoa", triagem=says(3))
    (deal,) = crm.deals.values()
    assert deal["dealstage"] == "waiting"
    assert not closings()

    ownership.take_over(customer.session.pk, user=bia)
    closing.close(customer.session.pk, user=bia)
    work()
    assert (len(crm.deals), len(erp.customers), len(closings())) == (1, 1, 1)
    assert deal["dealstage"] == "talking"


def test_the_bot_waits_for_the_reply_and_then_for_the_customer(act, customer, work, ana, bia):
    first = customer.reach("HUMAN", ana).session
    customer.write("Pode ser o robô")
    replying.reply(first.pk, user=ana, text="O assistente continua.")
    assert error_of(act(first, "return-to-bot")) == (409, "send_in_flight")
    work()
    assert error_of(act(first, "return-to-bot", user=bia)) == (409, "not_owner")

    assert act(first, "return-to-bot").json()["state"] == "TRIAGE"
    work()
    assert customer.received[1:] == ["O assistente continua."]
    assert customer.ask("Qual é o prazo?", triagem=says(5, "Três dias.")) == "Três dias."
    assert [session.outcome for session in customer.sessions] == ["returned", ""]


def test_the_bot_answers_what_nobody_did(act, financeiro, customer, providers, work, ana, bia):
    customer.reach("HUMAN", ana).write("Qual é o prazo?")
    transfers.to_department(customer.session.pk, user=ana, department="financeiro")
    ownership.take_over(customer.session.pk, user=bia)
    providers.script(triagem=says(5, "Três dias."))

    act(customer.session, "return-to-bot", user=bia)
    work()

    assert customer.received[1:] == ["Três dias."]
    assert [m.text for m in customer.session.messages.all()] == ["Qual é o prazo?", "Três dias."]


def test_the_guided_bot_does_not_call_the_operator_back(customer, settings, work, ana):
    first = customer.reach("HUMAN", ana).session
    replying.reply(first.pk, user=ana, text="O assistente continua.")
    work()
    transfers.to_bot(first.pk, user=ana)
    settings.MODEL = ""
    assert "Ana" not in customer.ask("Pode ser")
    assert customer.session.state == "TRIAGE"


def test_it_is_not_returned_unread_or_to_a_bot_that_is_off(act, ana):
    session = conversation(state="HUMAN", operator=ana)
    seen = session.messages.get().pk
    say(session, "Espere!", handled_by="person")
    stale = act(session, "return-to-bot", {"last_seen_message_id": seen})
    assert error_of(stale) == (409, "customer_wrote")

    Contact.objects.update(never_bot=True)
    assert error_of(act(session, "return-to-bot")) == (409, "bot_off")


def test_the_giver_sees_nothing_of_what_follows(api, financeiro, client, ana, bia):
    session = conversation(state="HUMAN", operator=ana, department=department("vendas", ana))
    linked = transfers.to_department(session.pk, user=ana, department="financeiro")
    say(linked, "Meu saldo devedor")
    client.force_login(ana)
    page = client.get(session.get_absolute_url()).text
    assert "transferida para um departamento" in page
    assert "saldo devedor" not in page
    assert str(linked.pk) not in page
    assert api("GET", f"sessions/{linked.pk}/").status_code == 404
    assert api("GET", f"sessions/{session.pk}/messages/", user=bia).status_code == 200


def test_the_new_owner_sends_again_what_failed_before_the_transfer(api, financeiro, ana, bia):
    session = conversation(state="HUMAN", operator=ana)
    failed = say(session, "Segue o boleto", "operator", "failed", needs_attention=True)
    linked = transfers.to_department(session.pk, user=ana, department="financeiro")
    ownership.take_over(linked.pk, user=bia)
    assert api("POST", f"messages/{failed.pk}/resend/", {}, user=bia).status_code == 201
    assert linked.messages.get().text == "Segue o boleto"
