"""What an operator types reaches the customer that it was meant for, once, and nobody else."""

from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from conversations.models import Session
from handoff.models import CannedReply
from tests.support.inbox import conversation, say
from tests.support.pictures import png
from tests.support.signing_in import sign_in

HELD = "o cliente escreveu enquanto você digitava"


@pytest.fixture
def mine(page, live_server, company, ana):
    session = conversation(state="HUMAN", operator=ana)
    conversation("Paulo Lima")
    sign_in(page, live_server, ana)
    page.clock.install()
    page.goto(live_server.url + session.get_absolute_url())
    expect(page.get_by_label("Sua resposta")).to_be_focused()
    return session


def replies(session):
    return list(session.messages.filter(author="operator").values_list("text", flat=True))


def lose(page, session, colleague):
    Session.objects.filter(pk=session.pk).update(operator=colleague, updated_at=timezone.now())
    expect(page.locator("#gate-owned")).to_be_visible()


def stop_the_clock(page):
    """From here the test sets the pace of typing, however slow the machine. Returns the clicks."""
    page.clock.pause_at(timezone.now() + timedelta(seconds=60))
    page.evaluate("window.clicks = []; addEventListener('click', (e) => clicks.push(e.target.id))")
    return lambda: page.evaluate("clicks")


def type_at(page, text, milliseconds):
    for letter in text:
        page.keyboard.press(letter)
        page.clock.run_for(milliseconds)


def test_it_keeps_the_focused_box_when_the_conversation_is_lost(page, mine, bia):
    lose(page, mine, bia)
    box = page.get_by_label("Sua resposta")
    page.keyboard.type("nao temos\n")
    expect(box).to_have_value("nao temos")
    expect(page.locator("#toasts")).to_contain_text("Bia")
    assert list(Session.objects.exclude(operator=None)) == [mine]
    assert replies(mine) == []

    box.fill("")
    expect(box).to_be_visible()


@pytest.mark.parametrize(
    ("sentence", "pace"), [("nao temos\n", 150), ("bom dia, um instante\n", 900), ("ja vi\n", 150)]
)
def test_it_takes_no_letter_of_a_sentence_for_a_shortcut(page, mine, bia, sentence, pace):
    page.keyboard.press("Escape")
    lose(page, mine, bia)
    clicks, url = stop_the_clock(page), page.url
    type_at(page, sentence, pace)
    page.clock.run_for(3000)
    assert (clicks(), page.url) == ([], url)

    with page.expect_navigation():
        type_at(page, "n", 500)
    assert Session.objects.get(contact__name="Paulo Lima").state == "HUMAN"


def test_it_does_not_carry_a_sentence_into_the_next_page(page, live_server, mine, ana):
    other = conversation("Rita Souza", state="HUMAN", operator=ana)
    stop_the_clock(page)
    page.keyboard.type("o valor ")
    page.goto(live_server.url + other.get_absolute_url())
    page.keyboard.type("fica em 90")
    expect(page.get_by_label("Sua resposta")).to_have_value("")


def test_it_presses_a_button_once_for_a_held_key(page, mine, providers):
    providers.script(suggestion="Já verifico.")
    clicks = stop_the_clock(page)
    page.locator("#suggest").focus()
    for _ in range(3):
        page.keyboard.down("Enter")
    assert clicks() == ["suggest"]


def test_it_comes_back_to_a_half_written_note(page, mine):
    page.get_by_role("button", name="Nota interna").click()
    note = page.get_by_label("Sua nota")
    note.fill("Cliente devendo")
    page.reload()
    expect(note).to_be_focused()
    page.keyboard.type(" desde maio\n")
    expect(page.get_by_role("log")).to_contain_text("Cliente devendo desde maio")
    assert (mine.notes.count(), replies(mine)) == (1, [])


def lose_the_answer(page):
    page.route("**/send/", lambda route: (route.fetch(), route.abort()), times=1)
    page.keyboard.type("Sim\n")
    expect(page.locator(".toast--error")).to_be_visible()


@pytest.mark.parametrize("keys", [["Control+a", "Delete"], ["Control+a"]])
def test_it_sends_the_same_words_again_once_they_are_typed_anew(page, mine, keys):
    lose_the_answer(page)
    for key in keys:
        page.keyboard.press(key)
    page.keyboard.type("Sim\n")
    expect(page.get_by_label("Sua resposta")).to_have_value("")
    assert replies(mine) == ["Sim", "Sim"]


def test_it_says_so_when_a_retry_had_already_left(page, mine):
    lose_the_answer(page)
    page.keyboard.press("Enter")
    expect(page.locator("#toasts")).to_contain_text("já tinha sido enviada")
    assert replies(mine) == ["Sim"]


def test_it_holds_a_file_for_each_message_that_came_meanwhile(page, mine, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    photo = {"name": "gel.png", "mimeType": "image/png", "buffer": png()}
    page.locator("#upload-picker").set_input_files(photo)
    for text in ("Não precisa mais", "Cancela, por favor"):
        say(mine, text)
        expect(page.get_by_role("log")).to_contain_text(text)
        with page.expect_response("**/upload/") as answer:
            page.keyboard.press("Enter")
        assert (answer.value.status, replies(mine)) == (200, [])
        expect(page.locator("#composer")).not_to_contain_class("htmx-request")
        expect(page.locator("#second-look")).to_contain_text(HELD)
    page.keyboard.press("Enter")
    expect(page.get_by_label("Arquivo anexado")).to_be_hidden()
    assert replies(mine) == [""]


def test_it_sends_a_slash_in_a_sentence_as_typed(page, mine):
    CannedReply.objects.create(shortcut="manhã", text="Bom dia!")
    box, option = page.get_by_label("Sua resposta"), page.get_by_role("option", name="Bom dia!")
    for text in ("R$ 90 /m", "O preço é por peça /m"):
        box.press_sequentially(text)
        expect(option).to_be_visible()
        box.press("Enter")
        expect(box).to_have_value("")
    assert replies(mine) == ["R$ 90 /m", "O preço é por peça /m"]

    for text, key in [("Oi /m", "Tab"), ("Oi /manhã", "Enter")]:
        box.fill("")
        box.press_sequentially(text)
        expect(option).to_be_visible()
        box.press(key)
        expect(box).to_have_value("Oi Bom dia!")
