import threading

import pytest

from conversations.models import Message, WebhookItem
from conversations.whatsapp import ADAPTERS
from conversations.whatsapp.adapter import ConnectionDropped, File, NumberFailure, Outgoing
from core.errors import PermanentFailure, ProviderFailure, TemporaryFailure, UnknownOutcome
from tests.support import evolution as evo
from tests.support.evolution import JID, LID, error_answer, upsert
from tests.support.providers import HANG_UP, says

adapter = ADAPTERS["evolution"]


@pytest.fixture
def number(company, providers):
    return evo.create_number(providers)


def failure_of(call, *args):
    with pytest.raises(ProviderFailure) as caught:
        call(*args)
    return caught.value


def source_of(number, **fields):
    (item,) = adapter.split(upsert(evo.file_message(**fields), id="M1"))
    return adapter.parse(number, item.body).media.source


@pytest.mark.parametrize("secret", ["", "wrong", "sênha"])
def test_it_refuses_a_wrong_secret(number, secret):
    assert evo.post(upsert(), secret=secret).status_code == 403
    assert not WebhookItem.objects.exists()


def test_it_answers_each_customer_on_the_number_they_wrote_to(number, providers, customer, work):
    evo.create_number(providers, "filial", api_key="filial-key", webhook_secret="filial-secret")
    providers.script(triagem=says(1, "Olá!"))
    evo.post(upsert())
    evo.post(upsert(jid=LID), secret="filial-secret", instance="filial")
    customer.post()
    work()
    sends = [(c.path, c.headers["apikey"], c.json) for c in providers.seen(evo.SEND)]
    assert sorted(sends) == [
        ("/evolution/message/sendText/filial", "filial-key", {"number": LID, "text": "Olá!"}),
        ("/evolution/message/sendText/loja", evo.API_KEY, {"number": JID, "text": "Olá!"}),
    ]
    assert customer.received == ["Olá!"]


def test_it_follows_a_reply_through_its_echoes_and_statuses(number, providers, work):
    providers.script(triagem=says(1, "Olá!"))
    evo.post(upsert())
    work()
    sent = Message.objects.get(author="bot").provider_id
    evo.post(evo.api_echo("Olá!", id=sent))
    evo.post(upsert("Olá!", id=sent, from_me=True))
    evo.post(evo.status(sent, "READ", jid=LID))
    evo.post(evo.status(sent, "DELIVERY_ACK", jid=LID))
    work()
    thread = Message.objects.values_list("author", "status")
    assert list(thread) == [("customer", "received"), ("bot", "read")]


def test_it_keeps_a_photo_with_its_edit_and_deletion(number, providers, work, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    providers.script(triagem=says(1))
    providers.on("POST", evo.MEDIA, evo.file_answer(b"photo", "image/jpeg"))
    evo.post(evo.edit("M1", "Em azul"))  # webhooks overtake each other
    evo.post(upsert(evo.file_message("imageMessage", "image/jpeg", caption="Assim"), id="M1"))
    work()
    photo = Message.objects.get(provider_id="M1")
    with photo.attachment.file.open("rb") as file:
        assert (photo.text, file.read()) == ("Em azul", b"photo")
    evo.post(evo.deletion("M1"))
    work()
    assert Message.objects.get(provider_id="M1").deleted_at


def test_it_follows_the_phone_through_a_second_disconnection(number, work):
    for state, problem in [("close", "disconnected"), ("open", ""), ("close", "disconnected")]:
        evo.post(evo.connection(state))
        work()
        number.refresh_from_db()
        assert number.problem == problem


def test_it_stores_each_event_once_however_often_it_is_delivered(number):
    events = [
        *(upsert(id="M1"), evo.api_echo(id="M1"), evo.deletion("M1")),
        *(evo.edit("M1", text) for text in ("A", "B", "A")),
        *(evo.status("M1", name) for name in ("DELIVERY_ACK", "READ")),
        *(evo.connection(state) for state in ("close", "open", "close")),
    ]
    assert {evo.post(event).status_code for event in events * 2} == {200}
    assert WebhookItem.objects.count() == len(events)


def test_it_sends_a_file_with_its_name_and_caption(number, providers):
    file = File(b"%PDF", "application/pdf", "proposta.pdf")
    provider_id = adapter.send(number, Outgoing("5531988880000", "Segue", "1", "document", file))
    (call,) = providers.seen("/evolution/message/sendMedia/loja")
    assert provider_id == call.answer["key"]["id"]
    assert call.json == {
        "number": "5531988880000@s.whatsapp.net",
        "mediatype": "document",
        "mimetype": "application/pdf",
        "media": "JVBERg==",
        "fileName": "proposta.pdf",
        "caption": "Segue",
    }


@pytest.mark.parametrize(
    ("answer", "outcome"),
    [
        (error_answer(400, [{"exists": False}]), PermanentFailure),
        (error_answer(400, [['instance requires property "text"']]), PermanentFailure),
        (error_answer(400, [f"Error: Connection Closed {evo.API_KEY}"]), ConnectionDropped),
        (error_answer(400, [f"Error: Timed Out {evo.API_KEY}"]), UnknownOutcome),
        (error_answer(401, "Unauthorized"), NumberFailure),
        (error_answer(404, ["The instance does not exist"]), NumberFailure),
        ((503, {"code": "LICENSE_REQUIRED"}), NumberFailure),
        ((429, b""), TemporaryFailure),
        ((503, b"<html>"), UnknownOutcome),
        ((201, {}), UnknownOutcome),
        (HANG_UP, UnknownOutcome),
    ],
)
def test_it_tells_whether_a_failed_send_may_have_left(number, providers, answer, outcome):
    providers.on("POST", evo.SEND, answer)
    failure = failure_of(adapter.send, number, Outgoing(JID, "Olá", "1"))
    assert type(failure) is outcome
    assert evo.API_KEY not in failure.detail


def test_it_fetches_a_file_that_the_server_did_not_keep(number, providers):
    providers.on("POST", evo.MEDIA, error_answer(400, ["Message not found"]), times=1)
    file = adapter.fetch_media(number, source_of(number), 10)
    assert file == File(b"OggS voice", "audio/ogg; codecs=opus")
    by_id, in_full = (call.json["message"] for call in providers.requests)
    assert by_id == {"key": {"id": "M1"}}
    assert in_full["message"]["audioMessage"]["mediaKey"] == "AQID"


@pytest.mark.parametrize(("announced", "real", "calls"), [(101, 1, 0), (1, 101, 1), (1, 50_000, 1)])
def test_it_refuses_a_file_over_the_limit(number, providers, announced, real, calls):
    providers.on("POST", evo.MEDIA, evo.file_answer(bytes(real), "audio/ogg"))
    failure = failure_of(adapter.fetch_media, number, source_of(number, fileLength=announced), 100)
    assert (type(failure), failure.code) == (PermanentFailure, "too_large")
    assert len(providers.requests) == calls


@pytest.mark.parametrize("answer", [(500, {}), HANG_UP, (201, None), (201, {"base64": "é"})])
def test_it_lets_a_failed_download_be_retried(number, providers, answer):
    providers.on("POST", evo.MEDIA, answer)
    assert type(failure_of(adapter.fetch_media, number, source_of(number), 100)) is TemporaryFailure


def test_it_does_not_wait_for_the_typing_to_end(number, providers):
    began, returned, ended = threading.Event(), threading.Event(), threading.Event()

    def keep_typing(request):
        began.set()
        returned.wait(5)
        ended.set()
        return HANG_UP

    providers.on("POST", "/evolution/chat/sendPresence/loja", keep_typing)
    adapter.show_typing(number, JID, "M1")
    assert began.wait(5)
    assert not ended.is_set()
    returned.set()
    receipt, presence = (call.json for call in providers.requests)
    assert receipt == {"readMessages": [{"remoteJid": JID, "fromMe": False, "id": "M1"}]}
    assert (presence["number"], presence["presence"]) == (JID, "composing")


def test_it_checks_the_connection(number, providers):
    assert "Evolution API" in adapter.check(number)
    providers.on("GET", evo.STATE, (200, {"instance": {"state": "close"}}))
    assert failure_of(adapter.check, number).problem == "disconnected"
    providers.on("GET", evo.STATE, (200, b"<html>"))
    assert failure_of(adapter.check, number).code == "no_state"
