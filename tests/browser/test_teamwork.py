import pytest
from playwright.sync_api import expect

from conversations.models import Session
from tests.support.inbox import conversation, say
from tests.support.signing_in import sign_in


@pytest.fixture
def desk_of(new_page, live_server):
    def open_desk(user, session, **options):
        page = new_page(**options)
        sign_in(page, live_server, user)
        page.goto(live_server.url + session.get_absolute_url())
        return page

    return open_desk


def test_it_lets_two_operators_race_transfer_and_close(desk_of, company, ana, bia):
    session = conversation()
    anas, bias = desk_of(ana, session), desk_of(bia, session)

    # Bia's click is held on its way until Ana's has arrived.
    held = []
    bias.route("**/take/", lambda route: held.append(route))
    bias.locator("#take").click()
    anas.locator("#take").click()
    expect(anas.locator("#heading")).to_contain_text("Com você")
    expect(bias.locator("#heading")).to_contain_text("Com Ana")
    held[0].continue_()
    expect(bias.locator("#toasts")).to_contain_text("Ana assumiu")
    bias.locator("#transfer").click(force=True)
    expect(bias.locator("#toasts")).to_contain_text("Esta conversa está com Ana")

    # The dialog keeps what she typed while a message arrives behind it.
    anas.locator("#transfer").click()
    anas.get_by_label("Para quem").select_option("bia")
    anas.get_by_label("O que a pessoa precisa saber").fill("Quer <b>nota fiscal</b>")
    say(session, "Ainda estão aí?")
    expect(anas.locator("#thread")).to_contain_text("Ainda estão aí?")
    anas.get_by_role("dialog").get_by_role("button", name="Transferir").click()
    expect(anas.locator("#heading")).to_contain_text("Com Bia")
    expect(bias.locator("#thread")).to_contain_text("Quer <b>nota fiscal</b>")

    # A message that arrives behind the close dialog does not count as read.
    bias.locator("#close").click()
    bias.get_by_role("dialog").get_by_label("Vendido", exact=True).check()
    say(session, "Mais uma coisa", handled_by="person")
    expect(bias.locator("#thread")).to_contain_text("Mais uma coisa")
    bias.keyboard.press("Enter")
    expect(bias.get_by_role("dialog")).to_contain_text("O cliente escreveu")
    bias.keyboard.press("Escape")
    bias.locator("#close").click()
    bias.keyboard.press("Enter")
    expect(anas.get_by_text("Esta conversa terminou")).to_be_visible()
    assert Session.objects.get(pk=session.pk).outcome == "sold"

    anas.locator("#never-bot").click()
    expect(bias.locator("#never-bot")).to_have_attribute("aria-pressed", "true")
    anas.locator("#write-first").click()
    expect(anas.locator("#heading")).to_contain_text("Com você")


def test_it_catches_a_colleague_up_after_a_dropped_connection(desk_of, company, ana, bia):
    session = conversation("Marina Costa", state="HUMAN", operator=ana)
    anas, bias = desk_of(ana, session), desk_of(bia, session)
    bias.get_by_role("button", name="Nota interna").click()
    bias.get_by_label("Sua nota").fill("Ela já comprou conosco")
    bias.context.set_offline(True)
    expect(bias.locator("#offline")).to_be_visible()

    anas.get_by_label("Sua resposta").fill("Segue o orçamento")
    anas.keyboard.press("Enter")
    expect(anas.locator("#thread")).to_contain_text("Segue o orçamento")
    bias.context.set_offline(False)
    expect(bias.locator("#thread")).to_contain_text("Segue o orçamento")
    expect(bias.locator("#offline")).to_be_hidden()

    bias.get_by_label("Sua nota").press("Enter")
    expect(anas.locator("#thread")).to_contain_text("Ela já comprou conosco")
    assert [message.text for message in session.messages.all()] == ["Olá", "Segue o orçamento"]

    bias.locator("#search").fill("ORCAMENTO")
    expect(bias.locator("#found mark")).to_have_text("orçamento")
