"""What every WhatsApp adapter must do, whichever the provider."""

import json
import traceback

import pytest
from hypothesis import given
from hypothesis import strategies as st

from conversations.addresses import matching_key, phone_of
from conversations.whatsapp.adapter import File, NumberFailure, Outgoing, Quoted
from conversations.whatsapp.events import Deletion, Echo, Ignored, Incoming
from core.errors import PermanentFailure, ProviderFailure, TemporaryFailure, UnknownOutcome
from tests.support import payloads
from tests.support.drivers import PHONE, Cloud, Evolution
from tests.support.providers import HANG_UP

HELLO = Outgoing(PHONE, "Olá, *tudo bem*?", "7")


@pytest.fixture(params=[Cloud, Evolution])
def driver(request, db, providers):
    return request.param(providers)


def distinct_events(driver):
    return [
        driver.text("Oi", id="M1"),
        driver.text("Oi"),
        driver.voice(),
        driver.document("arte.pdf", "Segue"),
        driver.location(-23.5, -46.6),
        driver.quote("M1", "Este"),
        *(driver.reaction("M1", emoji) for emoji in ("👍", "")),
        *(driver.edit("M1", text) for text in ("Olá", "Bom dia")),
        driver.deletion("M1"),
        driver.echo("Pois não"),
        *(driver.status("M1", name) for name in ("sent", "delivered", "read", "failed")),
    ]


def test_it_accepts_a_webhook_only_with_the_numbers_secret(driver, rf):
    def is_authentic(secret):
        headers = {} if secret is None else driver.proof(b"{}", secret)
        request = rf.post("/", b"{}", "application/json", headers=headers)
        return driver.adapter.is_authentic(driver.number, request)

    assert is_authentic(driver.secret)
    assert not any(map(is_authentic, [None, "", "errado", "segrêdo", driver.token]))
    setattr(driver.number, driver.secret_field, "")
    assert not is_authentic("")


def test_it_reads_a_text(driver):
    event = driver.event(driver.text("Orçamento?\n🙂", id="M1"))
    assert (event.provider_id, event.kind, event.text) == ("M1", "text", "Orçamento?\n🙂")
    assert (phone_of(event.ids[0]), event.name) == (PHONE, "Cliente Exemplo")
    assert event.sent_at.tzinfo
    assert event.media is None


def test_it_reads_a_document_with_its_name_and_caption(driver):
    event = driver.event(driver.document("arte final.pdf", "Segue"))
    assert (event.kind, event.text) == ("document", "Segue")
    assert (event.media.name, event.media.mime_type) == ("arte final.pdf", "application/pdf")


def test_it_reads_a_location(driver):
    event = driver.event(driver.location(-23.5, -46.6))
    place = event.details["location"]
    assert event.kind == "location"
    assert (float(place["latitude"]), float(place["longitude"])) == (-23.5, -46.6)


def test_it_reads_what_a_message_quotes(driver):
    event = driver.event(driver.quote("M1", "Este"))
    assert (event.kind, event.text, event.refers_to) == ("text", "Este", "M1")


@pytest.mark.parametrize("emoji", ["👍", ""])
def test_it_reads_a_reaction_and_its_removal(driver, emoji):
    event = driver.event(driver.reaction("M1", emoji))
    assert (event.kind, event.text, event.refers_to) == ("reaction", emoji, "M1")


def test_it_reads_edits_and_deletions(driver):
    edit = driver.event(driver.edit("M1", "Bom dia"))
    assert (edit.target, edit.text) == ("M1", "Bom dia")
    assert driver.event(driver.deletion("M1")) == Deletion("M1")


def test_it_files_what_was_typed_on_the_phone_under_the_customer(driver):
    echo = driver.event(driver.echo("Pois não"))
    assert isinstance(echo, Echo)
    assert not echo.via_api
    assert (echo.message.text, echo.message.name) == ("Pois não", "")
    assert [phone_of(address) for address in echo.message.ids] == [PHONE]


@pytest.mark.parametrize("name", ["sent", "delivered", "read", "played", "failed"])
def test_it_reads_a_status(driver, name):
    report = driver.event(driver.status("M1", name))
    assert (report.provider_id, report.status) == ("M1", name.replace("played", "read"))
    assert bool(report.failure) == (name == "failed")


def test_it_ignores_groups(driver):
    assert driver.event(driver.group()) == Ignored("group")


def test_it_keeps_an_unknown_type_as_unsupported(driver):
    event = driver.event(driver.unknown())
    assert isinstance(event, Incoming)
    assert event.kind == "unsupported"
    assert "hologram" in event.details["original_type"]


def test_it_keys_a_redelivery_the_same_and_each_event_apart(driver):
    def keys(bodies):
        return [item.key or json.dumps(item.body) for b in bodies for item in driver.items(b)]

    bodies = distinct_events(driver)
    assert keys(bodies) == keys(json.loads(json.dumps(bodies)))
    assert len(set(keys(bodies))) == len(bodies)


def test_it_queues_one_customers_events_together(driver):
    bodies = [driver.text("Oi"), driver.echo("Olá"), driver.edit("M1", "a"), driver.deletion("M1")]
    assert {matching_key(item.sender) for b in bodies for item in driver.items(b)} == {PHONE}


def test_it_stores_no_secret_with_an_item(driver):
    items = [item for body in distinct_events(driver) for item in driver.items(body)]
    assert driver.token not in repr(items)


def test_it_fetches_a_voice_note_within_the_size_limit(driver):
    event = driver.event(driver.voice())
    assert (event.kind, event.details["voice"]) == ("audio", True)
    source, content = json.loads(json.dumps(event.media.source)), b"OggS" + bytes(range(256))
    driver.serve_file(content, "audio/ogg")
    file = driver.adapter.fetch_media(driver.number, source, len(content))
    assert (file.content, file.mime_type) == (content, "audio/ogg")
    with pytest.raises(PermanentFailure, match="too_large"):
        driver.adapter.fetch_media(driver.number, source, len(content) - 1)


@pytest.mark.parametrize("answer", [HANG_UP, (502, b"<html>")])
def test_it_may_repeat_an_unanswered_fetch(driver, providers, answer):
    providers.on("GET|POST", driver.MEDIA, answer)
    with pytest.raises(TemporaryFailure):
        driver.adapter.fetch_media(driver.number, driver.event(driver.voice()).media.source, 1000)


def test_it_sends_a_text_and_returns_the_providers_id(driver, providers):
    provider_id = driver.adapter.send(driver.number, HELLO)
    (call,) = providers.seen(driver.SEND)
    assert driver.sent_text() == (PHONE, HELLO.text)
    assert provider_id
    assert provider_id in json.dumps(call.answer)
    assert driver.token in str(call.headers)


def test_it_sends_a_document(driver):
    file = File(b"%PDF-1.7 \xff\x00", "application/pdf", "orçamento.pdf")
    assert driver.adapter.send(driver.number, Outgoing(PHONE, "Segue", "7", "document", file))
    assert driver.sent_document() == (file.content, "orçamento.pdf", "Segue")


def test_it_sends_a_voice_note(driver):
    file = File(b"OggS \xff\x00", "audio/ogg")
    assert driver.adapter.send(driver.number, Outgoing(PHONE, "", "7", "audio", file))
    assert driver.sent_voice() == file.content


@pytest.mark.parametrize("kind", ["text", "document", "audio"])
def test_it_sends_a_reply_under_what_it_quotes(driver, kind):
    file = None if kind == "text" else File(b"content", "application/pdf", "arte.pdf")
    reply = Outgoing(PHONE, "Este", "7", kind, file, quoted=Quoted("M1", "Qual deles?"))
    assert driver.adapter.send(driver.number, reply)
    assert driver.sent_quote() == "M1"


@pytest.mark.parametrize(
    "options",
    [("Sim",), tuple("abcd"), tuple("abcdefghijk"), ("Fosco", "a" * 200), ("Sim", "sim")],
)
def test_it_offers_every_option_whole_and_in_order(driver, options):
    assert driver.adapter.send(driver.number, Outgoing(PHONE, "Qual?", "7", options=options))
    assert driver.sent_options() == list(options)


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("BUSY", TemporaryFailure),
        ("UNDELIVERABLE", PermanentFailure),
        ("BAD_TOKEN", NumberFailure),
        (HANG_UP, UnknownOutcome),
        ((502, b"<html>"), UnknownOutcome),
        ((200, {}), UnknownOutcome),
        ((200, b"<html>"), UnknownOutcome),
    ],
)
def test_it_tells_what_became_of_a_failed_send_and_no_secret(driver, providers, answer, expected):
    providers.on("POST", driver.SEND, getattr(driver, str(answer), answer))
    with pytest.raises(ProviderFailure) as raised:
        driver.adapter.send(driver.number, HELLO)
    failure = raised.value
    assert type(failure) is expected
    assert failure.detail
    assert driver.token not in failure.detail + "".join(traceback.format_exception(failure))
    assert len(providers.seen(driver.SEND)) == 1


def test_it_marks_a_message_read_when_it_starts_typing(driver, providers):
    driver.adapter.show_typing(driver.number, PHONE, "M1")
    assert '"M1"' in providers.requests[0].text
    assert any(word in providers.requests[-1].text for word in ("typing", "composing"))


def test_it_tests_the_connection(driver, providers):
    assert driver.adapter.check(driver.number)
    providers.on("GET", driver.CHECK, driver.BAD_TOKEN)
    with pytest.raises(NumberFailure) as raised:
        driver.adapter.check(driver.number)
    assert raised.value.problem == "credentials"


@given(payload=payloads.JSON)
def test_it_reads_or_refuses_any_json(driver, payload):
    payloads.assert_read_or_refused(driver, payload)


def test_it_reads_or_refuses_a_payload_with_any_part_replaced(driver):
    bodies = distinct_events(driver)
    parts = [(body, path) for body in bodies for path in payloads.paths_in(body)]

    @given(st.integers(0, len(parts) - 1), payloads.JSON)
    def check(index, value):
        payloads.assert_read_or_refused(driver, payloads.replaced(*parts[index], value))

    check()
    for body in bodies:
        for mutation in payloads.each_mutation(body):
            payloads.assert_read_or_refused(driver, mutation)
