from datetime import timedelta

import pytest
from django.utils import timezone

from conversations.models import Message, Number, Session
from handoff.actions import ownership, replying
from handoff.queue_notices import tell_those_waiting
from tests.support.company import set_policy
from tests.support.providers import SEND
from tests.support.races import race
from tests.support.teams import department

NOTICE = "Recebemos a sua mensagem. Sua posição na fila de atendimento: {}."


def notices(customer):
    return [text for text in customer.received if "fila" in text]


@pytest.fixture
def waiting(customer):
    customer.reach("HANDOFF_PENDING").write("alguém aí?")
    return customer


def test_it_gives_the_place_in_the_departments_queue(new_customer, worker):
    silent, elsewhere, third = (new_customer().reach("HANDOFF_PENDING") for _ in range(3))
    Session.objects.filter(pk=elsewhere.session.pk).update(department=department("financeiro"))
    elsewhere.write("oi?")
    third.write("oi?")
    before = Session.objects.values("waiting_since", "unread", "preview", "first_reply_at")
    before = list(before.order_by("created_at"))
    worker.wait(125)

    assert notices(silent) == []
    assert (notices(elsewhere), notices(third)) == ([NOTICE.format(1)], [NOTICE.format(2)])
    assert list(Session.objects.order_by("created_at").values(*before[0])) == before


def test_it_doubles_the_interval_and_speaks_only_when_spoken_to(waiting, worker):
    for seconds, count in ((60, 0), (70, 1), (150, 1), (100, 2), (400, 2), (90, 3)):
        waiting.write("oi??")
        worker.wait(seconds)
        assert len(notices(waiting)) == count
    worker.wait(7200)
    assert (len(notices(waiting)), waiting.session.notice_due_at) == (3, None)


def test_it_sends_one_when_sweeps_overlap(waiting, work):
    later = timezone.now() + timedelta(seconds=125)
    race(*[lambda: tell_those_waiting(later)] * 3)
    work()

    assert len(notices(waiting)) == 1


@pytest.mark.parametrize("why", ["closed", "phone", "bot_off", "window"])
def test_it_says_nothing(waiting, worker, why):
    if why == "closed":
        set_policy(holidays=[str(timezone.localdate() + timedelta(days=d)) for d in (-1, 0, 1)])
    elif why == "phone":
        Session.objects.update(phone_spoke_at=timezone.now())
    elif why == "bot_off":
        Number.objects.update(bot="off")
    worker.wait(25 * 3600 if why == "window" else 125)

    assert not Message.objects.filter(purpose="waiting")


def test_it_cancels_a_queued_notice_on_takeover(waiting, worker, ana):
    tell_those_waiting(timezone.now() + timedelta(seconds=125))
    ownership.take_over(waiting.session.pk, user=ana)
    worker.work()

    assert (notices(waiting), Message.objects.get(purpose="waiting").status) == ([], "cancelled")


def test_it_neither_repeats_nor_flags_a_notice_that_failed(waiting, worker, providers):
    providers.on("POST", SEND, (400, {"error": {"code": 131026}}))
    worker.wait(125)
    worker.wait(1000)

    notice = Message.objects.get(purpose="waiting")
    assert (notice.status, notice.needs_attention) == ("failed", False)


@pytest.mark.parametrize(
    ("answered", "later", "ending"),
    [(5, 130, " A espera deve ser de cerca de 10 minutos."), (4, 130, ""), (5, 900, "")],
)
def test_it_estimates_only_from_enough_recent_waits(
    new_customer, worker, ana, answered, later, ending
):
    earlier = [new_customer().reach("HANDOFF_PENDING") for _ in range(answered)]
    worker.wait(600)
    for each in earlier:
        ownership.take_over(each.session.pk, user=ana)
        replying.reply(each.session.pk, user=ana, text="Olá")
    (customer := new_customer().reach("HANDOFF_PENDING")).write("oi?")
    worker.wait(later)

    assert notices(customer) == [NOTICE.format(1) + ending]
