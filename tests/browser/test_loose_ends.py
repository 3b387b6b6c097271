import re

import pytest
from playwright.sync_api import expect

from conversations.models import Session
from handoff.actions.corrections import correct_field
from handoff.actions.team import teamwork
from tests.support.company import REGISTRATION
from tests.support.inbox import conversation, say
from tests.support.signing_in import sign_in


@pytest.fixture
def session(company, ana):
    return conversation(
        state="HUMAN", operator=ana, waiting_since=None, cadastral_data=REGISTRATION
    )


@pytest.fixture
def desk(page, live_server, session, ana):
    sign_in(page, live_server, ana)
    page.goto(live_server.url + session.get_absolute_url())
    return page


def test_it_cancels_a_reply_that_whatsapp_keeps_refusing(desk, session, ana):
    reply = say(session, "Bom dia", "operator", "queued", operator=ana, error="Fora do ar.")
    expect(desk.locator("#thread")).to_contain_text("Fora do ar.")
    desk.get_by_role("button", name="Cancelar o envio").click()
    expect(desk.locator(f"#message-{reply.pk}")).to_have_class(re.compile("cancelled"))
    expect(desk.get_by_role("button", name="Cancelar o envio")).to_be_hidden()


def test_it_tells_of_a_reply_that_fails_behind_the_close_dialog(desk, session, ana):
    desk.locator("#close").click()
    say(session, "Segue o boleto", "operator", "failed", operator=ana, needs_attention=True)
    expect(desk.get_by_role("dialog")).to_contain_text("Uma resposta não chegou ao cliente")


def test_it_counts_a_transfer_in_the_title(desk, bia):
    answered = conversation("Caio Lima", "HUMAN", operator=bia, waiting_since=None)
    teamwork.transfer(answered.pk, user=bia, to="ana")
    expect(desk).to_have_title(re.compile(r"^\(1\)"))


def test_it_does_not_correct_over_a_colleagues_correction(desk, session, ana, bia):
    desk.get_by_role("button", name="Corrigir: CEP").click()
    box = desk.get_by_role("textbox", name="CEP")
    box.fill("20040020")
    teamwork.transfer(session.pk, user=ana, to="bia")
    correct_field(session.pk, user=bia, key="cep", value="80010000")
    teamwork.transfer(session.pk, user=bia, to="ana")
    box.press("Enter")
    expect(desk.locator("#correction-error")).to_contain_text("80010-000")
    expect(box).to_have_value("20040020")
    assert Session.objects.get(pk=session.pk).cadastral_data["cep"] == "80010000"

    box.press("Escape")
    expect(desk.locator("#card")).to_contain_text("80010-000")
    desk.get_by_role("button", name="Corrigir: CEP").click()
    box.fill("20040020")
    box.press("Enter")
    expect(desk.locator("#card")).to_contain_text("20040-020")


def test_it_spells_out_transfer_and_close_on_a_phone(desk):
    desk.set_viewport_size({"width": 390, "height": 780})
    for button in (desk.locator("#transfer"), desk.locator("#close")):
        assert button.bounding_box()["height"] >= 44
        assert button.locator("span").bounding_box()["width"] > 40
    assert desk.evaluate("document.documentElement.scrollWidth") == 390
