"""Options: as buttons, a list or numbered lines, and the presses that answer them."""

import pytest
from django.db import transaction

from conversations import outgoing
from conversations.models import Message, Session
from tests.support import evolution
from tests.support.drivers import options_of
from tests.support.providers import HANG_UP, SEND, says

FINISHES = ("Fosco", "Brilho")


@pytest.fixture
def offer(customer, worker):
    customer.reach("TRIAGE")

    def offer(text="Qual?", options=FINISHES):
        with transaction.atomic():
            message = outgoing.queue_text(customer.session, text, options=options)
        worker.work()
        message.refresh_from_db()
        return message

    return offer


@pytest.mark.parametrize(
    ("text", "options", "layout"),
    [
        ("q" * 1024, ["a" * 20, "b", "c"], "button"),
        ("Qual?", ["a" * 21, "b"], "list"),
        ("Qual?", list("abcd"), "list"),
        ("Qual?", ["a" * 24, *"bcdefghij"], "list"),
        ("Qual?", ["a" * 25, "b"], "text"),
        ("Qual?", ["🙂" * 13, "b"], "text"),
        ("Qual?", list("abcdefghijk"), "text"),
        ("Qual?", ["Sim", "SIM"], "text"),
        ("q" * 1025, ["a", "b"], "text"),
        ("", ["a", "b"], "text"),
    ],
    ids=range(10),
)
def test_it_uses_buttons_or_a_list_only_within_their_limits(offer, customer, text, options, layout):
    assert offer(text, options).status == "sent"
    sent = customer.sends[-1].json
    assert sent.get("interactive", sent)["type"] == layout
    assert customer.received[-1].startswith(text)
    assert all(option in customer.sends[-1].text for option in options)


@pytest.mark.parametrize("length", [4090, 4096, 6000])
def test_it_offers_them_once_after_a_long_text(offer, customer, length):
    offer("q" * length)
    parts = customer.received[1:]
    assert max(map(len, parts)) <= 4096
    assert parts[-1].endswith("1. Fosco\n2. Brilho")
    assert ("".join(parts).count("q"), "".join(parts).count("Fosco")) == (length, 1)


def test_it_numbers_what_meta_refuses_as_buttons(offer, customer, providers):
    providers.on("POST", SEND, (400, {"error": {"code": 131009}}), times=1)
    assert offer().status == "sent"
    assert customer.received[1:] == ["Qual?\n\n1. Fosco\n2. Brilho"]


def test_it_does_not_repeat_buttons_that_may_have_left(offer, customer, providers):
    providers.on("POST", SEND, HANG_UP, times=1)
    assert offer().status == "unknown"
    assert len(customer.sends) == 2


@pytest.mark.parametrize(("options", "kind"), [(FINISHES, "button"), (tuple("abcd"), "list")])
def test_it_knows_which_message_a_press_answers(offer, customer, options, kind):
    old = offer("Qual?", options)
    option = options_of(customer.sends[-1].json)[1]
    offer("E agora?", options)
    reply = {"type": f"{kind}_reply", f"{kind}_reply": option}
    customer.write(type="interactive", interactive=reply)
    press = Message.objects.get(kind="button")
    assert (press.text, press.refers_to) == (options[1], old.provider_id)
    assert press.readable_text == f"[em resposta a: Qual?] {options[1]}"


def test_it_knows_the_echo_of_its_numbered_text(company, providers, worker):
    evolution.create_number(providers)
    providers.script(triagem=says(1))
    evolution.post(evolution.upsert("Oi"))
    worker.work()
    providers.on("POST", evolution.SEND, HANG_UP)
    with transaction.atomic():
        message = outgoing.queue_text(Session.objects.get(), "Qual?", options=FINISHES)
    worker.work()
    evolution.post(evolution.upsert(providers.seen(evolution.SEND)[-1].json["text"], from_me=True))
    worker.work()
    message.refresh_from_db()
    assert (message.status, message.session.state) == ("sent", "TRIAGE")
