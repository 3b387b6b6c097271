"""Buttons, lists, voice notes and quotes on the demo's phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.demo.test_journey import SLOWLY, begin, open_conversation
from tests.demo.test_simulator import send
from tests.demo.test_simulator_media import upload
from tests.support.media import recording
from tests.support.servers import wait_until

PRESSES = """
    SELECT press.text, offer.author FROM conversations_message press
    JOIN conversations_message offer ON offer.provider_id = press.refers_to
    JOIN conversations_session session ON session.id = press.session_id
    WHERE press.kind = 'button' AND session.phone_number LIKE ?
"""


def buttons(*titles):
    replies = [{"type": "reply", "reply": {"id": str(n), "title": t}} for n, t in enumerate(titles)]
    return {"type": "button", "body": {"text": "Qual?"}, "action": {"buttons": replies}}


@pytest.mark.parametrize("titles", [(), "abcd", "aa", ["a" * 21]])
def test_it_refuses_buttons_that_meta_refuses(demo, titles):
    assert send(demo, type="interactive", interactive=buttons(*"abc")).status_code == 200
    refusal = send(demo, type="interactive", interactive=buttons(*titles))
    assert refusal.json()["error"]["code"] == 100


@pytest.mark.parametrize(
    ("container", "layout", "status"),
    [("ogg", "mono", 200), ("ogg", "stereo", 400), ("webm", "mono", 400)],
)
def test_it_takes_a_voice_message_only_as_mono_ogg(demo, container, layout, status):
    media_id = upload(demo, recording(container, layout=layout), "audio/ogg").json()["id"]
    assert send(demo, type="audio", audio={"id": media_id, "voice": True}).status_code == status


def test_it_presses_a_button_and_hears_a_voice_note_under_its_own_words(demo, new_page):
    page = new_page(permissions=["microphone"])
    begin(demo, page)
    answers = page.locator(".speech--theirs:not(.speech--typing)")
    wa_id = re.search(r"phones/(\d+)", page.url)[1]
    page.locator("#phone-composer input").fill("Quero um orçamento de Sanger")
    page.keyboard.press("Enter")
    shown = answers.locator(".speech__options:not([popover]) button")
    for count in range(1, 20):
        expect(answers).to_have_count(count, **SLOWLY)
        if shown.count():
            break
        page.locator("#suggestions button").first.click()
    shown.first.click()
    presses = wait_until(lambda: demo.sql(PRESSES, f"%{wa_id}"), "the press")
    assert presses == [(shown.first.text_content(), "bot")]
    expect(answers).to_have_count(count + 1, **SLOWLY)

    inbox = open_conversation(page)
    inbox.get_by_role("button", name="Assumir", exact=True).click()
    inbox.get_by_role("button", name="Citar").first.click()
    inbox.get_by_role("button", name="Gravar um áudio").click()
    expect(inbox.locator("#voice-live")).to_contain_text(re.compile("0:0[1-9]|0:[1-5]"))
    inbox.get_by_role("button", name="Parar de gravar").click()
    inbox.get_by_role("button", name="Enviar o áudio").click()
    expect(answers.locator("audio")).to_have_js_property("readyState", 4, **SLOWLY)
    expect(answers.last.locator("blockquote")).to_have_text("Quero um orçamento de Sanger")

    action = {"button": "Ver opções", "sections": [{"rows": [{"id": "a", "title": "Azul"}]}]}
    colours = {"type": "list", "body": {"text": "Qual cor?"}, "action": action}
    send(demo, to=f"+{wa_id}", type="interactive", interactive=colours)
    answers.last.filter(has_text="Qual cor?").get_by_role("button", name="Ver opções").click()
    answers.get_by_role("button", name="Azul").click()
    expect(inbox.locator(".message--customer").last).to_contain_text("Azul", **SLOWLY)
