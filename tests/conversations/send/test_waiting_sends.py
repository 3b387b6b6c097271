"""A reply that WhatsApp refuses for now says why it waits, and can be called off."""

import pytest
from django.db import transaction

from conversations import outgoing
from conversations.models import Message
from conversations.send import delivery
from core.errors import Conflict
from handoff.actions import replying
from tests.support.providers import SEND

UNAVAILABLE = 503, {"error": {"code": 131016}}


@pytest.fixture
def waiting(customer, providers, worker, ana):
    """Sends a reply of which WhatsApp refuses whatever says "preso"."""
    customer.reach("HUMAN", ana)
    providers.on("POST", SEND, lambda call: UNAVAILABLE if "preso" in call.text else None)

    def reply(text):
        message = replying.reply(customer.session.pk, user=ana, text=text)
        worker.work()
        return Message.objects.get(pk=message.pk)

    return reply


@transaction.atomic
def cancel(message):
    outgoing.cancel_message(delivery.lock_message(message.pk))


def test_it_keeps_the_reason_until_the_reply_leaves(waiting, providers, worker):
    message = waiting("preso")
    assert (message.status, message.error_code) == ("queued", "131016")
    assert "indisponível" in message.error
    providers.on("POST", SEND, (200, {"messages": [{"id": "wamid.late"}]}))
    worker.wait(5)
    message.refresh_from_db()
    assert (message.status, message.error_code, message.error) == ("sent", "", "")


def test_cancelling_takes_the_later_parts_along_and_lets_the_next_leave(waiting, customer, worker):
    message = waiting(f"preso {'a' * 4000} {'b' * 4000}")
    waiting("Bom dia")
    cancel(message)
    worker.wait(600)
    assert customer.received[1:] == ["Bom dia"]
    assert [m.status for m in customer.messages[-3:]] == ["cancelled", "cancelled", "sent"]


def test_a_reply_that_has_left_cannot_be_cancelled(waiting):
    message = waiting("Bom dia")
    with pytest.raises(Conflict):
        cancel(message)
    assert Message.objects.get(pk=message.pk).status == "sent"
