import pytest
from django.utils import timezone
from playwright.sync_api import expect

from conversations.models import Session
from handoff.actions.team import rotation
from tests.support.inbox import conversation, say
from tests.support.signing_in import sign_in
from tests.support.teams import department, in_turns

PHONE = {"viewport": {"width": 390, "height": 800}}


@pytest.fixture
def desk_of(new_page, live_server, company):
    def open_desk(user, path="/inbox/", **options):
        page = new_page(**options)
        sign_in(page, live_server, user)
        page.goto(live_server.url + path)
        return page

    return open_desk


def follow(link):
    with link.page.expect_navigation():  # until the new page's scripts have run
        link.click()


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_it_shares_the_queue_while_a_supervisor_watches(desk_of, ana, bia, sofia):
    suporte = in_turns("suporte", ana, bia, limit=1)
    first, second, third = (
        conversation(name, department=suporte) for name in ("Rui", "Eva", "Léo")
    )
    anas, bias, sofias = desk_of(ana), desk_of(bia, **PHONE), desk_of(sofia)
    sofias.get_by_role("link", name="Equipe agora").click()
    expect(sofias.locator("#queues")).to_contain_text("ninguém disponível")

    anas.get_by_role("switch").press("Space")
    expect(anas.get_by_role("switch")).to_be_checked()
    expect(anas.get_by_role("switch")).to_be_focused()
    bias.get_by_role("switch").click()
    expect(bias.get_by_role("switch")).to_be_checked()
    rotation.assign_all(timezone.now())

    expect(anas.locator("#rows")).not_to_contain_text("Eva")
    expect(anas.locator("#rows")).to_contain_text("Rui")
    expect(bias.locator("#rows")).not_to_contain_text("Rui")
    expect(sofias.get_by_text("No limite")).to_have_count(2)
    sofias.set_viewport_size(PHONE["viewport"])
    assert fits(bias)
    assert fits(sofias)

    # Ana takes the third herself while Sofia is choosing someone for it.
    sofias.goto(sofias.url.replace("/inbox/team/", third.get_absolute_url()))
    sofias.locator("#transfer").click()
    sofias.get_by_label("Para quem").select_option("bia")
    follow(anas.locator("#rows").get_by_text("Léo"))
    anas.locator("#take").click()
    expect(anas.locator("#heading")).to_contain_text("Com você")
    sofias.get_by_role("dialog").get_by_role("button", name="Transferir").click()
    expect(sofias.get_by_role("dialog")).to_contain_text("Ana")
    expect(sofias.get_by_role("dialog").get_by_role("alert")).to_be_visible()
    held = [Session.objects.get(pk=session.pk).operator for session in (first, second, third)]
    assert held == [ana, bia, ana]


def test_it_goes_to_a_department_and_back_to_the_bot_as_one_thread(desk_of, ana, bia, sofia):
    vendas, _ = department("vendas", ana), department("financeiro", bia)
    session = conversation("Rui", state="HUMAN", operator=ana, department=vendas)
    say(session, "O boleto é com o financeiro", author="operator", status="read", operator=ana)
    anas, sofias = (desk_of(user, session.get_absolute_url()) for user in (ana, sofia))
    bias = desk_of(bia, **PHONE)

    anas.locator("#transfer").press("Enter")
    anas.get_by_label("Para quem").select_option(label="Financeiro")
    anas.get_by_label("O que a pessoa precisa saber").fill("Segunda via")
    anas.get_by_role("dialog").get_by_role("button", name="Transferir").press("Enter")
    expect(anas.locator("#toasts")).to_contain_text("Financeiro")
    expect(anas.locator("#thread")).to_have_count(0)

    expect(sofias.locator("#gate")).to_contain_text("transferida para um departamento")
    follow(sofias.locator("#follow"))
    follow(bias.locator("#rows").get_by_text("Rui"))
    expect(bias.locator("#thread")).to_contain_text("O boleto é com o financeiro")
    expect(bias.locator("#thread")).to_contain_text("Segunda via")
    bias.locator("#take").click()
    expect(sofias.locator("#heading")).to_contain_text("Com Bia")
    expect(bias.locator("#heading")).to_contain_text("Com você")

    bias.locator("#more").press("Enter")
    bias.locator("#return-to-bot").press("Enter")
    expect(bias.get_by_role("dialog")).to_contain_text("O bot responde")
    assert fits(bias)
    bias.keyboard.press("Enter")
    expect(bias.locator("#gate-take")).to_contain_text("O bot")
    expect(sofias.locator("#thread")).to_contain_text("Bia devolveu ao bot")
    outcomes = Session.objects.order_by("created_at").values_list("outcome", "state")
    assert list(outcomes) == [("transferred", "CLOSED"), ("returned", "CLOSED"), ("", "TRIAGE")]
