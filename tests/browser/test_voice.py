"""Recording with Chromium's fake microphone, and quoting."""

import pytest
from playwright.sync_api import expect

from conversations.models import Attachment, Message
from tests.support.inbox import conversation, say
from tests.support.media import coded_as, heard
from tests.support.signing_in import sign_in


@pytest.fixture
def mine(company, ana, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    session = conversation(state="HUMAN", operator=ana)
    say(session, "Qual acabamento?", "bot", "read", details={"options": ["Fosco", "Brilho"]})
    say(session, "Tem em azul?", provider_id="M1")
    return session


@pytest.fixture
def visit(new_page, live_server, ana, mine):
    def visit(**options):
        page = new_page(**options)
        sign_in(page, live_server, ana)
        page.goto(live_server.url + mine.get_absolute_url())
        return page

    return visit


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def record(page):
    button(page, "Gravar um áudio").press("Enter")
    expect(button(page, "Parar de gravar")).to_be_focused()
    expect(page.get_by_role("timer").filter(has_text=":").last).not_to_have_text("0:00")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Ouvir a gravação")).to_be_focused()


def test_it_records_plays_discards_and_sends_once_on_a_phone(visit, mine):
    page = visit(permissions=["microphone"], viewport={"width": 390, "height": 780})
    page.get_by_label("Sua resposta").fill("Rascunho")
    assert page.locator(".composer__tools").first.evaluate("e => e.scrollWidth <= e.clientWidth")
    record(page)
    page.keyboard.press("Space")
    expect(page.get_by_label("Ouvir a gravação")).to_have_js_property("ended", True)
    button(page, "Descartar").click()
    expect(page.get_by_label("Sua resposta")).to_be_focused()

    button(page, "Citar").click()
    record(page)
    say(mine, "Ou verde?")
    button(page, "Enviar o áudio").dblclick()
    expect(page.locator(".compose")).to_contain_text("o cliente escreveu")
    assert not Attachment.objects.exists()

    # The server takes it, and its answer is lost.
    page.evaluate(LOSE_THE_ANSWER)
    with page.expect_response("**/voice/"):
        button(page, "Enviar o áudio").click()
    expect(button(page, "Descartar")).to_be_enabled()
    button(page, "Enviar o áudio").click()
    expect(page.get_by_text("já tinha sido enviada")).to_be_visible()
    expect(page.get_by_label("Sua resposta")).to_have_value("Rascunho")
    expect(page.locator("#quoting")).to_be_hidden()

    sent = Attachment.objects.get()
    with sent.file.open() as file:
        content = file.read()
    assert (heard(content)[0], coded_as(content)) == ("ogg", ("opus", 1))
    assert heard(content)[1] >= 1
    assert (sent.message.session, sent.message.refers_to) == (mine, "M1")


LOSE_THE_ANSWER = """() => addEventListener("htmx:beforeSend", function lose({ target, detail }) {
  if (target.id !== "voice-send") return;
  removeEventListener("htmx:beforeSend", lose);
  Object.defineProperty(detail.xhr, "status", { value: 0 });
  detail.xhr.onload = detail.xhr.onerror;
})"""


def test_it_stops_at_the_longest_length_and_keeps_the_recording(visit):
    page = visit(permissions=["microphone"])
    button(page, "Gravar um áudio").click()
    expect(button(page, "Parar de gravar")).to_be_visible()
    page.evaluate("() => { const now = Date.now; Date.now = () => now() + 300_000; }")
    expect(page.locator(".compose")).to_contain_text("no máximo 5 minutos")
    expect(button(page, "Enviar o áudio")).to_be_visible()


def test_it_explains_a_refused_microphone(visit):
    page = visit(permissions=[])
    button(page, "Gravar um áudio").click()
    expect(page.locator("#second-look")).to_contain_text("não tem permissão")
    expect(page.get_by_label("Sua resposta")).to_be_visible()


def test_it_keeps_a_quote_with_the_draft_for_one_reply(visit):
    page = visit()
    expect(page.get_by_label("Opções oferecidas").locator("li")).to_have_text(["Fosco", "Brilho"])
    button(page, "Citar").click()
    expect(page.get_by_label("Sua resposta")).to_be_focused()
    page.reload()
    expect(page.locator("#quoting")).to_contain_text("Tem em azul?")
    for text in ("Temos", "Algo mais?"):
        page.get_by_label("Sua resposta").fill(text)
        button(page, "Enviar").click()
        expect(page.get_by_label("Sua resposta")).to_have_value("")
    expect(page.locator(".message--operator blockquote")).to_contain_text("Tem em azul?")
    replies = Message.objects.filter(author="operator")
    assert [reply.refers_to for reply in replies] == ["M1", ""]
