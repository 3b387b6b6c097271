"""Formatting, files and rate limits, on their way to the provider."""

from datetime import timedelta

import pytest
from django.core.files.base import ContentFile
from django.utils import timezone

from conversations.models import Session
from conversations.send import pacing
from core.errors import Conflict
from core.models import Job
from handoff.actions import ownership, replying
from tests.support.providers import SEND, says

UPLOAD = r"/graph/\d+/media"


@pytest.fixture
def send_file(customer, ana, providers, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    providers.on("POST", UPLOAD, (200, {"id": "77"}))
    session = customer.reach("HUMAN", ana).session
    facts = {"kind": "document", "mime_type": "application/pdf", "caption": "Segue"}

    def send(user=ana, **extra):
        upload = ContentFile(b"%PDF-1.7 proposta", "proposta.pdf")
        return replying.reply_with_file(session.pk, user=user, upload=upload, **facts, **extra)

    return send


def test_it_formats_the_bots_text_and_not_a_persons(customer, ana, work):
    assert customer.ask(triagem=says(1, "**Olá**")) == "*Olá*"
    ownership.take_over(customer.session.pk, user=ana)
    replying.reply(customer.session.pk, user=ana, text="# **Olá**")
    work()
    assert customer.received[-1] == "# **Olá**"


def test_it_sends_a_file_again_after_a_refusal(send_file, customer, providers, ana, work):
    providers.on("POST", SEND, (400, {"error": {"code": 131053}}), times=1)
    first = send_file()
    work()
    replying.resend(first.pk, user=ana)
    work()
    assert [message.status for message in customer.messages[-2:]] == ["failed", "sent"]
    assert b"%PDF-1.7 proposta" in providers.seen(UPLOAD)[-1].raw
    document = customer.sends[-1].json["document"]
    assert document == {"id": "77", "caption": "Segue", "filename": "proposta.pdf"}


def test_it_keeps_no_file_of_a_repeat_or_a_refusal(send_file, bia, tmp_path):
    assert send_file(idempotency_key="k") == send_file(idempotency_key="k")
    with pytest.raises(Conflict, match="not_owner"):
        send_file(bia)
    assert sum(path.is_file() for path in tmp_path.rglob("*")) == 1


def test_it_fails_a_file_that_is_no_longer_stored(send_file, work):
    message = send_file()
    message.attachment.file.delete(save=False)
    work()
    message.refresh_from_db()
    assert (message.status, message.error_code) == ("failed", "file_missing")


def test_it_allows_a_burst_and_then_one_send_every_six_seconds():
    now, booked, waits = timezone.now(), None, []
    for _ in range(48):
        waits.append(pacing.seconds_to_wait(booked, now))
        now += timedelta(seconds=waits[-1])
        booked = pacing.book(booked, now)
    assert waits == [0] * 45 + [6] * 3


def test_it_holds_a_send_until_the_pair_has_quota(customer, ana, worker):
    session = customer.reach("HUMAN", ana).session
    Session.objects.update(sends_booked_until=timezone.now() + 44 * pacing.INTERVAL)
    for text in "ab":
        replying.reply(session.pk, user=ana, text=text)
    worker.work()
    assert customer.received[1:] == ["a"]
    worker.wait(7)
    assert customer.received[1:] == ["a", "b"]


def seconds_until_retry():
    job = Job.objects.get(kind="whatsapp.send", status="pending")
    return (job.run_at - timezone.now()).total_seconds()


def test_it_waits_four_times_longer_after_each_pair_refusal(customer, providers, worker):
    providers.script(triagem=says(1, "Olá!"))
    providers.on("POST", SEND, (400, {"error": {"code": 131056}}), times=4)
    customer.write()
    for seconds in (7, 7, 17):
        worker.wait(seconds)
    assert (len(customer.sends), seconds_until_retry() > 40) == (4, True)
    worker.wait(70)
    assert customer.received == ["Olá!"]


@pytest.mark.parametrize("body", [b"", {"error": {"code": 130429}}])
def test_it_honours_retry_after(customer, providers, body):
    providers.script(triagem=says(1))
    providers.on("POST", SEND, (429, body, {"Retry-After": "120"}))
    customer.write()
    assert 60 < seconds_until_retry() <= 120
