import re

from playwright.sync_api import expect

from tests.support.pictures import png
from tests.support.servers import wait_until

SLOWLY = {"timeout": 30_000}


def begin(demo, page):
    page.set_viewport_size({"width": 1440, "height": 900})
    page.goto(demo.url)
    expect(page.get_by_text("Modo guiado").first).to_be_visible()
    for name in ("Novo cliente", "Entrar como operador"):
        with page.expect_navigation():  # until its scripts have run
            page.get_by_role("button", name=name).click()


def open_conversation(page):
    with page.main_frame.child_frames[0].expect_navigation():
        page.get_by_role("link", name="Abrir a conversa deste cliente").click()
    return page.frame_locator("iframe")


def test_it_takes_a_customer_to_confirmation_and_an_operator_to_closing(demo, page):
    begin(demo, page)
    answers = page.locator(".speech--theirs:not(.speech--typing)")
    draft = page.locator("#phone-composer input")

    draft.fill("Quero um orçamento de *Sanger*")
    draft.press("Enter")
    expect(page.locator(".speech--mine strong")).to_have_text("Sanger", **SLOWLY)
    draft.fill("Quando fica pronto?")
    for count in range(1, 20):
        expect(answers).to_have_count(count, **SLOWLY)
        if "Aguardando" in page.locator("#customer-state").inner_text():
            break
        page.locator("#suggestions button").first.click()
    wa_id = re.search(r"phones/(\d+)", page.url)[1]
    outcome = "SELECT state FROM conversations_session WHERE phone_number LIKE ? AND confirmed_at"
    assert demo.sql(outcome, f"%{wa_id}") == [("HANDOFF_PENDING",)]
    expect(draft).to_have_value("Quando fica pronto?")
    draft.press("Enter")

    inbox = open_conversation(page)
    inbox.get_by_role("button", name="Assumir", exact=True).click()
    expect(inbox.get_by_text("Quando fica pronto?").last).to_be_visible(**SLOWLY)
    inbox.get_by_label("Sua resposta").fill("Em três dias úteis.")
    inbox.get_by_role("button", name="Enviar", exact=True).click()
    expect(answers.last).to_contain_text("Em três dias úteis.", **SLOWLY)
    unsent = "SELECT 1 FROM conversations_message WHERE status IN ('queued', 'sending')"
    wait_until(lambda: not demo.sql(unsent), "the send to be recorded")  # one blocks closing
    inbox.get_by_role("button", name="Encerrar").first.click()
    inbox.get_by_role("dialog").get_by_role("button", name="Encerrar").click()
    expect(page.locator("#customer-state")).to_contain_text("Encerrad", **SLOWLY)
    assert demo.sql(outcome, f"%{wa_id}") == [("CLOSED",)]


def test_it_carries_a_photo_and_a_voice_note_in_and_an_image_out(demo, page):
    begin(demo, page)
    answers = page.locator(".speech--theirs:not(.speech--typing)")
    menu = page.get_by_role("button", name="Foto ou áudio")

    menu.click()
    page.get_by_role("button", name="Enviar áudio de exemplo").click()
    expect(answers).to_contain_text(re.compile("escrev|escrit|texto"), **SLOWLY)
    page.locator("#phone-composer input").fill("Minhas amostras")
    menu.click()
    page.get_by_role("button", name="Enviar foto de exemplo").click()
    expect(page.locator(".speech--mine img")).to_have_js_property("naturalWidth", 800, **SLOWLY)
    expect(answers).to_have_count(2, **SLOWLY)

    inbox = open_conversation(page)
    thread = inbox.get_by_role("log")
    expect(thread.locator("img")).to_have_js_property("naturalWidth", 800, **SLOWLY)
    expect(thread).to_contain_text("Minhas amostras")
    recording = page.request.get(thread.locator("audio").evaluate("player => player.currentSrc"))
    assert recording.body().startswith(b"ID3")

    inbox.get_by_role("button", name="Assumir", exact=True).click()
    inbox.get_by_label("Sua resposta").fill("O gel ficou assim")
    picture = {"name": "gel.png", "mimeType": "image/png", "buffer": png(64)}
    inbox.locator("#upload-picker").set_input_files(picture)
    inbox.get_by_role("button", name="Enviar", exact=True).click()
    expect(answers.locator("img")).to_have_js_property("naturalWidth", 64, **SLOWLY)
    expect(answers.last).to_contain_text("O gel ficou assim")
