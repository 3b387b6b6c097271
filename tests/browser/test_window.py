from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from conversations.models import Session
from tests.support.inbox import conversation, say
from tests.support.signing_in import sign_in
from tests.support.templates import RENDERED, WITH_IMAGE, stored


def last_wrote(**ago):
    now = timezone.now()
    Session.objects.update(customer_wrote_at=now - timedelta(**ago), updated_at=now)


def test_it_offers_templates_and_keeps_the_typed_text(page, live_server, company, ana):
    session = conversation(state="HUMAN", operator=ana)
    stored(), stored("foto", WITH_IMAGE)
    last_wrote(hours=23, minutes=30)
    sign_in(page, live_server, ana)
    url = live_server.url + session.get_absolute_url()
    page.goto(url)
    expect(page.get_by_role("timer")).to_contain_text("fecha em")
    page.get_by_label("Sua resposta").fill("Fica pronto na sexta")

    last_wrote(hours=25)
    picker = page.get_by_role("region", name="Modelos de mensagem")
    picker.get_by_role("combobox").select_option(label="retorno (pt_BR)")
    expect(page.get_by_role("timer")).to_have_count(0)
    expect(picker).to_contain_text("foto: O cabeçalho exige um arquivo")
    picker.get_by_label("Campo 1 do cabeçalho (após “Pedido”)").fill("4821")
    picker.get_by_label("Campo 1 (após “Olá,”)").fill("Marina")
    expect(picker).to_contain_text("Olá, Marina! Seu orçamento de [Campo 2] está pronto.")
    picker.get_by_label("Campo 2 (após “Seu orçamento de”)").fill("ban     ner")
    picker.get_by_role("button", name="Enviar modelo").click()
    expect(page.locator("#toasts")).to_contain_text("quatro espaços")
    picker.get_by_label("Campo 2 (após “Seu orçamento de”)").fill("banner")
    picker.get_by_role("button", name="Enviar modelo").dblclick()
    expect(page.get_by_role("log")).to_contain_text("Seu orçamento de banner")
    expect(picker.get_by_role("combobox")).to_have_value("")
    assert [(m.kind, m.text) for m in session.messages.all()[1:]] == [("template", RENDERED)]

    # The text outlives its tab.
    tab = page.context.new_page()
    page.close()
    tab.goto(url)
    expect(tab.locator(".templates")).to_be_visible()
    last_wrote(hours=0)
    say(session, "Pode falar")
    expect(tab.locator(".templates")).to_be_hidden()
    expect(tab.get_by_label("Sua resposta")).to_have_value("Fica pronto na sexta")
