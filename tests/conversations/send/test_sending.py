import pytest

from conversations.models import Message, Number
from core import http
from core.models import Job
from handoff.actions import ownership, replying
from tests.support.providers import HANG_UP, SEND, says

PARTS = [letter * 3000 for letter in "abc"]
LONG = " ".join(PARTS)


def refusal(code, status=400):
    return status, {"error": {"code": code, "message": "Bad token test-access-token"}}


BUSY = refusal(130429)


@pytest.fixture
def customer(customer, providers):
    providers.script(triagem=says(1, "Olá!"))
    return customer


def replies(customer):
    return [message for message in customer.messages if message.author != "customer"]


def attempts(customer, text="Olá!"):
    return sum(call.json["text"]["body"] == text for call in customer.sends)


@pytest.mark.parametrize("answer", [BUSY, refusal(131016, 503), (429, b""), refusal(9999, 429)])
def test_it_soon_retries_a_send_that_did_not_happen(customer, providers, worker, answer):
    providers.on("POST", SEND, answer, times=1)
    customer.write()
    assert customer.received == []
    worker.wait(5)
    assert (customer.received, customer.session.state) == (["Olá!"], "TRIAGE")


@pytest.mark.parametrize("answer", [refusal(131026), refusal(190, 401), (404, b"<html>")])
def test_it_hands_off_when_a_reply_is_refused(customer, providers, worker, answer):
    providers.on("POST", SEND, answer)
    customer.write()
    worker.wait(600)
    reply, notice = replies(customer)
    assert (reply.status, attempts(customer)) == ("failed", 1)
    assert (customer.session.handoff_reason, notice.needs_attention) == ("api_failure", True)
    assert reply.error


@pytest.mark.parametrize(
    "answer", [HANG_UP, (502, b"<html>"), (408, b""), (200, {}), refusal(504, 504)]
)
def test_it_never_repeats_a_send_in_doubt_and_hands_off(customer, providers, worker, answer):
    providers.on("POST", SEND, answer, times=1)
    customer.write()
    worker.wait(100)
    assert (replies(customer)[0].status, customer.session.state) == ("unknown", "TRIAGE")
    worker.wait(30)
    assert (attempts(customer), customer.session.handoff_reason) == (1, "api_failure")


def test_it_backs_off_and_gives_up_within_five_minutes(customer, providers, worker):
    providers.on("POST", SEND, BUSY)
    customer.write()
    for _ in range(16):
        worker.wait(20)
    assert 5 <= attempts(customer) <= 9
    assert (replies(customer)[0].status, customer.session.state) == ("failed", "HANDOFF_PENDING")


def test_it_backs_off_for_the_handoff_text_too(customer, providers):
    providers.on("POST", SEND, BUSY)
    providers.on("POST", SEND, refusal(100), times=1)
    customer.write()
    assert attempts(customer, replies(customer)[1].text) == 1


def test_it_lets_a_report_settle_a_send_in_doubt(customer, providers, worker):
    providers.script(triagem=says(1, LONG))
    providers.on("POST", SEND, HANG_UP, times=1)
    customer.write()
    assert [reply.status for reply in replies(customer)] == ["unknown", "queued", "queued"]
    customer.report(replies(customer)[0], "delivered")
    worker.wait(600)
    assert [call.json["text"]["body"] for call in customer.sends] == PARTS
    assert customer.session.state == "TRIAGE"


def test_it_shows_the_owner_a_send_in_doubt_until_it_arrives(customer, providers, worker, ana):
    customer.reach("HUMAN", ana)
    providers.on("POST", SEND, HANG_UP, times=1)
    replying.reply(customer.session.pk, user=ana, text="Bom dia")
    worker.work()
    worker.wait(130)
    assert replies(customer)[-1].needs_attention
    customer.report(replies(customer)[-1], "read")
    worker.work()
    assert not replies(customer)[-1].needs_attention


@pytest.mark.parametrize(
    ("reports", "status", "state"),
    [
        (["read", "delivered", "sent"], "read", "TRIAGE"),
        (["delivered", "failed"], "delivered", "TRIAGE"),
        (["failed", "sent"], "failed", "HANDOFF_PENDING"),
    ],
)
def test_it_moves_a_status_only_forward(customer, work, reports, status, state):
    customer.write()
    for report in reports:
        customer.report(replies(customer)[0], report)
        work()
    assert (replies(customer)[0].status, customer.session.state) == (status, state)


def test_it_keeps_the_parts_in_order_through_a_retry(customer, providers, worker):
    providers.script(triagem=says(1, LONG))
    providers.on("POST", SEND, BUSY, times=1)
    customer.write()
    worker.wait(5)
    assert customer.received == PARTS


def test_it_goes_on_after_a_report_fails_the_parts_in_front(customer, providers, worker, ana):
    customer.reach("HUMAN", ana)
    providers.on("POST", SEND, lambda call: BUSY if PARTS[1] in call.text else None)
    first = replying.reply(customer.session.pk, user=ana, text=LONG)
    replying.reply(customer.session.pk, user=ana, text="Recebeu?")
    worker.work()
    customer.report(Message.objects.get(pk=first.pk), "failed")
    worker.work()
    assert [reply.status for reply in replies(customer)[1:]] == [*["failed"] * 3, "sent"]


def test_it_sends_a_queued_reply_that_lost_its_job(customer, providers, worker):
    providers.on("POST", SEND, BUSY, times=1)
    customer.write()
    Job.objects.update(status="done")  # as a second worker does, once the first one's lease lapses
    worker.wait(60)
    assert customer.received == ["Olá!"]


@pytest.mark.parametrize("on_the_wire", [True, False])
def test_it_does_not_retry_for_the_bot_after_a_takeover(
    customer, providers, worker, ana, on_the_wire
):
    def answer(request):
        if on_the_wire:
            ownership.take_over(customer.session.pk, user=ana)
        return BUSY

    providers.on("POST", SEND, answer, times=1)
    customer.write()
    ownership.take_over(customer.session.pk, user=ana)
    replying.reply(customer.session.pk, user=ana, text="Bom dia")
    worker.wait(10)
    assert (customer.received, replies(customer)[0].status) == (["Bom dia"], "cancelled")


def test_it_does_not_repeat_an_interrupted_send(customer, worker, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(http, "json_body", lambda response: 1 / 0)  # after the provider took it
        customer.write()
    worker.wait(5)
    worker.wait(50)
    reply = replies(customer)[0]
    assert (reply.status, reply.error_code, attempts(customer)) == ("unknown", "interrupted", 1)


@pytest.mark.parametrize("token", ["test-access-token", "test-access-token\nx"])
def test_it_keeps_the_token_out_of_errors(customer, providers, caplog, token):
    Number.objects.update(access_token=token)
    providers.on("POST", SEND, refusal(190, 401))
    customer.write()
    assert replies(customer)[0].status == "failed"
    stored = [*Message.objects.values(), *Job.objects.values()]
    assert "test-access-token" not in f"{stored}{caplog.text}"
