from datetime import timedelta
from itertools import pairwise

from conversations.announcements import line
from conversations.models import Announcement, Message, Session
from core.models import Job, User
from handoff.models import WebhookEndpoint
from tests.support import evolution
from tests.support.announcing import drain
from tests.support.providers import HANG_UP, says

BUSY = evolution.error_answer(429, "Too many requests")


def to_many(erp, count):
    for place in range(count):
        assert erp(f"Aviso {place}", phone=f"119666600{place:02}").status_code == 201


def texts(providers):
    return [call.json["text"] for call in providers.seen(evolution.SEND) if call.status == 201]


def write(worker, text):
    evolution.post(evolution.upsert(text))
    worker.work()


def test_a_long_line_keeps_its_pace_and_replies_go_first(erp, providers, worker):
    to_many(erp, 12)
    erp("Aviso para quem escreve")
    assert Job.objects.filter(kind=line.JOB).count() == line.AT_ONCE

    providers.script(triagem=says(1, "Olá!"))
    write(worker, "Oi")
    assert "Olá!" in texts(providers)
    drain(worker, 8)

    announced = [text for text in texts(providers) if text != "Olá!"]
    assert announced == [*(f"Aviso {place}" for place in range(12)), "Aviso para quem escreve"]
    assert texts(providers)[-1] == "Aviso para quem escreve"
    moments = Announcement.objects.order_by("pk").values_list("leaves_at", flat=True)
    assert min(b - a for a, b in pairwise(moments)) >= timedelta(milliseconds=500)


def test_none_fails_for_having_waited_its_turn(erp, providers, worker):
    to_many(erp, 6)
    providers.on("POST", evolution.SEND, BUSY)
    for _attempt in range(4):
        worker.wait(600)
    assert len({call.json["text"] for call in providers.seen(evolution.SEND)}) == line.AT_ONCE

    evolution.serve(providers)
    worker.wait(90)
    drain(worker, 3)

    assert sorted(texts(providers)) == [f"Aviso {place}" for place in range(6)]


def test_a_reply_does_not_wait_for_an_announcements_retry(erp, providers, worker):
    erp()
    providers.on("POST", evolution.SEND, BUSY, times=1)
    worker.work()
    providers.script(triagem=says(1, "Olá!"))
    write(worker, "Oi")
    worker.wait(60)

    assert texts(providers) == ["Olá!", "Seu pedido saiu."]


def test_one_customer_gets_them_in_order_and_holds_up_nobody(erp, providers, worker):
    for place in range(line.PAIR_BURST + 1):
        erp(f"Parte {place}")
    erp("Para outra pessoa", phone="11966660000")
    drain(worker, 15)
    assert len(evolution.received(providers)) == line.PAIR_BURST
    assert texts(providers).index("Para outra pessoa") == 1
    worker.wait(60)

    assert evolution.received(providers) == [f"Parte {place}" for place in range(11)]


def test_lost_wake_ups_only_delay_the_line(erp, providers, worker):
    to_many(erp, 5)
    worker.lose_everything()
    Job.objects.filter(pk=Job.objects.filter(kind=line.JOB).first().pk).update(status="done")
    drain(worker, 8)

    assert sorted(texts(providers)) == [f"Aviso {place}" for place in range(5)]


def test_its_echo_settles_a_send_in_doubt_and_leaves_the_bot_on(erp, providers, worker):
    providers.script(triagem=says(1, "Olá!"))
    write(worker, "Oi")
    providers.on("POST", evolution.SEND, HANG_UP, times=1)
    sent = Message.objects.filter(pk=erp().json()["id"])
    worker.work()
    assert sent.get().status == "unknown"

    evolution.post(evolution.upsert("Seu pedido saiu.", from_me=True))
    worker.work()

    assert (sent.get().status, Message.objects.count()) == ("sent", 3)
    assert Session.objects.get().state == "TRIAGE"


def test_it_is_no_answer_to_a_waiting_customer(erp, customer, worker):
    before = customer.reach("HANDOFF_PENDING").session
    erp(instance="principal", phone=customer.phone)
    worker.work()

    assert customer.received[-1] == "Seu pedido saiu."
    after = customer.session
    assert (after.waiting_since, after.unread) == (before.waiting_since, before.unread)
    assert after.first_reply_at is None


def test_the_thread_has_it_when_the_customer_answers(erp, api, client, ana, providers, worker):
    erp()
    worker.work()
    providers.script(triagem=says(1, "Até as 18h."))
    write(worker, "Chega que horas?")
    session = Session.objects.get()
    client.force_login(ana)

    rows = api("GET", f"sessions/{session.pk}/messages/").json()["results"]
    assert [row["text"] for row in rows] == ["Seu pedido saiu.", "Chega que horas?", "Até as 18h."]
    assert "Seu pedido saiu." in client.get(session.get_absolute_url()).text


def test_failures_reach_supervisors_and_the_erp(erp, client, sofia, providers, worker, hook, smtp):
    WebhookEndpoint.objects.update(types=["message.failed"])
    WebhookEndpoint.objects.get().save()
    User.objects.filter(pk=sofia.pk).update(email="sofia@example.com")
    providers.on("POST", evolution.SEND, evolution.error_answer(400, [{"exists": False}]))
    to_many(erp, 2)
    drain(worker, 2)
    client.force_login(sofia)

    assert [call.body["data"]["status"] for call in hook.received] == ["failed", "failed"]
    assert {mail["To"] for mail in smtp.received} == {"sofia@example.com"}
    assert "/inbox/undelivered/" in client.get("/inbox/").text
    assert "Aviso 1" in client.get("/inbox/undelivered/").text

    client.post("/inbox/undelivered/", {"message": Message.objects.last().pk})
    page = client.get("/inbox/undelivered/").text
    assert ("Aviso 0" in page, "Aviso 1" in page) == (True, False)
