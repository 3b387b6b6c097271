from playwright.sync_api import expect

from handoff.models import CannedReply
from tests.support.inbox import conversation, say
from tests.support.signing_in import sign_in


def test_it_composes_replies_and_notes(page, live_server, company, providers, ana):
    CannedReply.objects.create(shortcut="obrigado", text="Agradecemos o contato!")
    CannedReply.objects.create(shortcut="olá", text="Olá, {primeiro_nome}! Fica pronto {prazo}.")
    providers.script(suggestion="Posso ajudar em algo mais?")
    session = conversation(state="HUMAN", operator=ana)
    sent = session.messages.filter(author="operator").values_list("text", flat=True)
    sign_in(page, live_server, ana)
    page.goto(live_server.url + session.get_absolute_url())
    box, note = page.get_by_label("Sua resposta"), page.get_by_label("Sua nota")
    thread, composer = page.get_by_role("log"), page.locator(".compose")

    # A canned reply leaves its unfilled variable selected, so typing replaces it.
    box.press_sequentially("/o")
    expect(composer.get_by_role("option")).to_have_count(2)
    box.press("ArrowDown")
    box.press("Enter")
    page.keyboard.type("hoje")
    expect(box).to_have_value("Olá, Marina! Fica pronto hoje.")

    # Both drafts survive leaving, each in its own box.
    composer.get_by_role("button", name="Nota interna").click()
    note.fill("Cliente antiga, tratar com prioridade")
    page.goto(f"{live_server.url}/inbox/")
    page.goto(live_server.url + session.get_absolute_url())
    composer.get_by_role("button", name="Nota interna").click()
    note.press("Enter")
    expect(thread).to_contain_text("Cliente antiga")
    expect(note).to_have_value("")
    composer.get_by_role("button", name="Responder").click()
    expect(box).to_have_value("Olá, Marina! Fica pronto hoje.")

    # A suggestion waits beside typed text, and a double click does not skip the warning.
    composer.get_by_role("button", name="Sugerir").click()
    expect(composer).to_contain_text("Posso ajudar em algo mais?")
    say(session, "Pode ser amanhã?")
    composer.get_by_role("button", name="Enviar").dblclick()
    expect(composer).to_contain_text("o cliente escreveu enquanto você digitava")
    expect(thread).to_contain_text("Pode ser amanhã?")
    assert not sent.all()
    box.press("Enter")
    expect(box).to_have_value("")
    assert list(sent.all()) == ["Olá, Marina! Fica pronto hoje."]

    first = session.messages.first().pk
    for index in range(30):
        say(session, f"linha {index}")
    page.goto(f"{live_server.url}{session.get_absolute_url()}?since={first}#message-{first}")
    expect(page.locator(".message:target")).to_be_in_viewport()
