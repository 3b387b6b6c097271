import pytest
from playwright.sync_api import expect

from conversations.models import Message
from tests.support import erp
from tests.support.inbox import say
from tests.support.knowledge import teach
from tests.support.quotes import change, price_the_catalog, quoted
from tests.support.signing_in import sign_in


@pytest.fixture
def session(live_server, company, ana):
    price_the_catalog()
    return quoted(ana)


@pytest.fixture
def visit(new_page, live_server, session, ana):
    def opened(width=1360):
        page = new_page(viewport={"width": width, "height": 844})
        sign_in(page, live_server, ana)
        page.goto(live_server.url + session.get_absolute_url())
        if width < 940:
            page.locator("#show-details").click()
        return page

    return opened


@pytest.mark.parametrize("width", [1360, 390])
def test_the_owner_edits_the_quote_and_sends_it_once(visit, session, width):
    page = visit(width)
    page.get_by_role("button", name="Editar orçamento").click()
    dialog, sums = page.locator("#quote-dialog"), page.locator("#quote-sums")
    expect(sums).to_contain_text("R$ 337,40")
    page.keyboard.type("criacao")
    page.keyboard.press("Enter")
    expect(dialog.get_by_role("button", name="Criação da arte")).to_be_focused()
    page.keyboard.press("Enter")
    page.keyboard.type("2")
    expect(sums).to_contain_text("2 × Criação da arte")
    dialog.get_by_role("button", name="Remover: Lona impressa").click()
    dialog.get_by_label("Quantidade (cartões)").fill("1.500")
    expect(sums).to_contain_text("múltiplo de 1.000")
    dialog.get_by_label("Quantidade (cartões)").fill("2.000")
    dialog.get_by_label("Entrega").check()
    dialog.get_by_label("Seu desconto").fill("10")
    say(session, "Tem desconto?")
    expect(page.locator("#thread")).to_contain_text("Tem desconto?")
    expect(sums).to_contain_text("R$ 284,82")  # 179,80 + 120,00 + 15,00 - 29,98
    assert dialog.evaluate("box => box.scrollWidth <= box.clientWidth")
    dialog.get_by_label("Seu desconto").press("Enter")
    expect(page.locator("#card-quote > .sums")).to_contain_text("R$ 284,82")
    expect(page.locator(".quote__confirmed")).to_contain_text("R$ 337,40")

    page.get_by_role("button", name="Enviar orçamento").click()
    dialog.get_by_role("button", name="Enviar em PDF").dblclick()
    expect(page.locator("#thread")).to_contain_text("orcamento-")
    assert Message.objects.get(author="operator").kind == "document"


def test_a_dialog_left_open_neither_saves_nor_sends(visit, session, api):
    editing, sending = visit(), visit()
    editing.get_by_role("button", name="Editar orçamento").click()
    editing.get_by_label("Seu desconto").fill("5")
    sending.get_by_role("button", name="Enviar orçamento").click()
    expect(sending.locator("#quote-dialog")).to_contain_text("R$ 337,40")
    change(api, session, discount_amount=40)
    editing.get_by_role("button", name="Salvar orçamento").click()
    sending.get_by_role("button", name="Enviar como mensagem").click()
    expect(editing.get_by_role("dialog")).to_contain_text("Não foi salvo")
    expect(sending.get_by_role("dialog")).to_contain_text("Não foi enviado")

    editing.get_by_role("button", name="Cancelar", exact=True).click()
    editing.get_by_role("button", name="Editar orçamento").click()
    expect(editing.get_by_label("Seu desconto")).to_have_value("40,00")
    expect(editing.locator("#quote-sums")).to_contain_text("R$ 297,40")
    assert not Message.objects.filter(author="operator").exists()


def test_a_price_goes_to_the_reply_and_an_internal_passage_only_to_a_note(visit):
    teach("# Margens\n\nA comissão do cartão premium é de 12%.", "margens.md", internal=True)
    page = visit()
    reply, note = page.get_by_label("Sua resposta"), page.locator("#note-form textarea")
    reply.fill("Olá!")

    def search(words):
        page.keyboard.press("Escape")
        page.keyboard.press("b")
        expect(page.locator("#reference input")).to_be_focused()
        page.keyboard.type(words)
        page.keyboard.press("Enter")
        expect(page.locator("#reference [data-choice]").first).to_be_focused()

    search("cartao premium")
    expect(page.locator("#reference")).to_contain_text("Custo: R$ 31,00")
    expect(page.locator(".finding--internal")).to_contain_text("Interno")
    page.keyboard.press("Enter")
    written = "Olá!\nCartão premium: R$ 89,90 por 1.000 cartões"
    expect(reply).to_have_value(written)
    expect(reply).to_be_focused()

    search("comissão")
    page.keyboard.press("Enter")
    expect(note).to_be_focused()
    assert "12%" in note.input_value()
    expect(reply).to_have_value(written)


def test_it_runs_a_lookup_from_the_card(visit, session, providers):
    erp.create_lookup(providers)
    erp.serve(providers, erp.order(session.phone_number))
    page = visit(390)
    page.get_by_role("button", name="Situação de um pedido.").click()
    page.keyboard.type("4471")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("sexta-feira")
    erp.serve(providers, {}, 500)
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("não deu uma resposta")
    expect(page.get_by_role("dialog")).not_to_contain_text("sexta-feira")
