from django.utils import timezone
from playwright.sync_api import expect

from conversations.models import Session
from tests.support.inbox import conversation, say


def test_it_carries_an_operator_from_login_to_closing(page, live_server, company, ana):
    ana.set_password("uma senha longa")
    ana.save()
    page.goto(f"{live_server.url}/inbox/")
    page.get_by_label("Usuário").fill(ana.username)
    page.get_by_label("Senha").fill("uma senha longa")
    page.get_by_role("button", name="Entrar").click()
    expect(page.locator("#no-rows")).to_be_visible()

    session = conversation("Marina Costa")
    for index in range(30):
        say(session, f"linha {index}")
    page.get_by_role("link", name="Marina Costa").click()
    page.wait_for_load_state()  # buttons show before their scripts have run
    page.get_by_role("button", name="Assumir", exact=True).click()

    # A message arrives while she is typing and reading further up.
    box, thread = page.get_by_label("Sua resposta"), page.get_by_role("log")
    box.fill("Bom dia")
    thread.evaluate("e => new Promise(done => { e.onscroll = done; e.scrollTop = 100 })")
    say(session, "Tem alguém aí?")
    expect(thread).to_contain_text("Tem alguém aí?")
    expect(box).to_be_focused()
    expect(box).to_have_value("Bom dia")
    assert thread.evaluate("e => e.scrollTop") == 100

    # A reply that does not get through keeps its text, through a reload too.
    page.context.set_offline(True)
    box.press("Enter")
    expect(page.get_by_text("Não deu certo")).to_be_visible()
    expect(page.get_by_text("Sem conexão")).to_be_visible()
    page.context.set_offline(False)
    page.reload()
    page.get_by_role("button", name="Enviar", exact=True).dblclick()
    expect(thread).to_contain_text("Bom dia")
    expect(box).to_have_value("")
    assert session.messages.filter(author="operator").count() == 1

    session.messages.filter(author="operator").update(status="sent")  # a queued one blocks closing
    Session.objects.update(updated_at=timezone.now())
    page.locator("#close").click()
    page.get_by_role("dialog").get_by_role("button", name="Encerrar").click()
    expect(page.get_by_text("Esta conversa terminou")).to_be_visible()
    assert Session.objects.get(pk=session.pk).state == "CLOSED"

    page.context.clear_cookies()
    expect(page.get_by_role("link", name="Entrar de novo")).to_be_visible()
    expect(thread).to_contain_text("Bom dia")
