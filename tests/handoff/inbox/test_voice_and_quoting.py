"""An operator's voice notes and quotes, from the inbox to each provider."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone

from conversations.models import Attachment, Message, Session
from handoff.actions import voice
from tests.support.api import error_of
from tests.support.drivers import Cloud, Evolution
from tests.support.inbox import conversation, say
from tests.support.media import coded_as, heard, recording


@pytest.fixture(params=[Cloud, Evolution])
def driver(request, desk, providers, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    return request.param(providers)


@pytest.fixture
def mine(driver, ana):
    return conversation(state="HUMAN", operator=ana, instance=driver.number.instance)


@pytest.fixture
def question(mine):
    return say(mine, "Tem em azul?", provider_id="M1")


def post(client, route, session, content=None, **fields):
    if content is not None:
        fields["file"] = SimpleUploadedFile("blob", content)
    return client.post(reverse(f"inbox:{route}", args=[session.pk]), fields)


def replies():
    return Message.objects.filter(author="operator")


@pytest.mark.parametrize("kind", [("webm", "libopus"), ("ogg", "libopus"), ("mp4", "aac")])
def test_it_sends_any_browsers_recording_once_as_mono_opus(desk, mine, driver, worker, kind):
    content = recording(*kind, layout="stereo")
    for _ in range(2):
        assert post(desk, "voice", mine, content, idempotency_key="k").status_code == 204
    worker.work()
    sent = driver.sent_voice()
    assert (heard(sent), coded_as(sent)) == (("ogg", 2), ("opus", 1))
    rate = sent.partition(b"OpusHead")[2][4:8]
    assert int.from_bytes(rate, "little") == 16_000
    assert (replies().get().kind, replies().get().status) == ("audio", "sent")


def test_it_refuses_a_bad_or_long_recording(desk, mine, monkeypatch):
    for content in (None, b"", b"<html>", recording()[:60]):
        assert "Grave de novo" in post(desk, "voice", mine, content).text
    monkeypatch.setattr(voice, "MAX_MINUTES", 0)
    assert "no máximo" in post(desk, "voice", mine, recording(seconds=12)).text
    assert not replies()


def test_it_takes_a_voice_note_only_from_the_owner(desk, mine, tmp_path):
    Session.objects.update(state="HANDOFF_PENDING", operator=None)
    assert post(desk, "voice", mine, recording()).status_code == 409
    assert not Attachment.objects.exists()
    assert not any(path.is_file() for path in tmp_path.rglob("*"))


@pytest.mark.parametrize("route", ["send", "upload", "voice"])
def test_it_quotes_and_still_does_when_sent_again(desk, mine, question, driver, worker, route):
    content = {"send": None, "upload": b"%PDF-1.7", "voice": recording()}[route]
    driver.providers.on("POST", driver.SEND, driver.UNDELIVERABLE, times=1)
    post(desk, route, mine, content, text="Tem", quoted_message_id=question.pk)
    worker.work()
    assert driver.sent_quote() == "M1"

    driver.providers.requests.clear()
    desk.post(reverse("inbox:resend", args=[replies().get().pk]))
    worker.work()
    assert driver.sent_quote() == "M1"
    assert [reply.status for reply in replies()] == ["failed", "sent"]


def test_it_quotes_only_in_the_first_part(desk, mine, question):
    post(desk, "send", mine, text="a " * 3000, quoted_message_id=question.pk)
    assert [reply.refers_to for reply in replies()] == ["M1", ""]


def test_it_quotes_only_what_this_customer_wrote_and_kept(desk, mine):
    for message in (
        say(conversation("Outra Pessoa"), "Segredo", provider_id="M2"),
        say(mine, "Apagada", provider_id="M3", deleted_at=timezone.now()),
        say(mine, "👍", provider_id="M4", kind="reaction"),
        say(mine, "Olá", "bot", "sent", provider_id="M5"),
    ):
        refusal = post(desk, "send", mine, text="Tem", quoted_message_id=message.pk)
        assert "não pode ser citada" in refusal.text
    assert not replies()


def test_it_drops_a_quote_that_was_deleted_before_it_left(desk, mine, question, driver, worker):
    post(desk, "send", mine, text="Temos", quoted_message_id=question.pk)
    Message.objects.filter(pk=question.pk).update(deleted_at=timezone.now())
    worker.work()
    (call,) = driver.providers.seen(driver.SEND)
    assert not {"context", "quoted"} & set(call.json)


def test_it_quotes_and_lists_options_in_the_api(api, mine, question, driver, worker):
    path = f"sessions/{mine.pk}/messages/"
    say(mine, "Qual?", "bot", "sent", details={"options": ["Azul"]})
    refusal = api("POST", path, {"text": "Tem", "quoted_message_id": question.pk + 9})
    assert error_of(refusal) == (400, "cannot_quote")
    assert api("POST", path, {"text": "Tem", "quoted_message_id": question.pk}).status_code == 201
    worker.work()
    assert driver.sent_quote() == "M1"
    rows = [(row["options"], row["quoted"]) for row in api("GET", path).json()["results"]]
    assert rows[-2:] == [(["Azul"], None), ([], "Tem em azul?")]


def test_a_quoted_message_shows_styles_and_not_their_marks(desk, mine):
    question = say(mine, "Tem em *azul* <i>?", provider_id="M1")
    post(desk, "send", mine, text="Tem", quoted_message_id=question.pk)
    page = desk.get(mine.get_absolute_url()).text
    quote = page.split("<blockquote")[1].split("</blockquote>")[0]
    assert ("*" in quote, "azul</" in quote, "&lt;i&gt;" in quote) == (False, True, True)
    assert 'data-preview="Tem em azul &lt;i&gt;?"' in page
