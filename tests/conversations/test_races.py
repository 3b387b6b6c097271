"""Real threads on real connections. Only PostgreSQL has row locks, so CI runs these on it too."""

from functools import partial

import pytest
from django.db import transaction

from conversations import outgoing
from conversations.bot import turn
from conversations.models import Contact, Message
from conversations.receive import intake
from conversations.send import sending
from conversations.states import LostRace
from handoff.actions import ownership, replying
from tests.support.customer import cloud_body, post_webhook
from tests.support.providers import says
from tests.support.races import race


def test_one_of_two_operators_wins(new_customer, ana, bia):
    for _ in range(5):
        customer = new_customer().reach("HANDOFF_PENDING")
        takeover = partial(ownership.take_over, customer.session.pk)
        results = race(partial(takeover, user=ana), partial(takeover, user=bia))
        (won,) = [result for result in results if not isinstance(result, LostRace)]
        assert won.operator == customer.session.operator


def test_workers_that_meet_on_one_message_answer_it_once(customer, providers):
    providers.script(triagem=says(1))
    race(*[partial(post_webhook, cloud_body(customer.value()))] * 6)
    race(*[partial(intake.read_items, customer.phone)] * 6)
    race(*[partial(turn.run_turn, Contact.objects.get().pk)] * 6)
    race(*[partial(sending.send, message_id=Message.objects.get(author="bot").pk)] * 6)
    assert (len(providers.model_calls()), customer.received) == (1, ["Resposta."])


def test_workers_keep_a_burst_in_order(customer):
    texts = [f"Mensagem {n}" for n in range(12)]
    for text in texts:
        customer.post(text)
    race(*[partial(intake.read_items, customer.phone)] * 4)
    assert [message.text for message in customer.messages] == texts


def test_a_double_click_sends_once(customer, ana, work):
    session = customer.reach("HUMAN", ana).session
    click = partial(replying.reply, session.pk, user=ana, text="Oi!", idempotency_key="click")
    first, second = race(click, click)
    work()
    assert (first, customer.received.count("Oi!")) == (second, 1)


def test_a_reply_written_on_a_stale_session_cannot_undo_a_takeover(customer, ana):
    stale = customer.reach("QUALIFYING").session
    ownership.take_over(stale.pk, user=ana)
    with pytest.raises(LostRace), transaction.atomic():
        outgoing.queue_text(stale, "Tarde demais")
    assert customer.session.operator == ana
    assert not Message.objects.filter(text="Tarde demais").exists()
