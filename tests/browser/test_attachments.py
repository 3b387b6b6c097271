import io
import wave

from playwright.sync_api import expect

from conversations.media import transcripts
from tests.support.inbox import conversation
from tests.support.media import recording, stored
from tests.support.signing_in import sign_in


def silence(seconds):
    with wave.open(content := io.BytesIO(), "wb") as file:
        file.setparams((1, 1, 8000, 0, "NONE", ""))
        file.writeframes(b"\x80" * 8000 * seconds)
    return content.getvalue()


def test_it_keeps_playing_when_the_transcript_arrives(page, live_server, company, ana):
    session = conversation()
    note = stored(session, "audio", "audio/wav", silence(120), transcript="pending")
    sign_in(page, live_server, ana)
    page.goto(f"{live_server.url}/inbox/{session.pk}/")
    page.get_by_text("Transcrevendo").click()  # browsers play only after a gesture
    player = page.get_by_role("log").locator("audio")
    player.evaluate("async audio => { await audio.play(); audio.currentTime = 30 }")

    transcripts.settle(note, "Quero um banner")
    expect(page.get_by_role("log")).to_contain_text("Quero um banner", timeout=20_000)
    assert player.evaluate("audio => !audio.paused && audio.currentTime >= 30")


def test_it_plays_the_copy_of_a_voice_note(page, live_server, company, ana, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    session = conversation()
    stored(session, "audio", "audio/ogg", recording(seconds=5))
    sign_in(page, live_server, ana)
    page.goto(f"{live_server.url}/inbox/{session.pk}/")
    player = page.get_by_role("log").locator("audio")
    with page.expect_download():
        page.get_by_role("link", name="Baixar").click()
    player.evaluate("audio => audio.play()")
    assert player.evaluate("audio => audio.currentSrc").endswith("/mp3/")
    assert player.evaluate("audio => Math.round(audio.duration)") == 5
