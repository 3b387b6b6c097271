from functools import partial

import pytest
from django.db import connection

from agents.models import Trace
from conversations.models import Contact, Message, Session, WebhookItem
from conversations.receive import intake
from conversations.states import LEGAL_TRANSITIONS
from core.models import Job
from handoff.actions import replying
from tests.support import evolution
from tests.support.customer import cloud_body, post_webhook
from tests.support.providers import SEND, says
from tests.support.races import race


@pytest.fixture
def hidden(new_customer):
    """The same person as `customer`, while Meta hides their phone."""
    return new_customer("BR.100200")


def post_with_both_ids(customer, hidden, text="Sou eu"):
    value = customer.value(text)
    value["messages"][0]["from_user_id"] = value["contacts"][0]["user_id"] = hidden.phone
    assert post_webhook(cloud_body(value)).status_code == 200


def living():
    return Contact.objects.filter(merged_into=None)


def active():
    return Session.objects.filter(closed_at=None)


def notifications():
    return Job.objects.filter(kind__startswith="notification.").count()


@pytest.mark.parametrize(
    ("first", "second", "people"),
    [("553188880000", "5531988880000", 1), ("553133330000", "5531933330000", 2)],
)
def test_it_joins_mobiles_by_the_ninth_digit_and_never_landlines(
    new_customer, first, second, people
):
    for phone in (first, second):
        new_customer(phone).ask(triagem=says(1))
    assert (living().count(), active().count()) == (people, people)


def test_it_merges_two_contacts_that_share_a_message(customer, hidden, providers, work):
    hidden.reach("QUALIFYING")
    further = hidden.session
    customer.reach("TRIAGE")
    post_with_both_ids(customer, hidden)
    work()
    contact = living().get()
    assert (contact.phone, active().get()) == (customer.phone, further)
    assert further.messages.count() == Message.objects.count() == 8
    for model in (Session, Message, WebhookItem, Trace):
        assert set(model.objects.values_list("contact_id", flat=True)) == {contact.pk}
    assert (len(hidden.received + customer.received), notifications()) == (4, 0)
    assert Contact.objects.values_list("name", "phone").get(merged_into=contact) == ("", "")


@pytest.mark.parametrize("other", ["TRIAGE", "CONFIRM", "HANDOFF_PENDING"])
@pytest.mark.parametrize("held_first", [True, False])
def test_it_keeps_the_session_that_a_person_holds(customer, hidden, ana, work, other, held_first):
    steps = [partial(hidden.reach, "HUMAN", ana), partial(customer.reach, other)]
    for step in steps if held_first else reversed(steps):
        step()
    held, ended, told = hidden.session, customer.session, notifications()
    post_with_both_ids(customer, hidden)
    work()
    kept = active().get()
    assert (kept, kept.operator, notifications()) == (held, ana, told)
    assert kept.waiting_since
    assert not Message.objects.exclude(session=kept).exists()
    assert all(t.target in LEGAL_TRANSITIONS[t.source] for t in ended.transitions.all())
    assert ended.transitions.last().cause == "merged"


def test_it_replies_by_the_kept_session_though_it_is_the_older(customer, hidden, ana, worker):
    held = hidden.reach("HUMAN", ana).session
    customer.reach("TRIAGE")
    post_with_both_ids(customer, hidden)
    worker.work()
    worker.wait(25 * 3600)
    hidden.write("Voltei")
    replying.reply(held.pk, user=ana, text="Que bom!")
    worker.work()
    assert hidden.received[-1] == "Que bom!"


def test_it_merges_replies_that_share_an_idempotency_key(customer, hidden, ana, work):
    for person in (customer, hidden):
        session = person.reach("HUMAN", ana).session
        replying.reply(session.pk, user=ana, text="Olá", idempotency_key="1")
    post_with_both_ids(customer, hidden)
    work()
    assert active().get().messages.filter(text="Olá", status="sent").count() == 2


def test_it_remembers_never_the_bot(customer, hidden, providers, work):
    hidden.reach("TRIAGE")
    Contact.objects.update(never_bot=True)
    customer.reach("TRIAGE")
    post_with_both_ids(customer, hidden)
    work()
    assert (active().get().state, len(providers.model_calls())) == ("HANDOFF_PENDING", 2)


def test_it_drops_a_turn_that_a_merge_overtook(customer, hidden, providers):
    def merge_meanwhile(request):
        post_with_both_ids(customer, hidden)
        intake.read_items(customer.phone)
        return says(1, "Metade da história")

    customer.reach("TRIAGE")
    providers.script(triagem=[merge_meanwhile, says(1, "A história toda")])
    hidden.write("Quero um banner")
    assert (hidden.received, customer.received[1:]) == ([], ["A história toda"])
    assert "Quero um banner" in providers.model_calls()[-1].text
    assert not Message.objects.filter(handled_by="pending").exists()


def test_it_finishes_a_send_that_a_merge_overtook(customer, hidden, providers):
    def merge_meanwhile(request):
        post_with_both_ids(customer, hidden)
        intake.read_items(customer.phone)

    providers.script(triagem=says(1))
    hidden.post()
    intake.read_items(hidden.phone)
    customer.post()
    intake.read_items(customer.phone)
    providers.on("POST", SEND, merge_meanwhile, times=1)
    customer.worker.work()
    assert living().count() == 1
    assert [m.status for m in Message.objects.filter(author="bot")] == ["sent"] * 3


def test_it_joins_a_lid_to_its_phone(company, providers, work):
    evolution.create_number(providers)
    providers.script(triagem=says(1))
    both = evolution.upsert(key={"remoteJidAlt": evolution.LID})
    for body in (evolution.upsert(jid=evolution.LID), evolution.upsert(), both):
        evolution.post(body)
        work()
    assert (living().count(), active().get().messages.count()) == (1, 6)


@pytest.mark.parametrize("wrote_first", [False, True])
def test_it_follows_a_customer_to_a_new_number(customer, new_customer, ana, work, wrote_first):
    session, moved = customer.reach("HUMAN", ana).session, new_customer()
    if wrote_first:
        moved.reach("TRIAGE")
    customer.write(type="system", system={"type": "user_changed_number", "wa_id": moved.phone})
    replying.reply(session.pk, user=ana, text="Anotado!")
    work()
    assert (moved.received[-1], living().get().phone) == ("Anotado!", moved.phone)
    assert moved.phone in session.messages.get(kind="system").text
    assert active().get().phone_number == customer.phone


def test_it_answers_a_late_message_from_the_old_number_at_the_new_one(customer, new_customer):
    moved = new_customer()
    customer.reach("TRIAGE")
    customer.write(type="system", system={"type": "user_changed_number", "wa_id": moved.phone})
    customer.write("Escrita antes da troca", age=600)
    assert (len(customer.received), len(moved.received)) == (1, 1)


def test_it_prefills_the_number_that_the_customer_has_now(customer, new_customer):
    moved = new_customer()
    customer.reach("QUALIFYING")
    customer.write(type="system", system={"type": "user_changed_number", "wa_id": moved.phone})
    moved.ask("2x1", qualificacao=says(2, servico="Banner", tamanho="2x1"), coleta=says(1))
    assert moved.session.cadastral_data["telefone"] == f"+{moved.phone}"
    assert moved.session.field_sources["prefilled"] == {"telefone": "whatsapp"}


@pytest.mark.skipif(connection.vendor != "postgresql", reason="only it has row locks")
def test_it_merges_while_both_contacts_are_being_written_to(new_customer, ana, work):
    for attempt in range(5):
        hidden = new_customer(f"BR.{attempt}").reach("HUMAN", ana)
        customer = new_customer().reach("HANDOFF_PENDING")
        held, before = hidden.session, Message.objects.count()
        post_with_both_ids(customer, hidden)
        post_with_both_ids(customer, hidden, "De novo")
        # A second reader merges the same two at the same time.
        WebhookItem.objects.filter(pk=WebhookItem.objects.latest("pk").pk).update(sender="other")
        hidden.post("Ainda aqui")
        race(
            *(partial(intake.read_items, key) for key in (customer.phone, hidden.phone, "other")),
            partial(replying.reply, held.pk, user=ana, text="Oi!"),
        )
        work()
        assert not WebhookItem.objects.exclude(status="done", attempts=1).exists()
        assert Message.objects.count() == before + 4
        assert set(Message.objects.filter(session__in=customer.sessions)) == set(
            Message.objects.filter(session=held, contact=customer.session.contact)
        )
        assert living().count() == attempt + 1
