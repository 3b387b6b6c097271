import pytest

from conversations.models import Message, Session, WebhookItem
from conversations.receive import intake
from core.models import Job
from handoff import ranking
from handoff.actions import closing, ownership
from tests.support import evolution
from tests.support.customer import cloud_body, post_webhook
from tests.support.evolution import SEND, api_echo, status, upsert
from tests.support.providers import HANG_UP, says
from tests.support.providers import SEND as CLOUD_SEND


@pytest.fixture
def deliver(company, providers, work):
    evolution.create_number(providers)
    providers.script(triagem=says(1, "Olá!"))

    def deliver(*bodies):
        for body in bodies:
            assert evolution.post(body).status_code == 200
            work()

    return deliver


def phone(text="Deixa comigo", **fields):
    return upsert(text, from_me=True, **fields)


def read_all():
    for sender in set(WebhookItem.objects.values_list("sender", flat=True)):
        intake.read_items(sender)


def during_the_send(providers, *bodies, answer=(201, {"key": {"id": "OURS"}})):
    def respond(request):
        for body in bodies:
            evolution.post(body)
            read_all()
        return answer

    providers.on("POST", SEND, respond, times=1)


def thread():
    return list(Message.objects.values_list("author", "status"))


def session():
    return Session.objects.latest("created_at")


def answered(status):
    return [("customer", "received"), ("bot", status)]


def test_it_applies_statuses_that_came_before_the_response(deliver, providers):
    during_the_send(providers, status("OURS", "READ"), status("OURS", "DELIVERY_ACK"))
    deliver(upsert(), status("OURS", "SERVER_ACK"))
    assert thread() == answered("read")
    assert set(WebhookItem.objects.values_list("status", flat=True)) == {"done"}


def test_it_applies_a_status_parked_while_the_id_was_being_stored(deliver, monkeypatch):
    def stored_just_after_the_look(number, report):
        monkeypatch.undo()
        Message.objects.filter(author="bot").update(provider_id="OURS")

    deliver(upsert())
    monkeypatch.setattr("conversations.send.delivery.apply_report", stored_just_after_the_look)
    deliver(status("OURS", "READ"))
    assert thread() == answered("read")


def test_it_applies_an_edit_and_a_deletion_that_overtook_their_messages(deliver):
    deliver(evolution.edit("A", "Dois banners"), evolution.deletion("B"))
    deliver(upsert("Um banner", id="A"), upsert("Engano", id="B"))
    assert Message.objects.get(provider_id="A").text == "Dois banners"
    assert Message.objects.get(provider_id="B").deleted_at


def test_it_gives_up_on_a_message_that_never_comes(deliver, worker):
    deliver(status("NEVER", "READ"))
    worker.wait(3000)
    assert WebhookItem.objects.get().status == "waiting"
    worker.wait(700)
    assert WebhookItem.objects.values_list("status", "note").get() == ("ignored", "not_our_message")


@pytest.mark.parametrize("early", [0, 1, 2])
@pytest.mark.parametrize("order", [1, -1])
def test_it_knows_its_own_echoes_whenever_they_come(deliver, providers, early, order):
    echoes = [api_echo("Olá!", id="OURS"), phone("Olá!", id="OURS")][::order]
    during_the_send(providers, *echoes[:early])
    deliver(upsert(), *echoes)
    assert (thread(), session().state) == (answered("sent"), "TRIAGE")


def test_it_knows_an_early_echo_under_another_id_of_the_customer(deliver, providers):
    during_the_send(providers, api_echo("Olá!", id="OURS"), status("OURS", "READ"))
    deliver(upsert(jid=evolution.LID))
    assert thread() == answered("read")


def test_it_settles_an_unknown_send_by_its_echo(deliver, providers):
    during_the_send(providers, answer=HANG_UP)
    deliver(upsert(), status("OURS", "DELIVERY_ACK"))
    assert thread() == answered("unknown")
    deliver(api_echo("Olá!", id="OURS"))
    assert (thread(), len(providers.seen(SEND))) == (answered("delivered"), 1)


def test_it_falls_silent_when_the_phone_answers(deliver, providers, worker, company):
    deliver(upsert(age=60), phone(id="P"), phone(id="P"))
    now, last = session(), Message.objects.last()
    assert (now.state, now.handoff_reason, now.unread) == ("HANDOFF_PENDING", "", 0)
    assert (last.author, last.operator, Message.objects.count()) == ("operator", None, 3)
    assert not ranking.waiting_in_order()
    assert not Job.objects.filter(kind__startswith="notification.").exists()
    worker.wait(7 * 24 * 3600)
    moves = list(now.transitions.values_list("target", "cause"))[-2:]
    assert moves == [("HUMAN", "idle"), ("CLOSED", "idle")]
    assert evolution.received(providers) == ["Olá!"]


def test_it_queues_a_customer_who_answers_the_phone(deliver, providers, worker):
    deliver(phone(age=60), upsert("Pode ser"))
    worker.wait(7 * 24 * 3600)
    assert list(ranking.waiting_in_order()) == [session()]
    assert (providers.model_calls(), evolution.received(providers)) == ([], [])


def test_it_only_clears_the_wait_of_a_held_session(deliver, ana, worker):
    deliver(upsert(age=60))
    assert ownership.take_over(session().pk, user=ana).waiting_since
    deliver(phone())
    worker.wait(7 * 24 * 3600)
    assert (session().state, session().operator, session().waiting_since) == ("HUMAN", ana, None)


@pytest.mark.parametrize("first", [[], [phone]])
def test_it_keeps_the_customer_waiting_after_a_late_echo(deliver, first):
    deliver(*(body(age=300) for body in first), upsert("E agora?"), phone(age=120))
    assert list(ranking.waiting_in_order()) == [session()]


def test_it_stores_reactions_and_other_programs_without_silencing_the_bot(deliver):
    reaction = {"reactionMessage": {"key": {"id": "A"}, "text": "👍"}}
    deliver(phone(reaction), api_echo("Seu boleto vence hoje"))
    assert (Message.objects.count(), Session.objects.count()) == (2, 0)
    deliver(upsert(id="A"), phone(reaction), api_echo("Pagamento recebido"))
    assert (session().state, session().messages.count()) == ("TRIAGE", 4)


def test_it_fetches_the_file_of_a_message_from_the_phone(deliver):
    deliver(phone(evolution.file_message("imageMessage", "image/png")))
    assert Message.objects.get().attachment.status == "stored"


@pytest.mark.parametrize("in_flight", [True, False])
@pytest.mark.parametrize("stop", ["phone", "force close"])
def test_it_does_not_retry_a_bot_send(customer, providers, worker, root, stop, in_flight):
    def step_in():
        if stop == "force close":
            closing.force_close(customer.session.pk, user=root, reason="Teste")
            return
        echo = {"to": customer.phone, "id": "wamid.P", "type": "text", "text": {"body": "Eu vejo"}}
        post_webhook(cloud_body({"message_echoes": [echo]}, field="smb_message_echoes"))
        read_all()

    def refuse(request):
        if in_flight:
            step_in()
        return 429, {"error": {"code": 130429}}

    providers.script(triagem=says(1))
    providers.on("POST", CLOUD_SEND, lambda r: refuse(r) if "text" in r.json else None)
    customer.write(age=60)
    if not in_flight:
        step_in()
    worker.wait(30)
    assert (Message.objects.get(author="bot").status, len(customer.sends)) == ("cancelled", 1)
