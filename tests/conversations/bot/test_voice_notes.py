"""Audio: transcribed, waited for, and asked for in writing when it cannot be heard."""

import threading

import pytest
from django.utils import timezone

from agents.llm import transcription
from agents.models import Trace
from conversations.models import Attachment, Contact, Message, Number
from core.models import Company
from tests.support.company import set_policy
from tests.support.media import AMR, TRANSCRIPTIONS, heard, hosted, recording, voice_note
from tests.support.providers import HANG_UP, SEND, says

DOWN = (503, {"error": {"code": 2, "message": "Unavailable"}})


@pytest.fixture(autouse=True)
def _models(providers, settings):
    settings.TRANSCRIPTION_MODEL = "test-ears"
    providers.on("POST", TRANSCRIPTIONS, (200, {"text": " quero um banner\x00"}))
    providers.script(triagem=says(1))


def please_write():
    return Company.current().text_please_write


def test_it_answers_a_voice_note_from_its_transcript(customer, providers):
    customer.write(**voice_note(providers, b"OggS hello"))
    (upload,), (call,) = providers.seen(TRANSCRIPTIONS), providers.model_calls()
    assert all(part in upload.raw for part in (b"OggS hello", b'"audio.ogg"', b"test-ears"))
    assert "quero um banner" in call.text
    assert customer.received == ["Resposta."]
    assert customer.messages[0].text == "quero um banner"
    trace = Trace.objects.get(task="transcription")
    assert (trace.output, trace.contact_id) == ("quero um banner", customer.session.contact_id)


def test_it_waits_without_spending_attempts_and_is_woken(customer, providers, worker):
    note = voice_note(providers)
    providers.on("GET", "/graph/.*", DOWN, times=1)
    customer.write(**note)
    for text in ("um", "dois", "três", "quatro"):
        customer.write(text)
    contact = Contact.objects.get()
    assert (customer.received, contact.turn_attempts) == ([], 0)
    assert (contact.turn_due_at - timezone.now()).total_seconds() > 30
    worker.wait(3)
    (call,) = providers.model_calls()
    assert call.text.index("quero um banner") < call.text.index("quatro")


def test_it_still_lets_the_customer_pause_after_a_quick_transcript(customer, providers, worker):
    set_policy(burst_seconds=10)
    customer.write(**voice_note(providers))
    assert (customer.messages[0].text, customer.received) == ("quero um banner", [])
    worker.wait(11)
    assert customer.received == ["Resposta."]


def test_it_waits_a_minute_in_all_however_many_notes_come(customer, providers, worker):
    notes = [voice_note(providers), voice_note(providers)]
    providers.on("GET", "/graph/.*", DOWN)
    for note in notes:
        customer.write(**note)
        assert customer.received == []
        worker.wait(31)
    assert customer.received == [please_write()]


@pytest.mark.parametrize(
    ("answer", "uploads"),
    [
        (DOWN, 2),
        (HANG_UP, 2),
        ((401, {"error": {"message": "sk-secret"}}), 1),
        ((200, {"text": "  "}), 1),
        ((200, {"text": 7}), 1),
        ((200, b"<html>"), 1),
        (None, 0),
    ],
)
def test_it_asks_for_text_once_and_then_hands_off(customer, providers, settings, answer, uploads):
    if answer:
        providers.on("POST", TRANSCRIPTIONS, answer)
    else:
        settings.TRANSCRIPTION_MODEL = ""
    customer.write(**voice_note(providers))
    assert (customer.received, customer.session.state) == ([please_write()], "TRIAGE")
    assert len(providers.seen(TRANSCRIPTIONS)) == uploads
    customer.write(**voice_note(providers))
    session = customer.session
    assert (session.state, session.handoff_reason) == ("HANDOFF_PENDING", "recusa_texto")
    assert len(customer.received) == 2
    assert providers.model_calls() == []
    assert not Trace.objects.filter(detail__contains="sk-secret").exists()


def test_it_stops_waiting_when_the_download_fails_for_good(customer, providers, settings):
    settings.MEDIA_MAX_BYTES = 2
    customer.write(**voice_note(providers))
    assert customer.received == [please_write()]


def test_it_answers_the_text_that_came_with_unheard_audio(customer, providers):
    providers.on("POST", TRANSCRIPTIONS, (400, {}))
    customer.post(**voice_note(providers))
    customer.write("Quanto custa?")
    assert (customer.received, customer.session.asked_for_text) == (["Resposta."], False)


def test_it_transcribes_for_the_person_who_holds_the_conversation(customer, providers, ana):
    customer.reach("HUMAN", ana).write(**hosted(providers, "audio", "audio/mpeg"))
    assert "quero um banner" in customer.session.preview
    assert (customer.messages[-1].text, len(customer.received)) == ("quero um banner", 1)


def test_it_sends_no_audio_to_a_model_where_the_bot_is_off(customer, providers):
    Number.objects.update(bot="off")
    customer.write(**voice_note(providers))
    assert Attachment.objects.values_list("status", "transcript").get() == ("stored", "unavailable")
    assert providers.seen(TRANSCRIPTIONS) == customer.received == []


def test_it_gives_up_on_a_server_that_never_answers(providers):
    released = threading.Event()
    providers.on("POST", TRANSCRIPTIONS, lambda request: released.wait(30) and HANG_UP)
    call = transcription.transcribe(b"OggS", "audio/ogg", timeout=0.2)
    released.set()
    assert (call.failure, call.output) == ("llm_timeout", "")


@pytest.mark.parametrize("stamp", ["edited_at", "deleted_at"])
def test_it_starts_over_when_the_input_changes_meanwhile(customer, providers, stamp):
    def slowly(request):
        Message.objects.filter(text="Quero dois").update(**{stamp: timezone.now()})
        return says(1, "Antiga")

    customer.post("Oi")
    assert customer.ask("Quero dois", triagem=[slowly, says(1, "Nova")]) == "Nova"


def test_it_shows_typing_only_once_the_agents_run(customer, providers, worker):
    def receipts():
        return [call for call in providers.seen(SEND) if "typing_indicator" in call.json]

    providers.script(triagem=lambda request: (worker.work(), says(1))[1])  # the other lane runs
    note = voice_note(providers)
    providers.on("GET", "/graph/.*", DOWN, times=1)
    customer.write(**note)
    assert receipts() == []
    worker.wait(3)
    assert [call.json["message_id"] for call in receipts()] == [customer.messages[0].provider_id]


def test_it_takes_subtitle_credits_for_silence(customer, providers):
    providers.on("POST", TRANSCRIPTIONS, (200, {"text": " Legendas pela comunidade Amara.org"}))
    customer.write(**voice_note(providers))
    assert (customer.messages[0].text, customer.received) == ("", [please_write()])


@pytest.mark.parametrize(("sound", "text"), [(0, ""), (0.03, ""), (0.4, "Obrigado.")])
def test_it_believes_a_lone_thanks_only_if_something_was_said(customer, providers, sound, text):
    providers.on("POST", TRANSCRIPTIONS, (200, {"text": " Obrigado."}))
    customer.write(**voice_note(providers, recording(sound=sound)))
    assert customer.messages[0].text == text
    assert (customer.received == [please_write()]) == (not text)


@pytest.mark.parametrize(
    ("answer", "kept"),
    [
        ("Subtitles by the Amara.org community", ""),
        ("Legenda Adriana Zanotto", ""),
        ("Transcrição e Legendas por Fulano de Tal.", ""),
        ("Obrigado por assistir! Inscreva-se no canal.", ""),
        ("[Música] ♪ ...", ""),
        ("Quero dois banners. Legendas pela comunidade Amara.org", "Quero dois banners."),
        ("Quero dois banners Legendas pela comunidade Amara.org", "Quero dois banners"),
        ("Legenda em inglês, por favor.", None),
        ("Legendas por minuto custam quanto?", None),
        ("Quero o banner com a legenda Feliz Natal", None),
        ("Escreva assim: obrigado por assistir.", None),
        ("Obrigado.", None),
    ],
)
def test_it_keeps_only_what_was_said(providers, answer, kept):
    providers.on("POST", TRANSCRIPTIONS, (200, {"text": answer}))
    call = transcription.transcribe(b"OggS", "audio/ogg", timeout=30)
    assert call.output == (answer if kept is None else kept)


@pytest.mark.parametrize(
    ("model", "field"), [("gpt-transcribe", b"languages[]"), ("whisper-large-v3", b"language")]
)
def test_it_names_the_language_as_the_model_takes_it(providers, settings, model, field):
    settings.TRANSCRIPTION_MODEL = model
    transcription.transcribe(b"OggS", "audio/ogg", timeout=30)
    (upload,) = providers.seen(TRANSCRIPTIONS)
    assert b'name="%s"\r\n\r\npt\r\n' % field in upload.raw
    assert upload.raw.count(b'name="language') == 1


@pytest.mark.parametrize("mime_type", ["audio/aac", "audio/amr"])
def test_it_converts_audio_that_the_model_does_not_take(customer, providers, mime_type):
    content = AMR if mime_type == "audio/amr" else recording("adts", "aac")
    customer.write(**hosted(providers, "audio", mime_type, content))
    (upload,) = providers.seen(TRANSCRIPTIONS)
    part = upload.raw.partition(b'filename="audio.mp3"')[2].partition(b"\r\n\r\n")[2]
    assert heard(part.rpartition(b"\r\n--")[0]) == ("mp3", 2)
    assert customer.messages[0].text == "quero um banner"


def test_it_asks_for_text_when_the_audio_cannot_be_converted(customer, providers):
    customer.write(**hosted(providers, "audio", "audio/amr", b"broken"))
    assert (providers.seen(TRANSCRIPTIONS), customer.received) == ([], [please_write()])
