"""The Business app's automatic greeting and away message echo as if someone had typed them."""

import pytest

from conversations.models import Message, Session
from handoff import ranking
from handoff.actions import closing, ownership
from tests.support import evolution
from tests.support.customer import cloud_body, post_webhook
from tests.support.evolution import upsert
from tests.support.providers import says

GREETING = "Agradecemos o contato! Responderemos em breve."


@pytest.fixture
def deliver(company, providers, work):
    evolution.create_number(providers)
    providers.script(triagem=says(1, "Olá!"))

    def deliver(*bodies):
        for body in bodies:
            evolution.post(body)
        work()

    return deliver


def greeting(age=0):
    return upsert(GREETING, from_me=True, age=age)


def test_the_bot_answers_as_if_there_had_been_none(deliver, providers):
    deliver(upsert(age=30), upsert("Quero um banner", age=22), greeting(age=29))
    assert (Session.objects.get().state, evolution.received(providers)) == ("TRIAGE", ["Olá!"])
    assert Message.objects.get(text=GREETING).details["automatic"]
    assert "Responderemos" not in providers.model_calls()[-1].text


def test_it_is_known_on_the_cloud_api_too(customer, providers, work):
    providers.script(triagem=says(1, "Olá!"))
    value = customer.value()
    echo = {"to": customer.phone, "id": "wamid.G", "type": "text", "text": {"body": GREETING}}
    echo["timestamp"] = value["messages"][0]["timestamp"]
    post_webhook(cloud_body(value))
    post_webhook(cloud_body({"message_echoes": [echo]}, field="smb_message_echoes"))
    work()
    assert customer.received == ["Olá!"]


@pytest.mark.parametrize(
    ("message", "age"), [("Eu vejo", 20), (evolution.file_message(ptt=True), 29)]
)
def test_a_later_text_or_a_voice_note_is_a_person(deliver, providers, message, age):
    deliver(upsert(age=30), upsert(message, from_me=True, age=age))
    assert (Session.objects.get().state, evolution.received(providers)) == ("HANDOFF_PENDING", [])
    assert not ranking.waiting_in_order()


def test_an_operators_customer_keeps_waiting(deliver, ana):
    deliver(upsert(age=600))
    ownership.take_over(Session.objects.get().pk, user=ana)
    deliver(upsert("Alô?", age=30), greeting(age=29))
    session = Session.objects.get()
    assert (bool(session.waiting_since), session.first_reply_at) == (True, None)


def test_thanks_and_an_away_message_open_nothing(deliver, ana):
    deliver(upsert(age=600))
    ownership.take_over(Session.objects.get().pk, user=ana)
    closing.close(Session.objects.get().pk, user=ana)
    deliver(upsert("Obrigada", age=30), greeting(age=29))
    assert Session.objects.get().state == "CLOSED"


@pytest.mark.parametrize("order", [1, -1], ids=["after the bot's reply", "before the message"])
def test_when_the_bot_has_to_stop_the_team_is_told(deliver, hook, order):
    for body in [upsert(age=-2), greeting(age=-2)][::order]:
        deliver(body)
    assert list(ranking.waiting_in_order()) == [Session.objects.get()]
    assert [call.body["type"] for call in hook.received] == ["handoff.created"]
