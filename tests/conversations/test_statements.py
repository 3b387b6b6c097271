"""The hand-written SQL reads what the ORM would, and a message stays within its queries."""

import threading

import pytest
from django.db import connection, transaction
from django.db.transaction import TransactionManagementError

from conversations import statements
from conversations.models import Message, Session, WebhookItem
from conversations.receive import intake
from conversations.sessions import lifecycle
from conversations.states import LostRace, State
from core.models import Company
from tests.support.customer import cloud_body, post_webhook
from tests.support.providers import says
from tests.support.queries import recorded_queries
from tests.support.races import race
from tests.support.servers import wait_until

BOOKKEEPING = ("BEGIN", "SAVEPOINT", "RELEASE")


def queries_of(action):
    with recorded_queries() as captured:
        action()
    return [query for query in captured if not query.startswith(BOOKKEEPING)]


def assert_as_the_orm_reads(instance):
    expected = type(instance).objects.get(pk=instance.pk)
    for field in instance._meta.fields:
        ours, theirs = getattr(instance, field.attname), getattr(expected, field.attname)
        assert (field.name, ours, type(ours)) == (field.name, theirs, type(theirs))


@pytest.mark.parametrize("other_ids", [{}, {"from_user_id": "BR.1234567890"}])
def test_an_ordinary_message_takes_33_queries_at_most(customer, providers, other_ids):
    def send():
        value = customer.value()
        value["messages"][0] |= other_ids
        post_webhook(cloud_body(value))
        customer.worker.work()

    providers.script(triagem=says(1))
    send()
    queries = queries_of(send)
    assert customer.received == ["Resposta."] * 2
    assert len(queries) <= 33, "\n".join(queries)


def test_receipts_that_wait_together_cost_what_one_does(new_customer, providers, work):
    providers.script(triagem=says(1))
    customers = [new_customer() for _ in range(5)]
    for customer in customers:
        customer.write()

    def read(*reported):
        for customer in reported:
            for status in ("read", "sent", "delivered"):
                customer.report(customer.messages[-1], status)
        return [sql for sql in queries_of(work) if "conversations_number" not in sql]

    assert len(read(*customers[1:])) == len(read(customers[0]))
    assert {customer.messages[-1].status for customer in customers} == {"read"}
    for customer in customers:
        items = WebhookItem.objects.filter(contact=customer.session.contact, sender="")
        assert [(item.status, item.attempts) for item in items] == [("done", 1)] * 3


def test_a_failure_among_receipts_still_calls_a_person(new_customer, providers, work):
    providers.script(triagem=says(1))
    lucky, unlucky = new_customer(), new_customer()
    lucky.write()
    unlucky.write()
    before = lucky.session.updated_at
    unlucky.report(unlucky.messages[-1], "failed")
    post_webhook(cloud_body({"statuses": [{"id": "wamid.\0", "status": "read"}, {}]}))
    lucky.report(lucky.messages[-1], "delivered")
    work()
    assert (lucky.messages[-1].status, lucky.session.state) == ("delivered", State.TRIAGE)
    assert lucky.session.updated_at > before
    assert unlucky.session.state == State.HANDOFF_PENDING
    assert not WebhookItem.objects.filter(status="pending").exists()


@pytest.mark.skipif(connection.vendor != "postgresql", reason="only it has row locks")
def test_a_busy_contact_holds_up_no_other_receipt(new_customer, providers):
    providers.script(triagem=says(1))
    free, busy = new_customer(), new_customer()
    for customer in (free, busy):
        customer.write()
    for customer in (free, busy):
        customer.report(customer.messages[-1], "read")
    is_held = threading.Event()

    @transaction.atomic
    def hold():
        statements.lock_contact(busy.session.contact_id)
        is_held.set()
        wait_until(lambda: free.messages[-1].status == "read", "the other receipt")

    def read():
        is_held.wait()
        intake.read_items("")

    assert race(hold, read) == [None, None]
    assert busy.messages[-1].status == "read"


def test_a_message_that_comes_again_after_its_item_is_gone_is_not_answered_again(
    customer, providers, work
):
    providers.script(triagem=says(1))
    body = cloud_body(customer.value())
    for _ in range(2):
        WebhookItem.objects.all().delete()
        post_webhook(body)
        work()
    assert (len(customer.messages), customer.received) == (2, ["Resposta."])
    item = WebhookItem.objects.get()
    assert (item.status, item.contact) == ("done", customer.session.contact)


def test_rows_are_read_as_the_orm_reads_them(customer, worker):
    customer.reach("CONFIRM")
    worker.jammed = {"model"}
    customer.write("100% 'certo' %s")
    customer.post()
    session, revision = statements.session_to_answer(customer.session.contact_id)
    chat = statements.chat(session, history=3, notices=3, since=session.created_at)
    with transaction.atomic():
        [(item, _revision)] = statements.lock_items(WebhookItem.objects.last().sender, 2)
    for instance in (session, session.contact, session.number, item, *chat):
        assert_as_the_orm_reads(instance)
    assert revision == Company.current().revision
    assert chat == list(Message.objects.all())[-4:]


def test_a_row_lock_outside_a_transaction_is_refused(db):
    with pytest.raises(TransactionManagementError):
        statements.lock_contact(1)


def test_a_tracked_session_writes_only_what_changed(customer):
    session = customer.reach("DATA_COLLECT").session
    session.track_changes()
    Session.objects.update(summary="Written meanwhile")
    session.qualification_data["tamanho"] = "3x1"
    session.save()
    stored = customer.session
    assert (stored.summary, stored.qualification_data) == ("Written meanwhile", {"tamanho": "3x1"})

    session.qualification_data["tamanho"] = "2x1"
    session.save()
    assert customer.session.qualification_data == {"tamanho": "2x1"}

    Session.objects.update(state=State.HUMAN)
    with pytest.raises(LostRace):
        lifecycle.save(session)
