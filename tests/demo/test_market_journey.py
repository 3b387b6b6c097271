from playwright.sync_api import expect

SLOWLY = {"timeout": 30_000}


def send_draft(page, buyer_text, reply):
    with page.main_frame.child_frames[0].expect_navigation():
        page.get_by_role("link", name="Abrir o rascunho").click()
    desk = page.frame_locator("iframe")
    expect(desk.locator("#thread")).to_contain_text(buyer_text, **SLOWLY)
    desk.locator("textarea[name=text]").fill(reply)
    desk.locator("#send").click()
    expect(page.locator("#live")).to_contain_text(reply, **SLOWLY)


def test_it_takes_a_buyer_through_a_question_a_message_and_a_claim(demo, page):
    page.set_viewport_size({"width": 1440, "height": 900})
    page.goto(demo.url)
    page.get_by_role("link", name="Mercado Livre").click()
    page.locator("#listings").get_by_role("link", name="Micropipeta").click()
    expect(page.get_by_role("button", name="Comprar agora")).to_be_visible()
    with page.expect_navigation():  # until its scripts have run
        page.locator("button[value=supervisor]").click()
    desk, live = page.frame_locator("iframe"), page.locator("#live")
    expect(desk.locator("main")).to_be_visible(**SLOWLY)

    page.get_by_role("button", name="Vem calibrada?").click()
    expect(live).to_contain_text("certificado de calibração", **SLOWLY)
    assert demo.sql("SELECT 1 FROM sac_draft WHERE buyer_text = 'Vem calibrada?'") == []

    page.get_by_label("Escreva sua pergunta").fill("Serve para <canhotos>?")
    page.keyboard.press("Enter")
    send_draft(page, "Serve para <canhotos>?", "Serve para as duas mãos.")
    expect(page.get_by_label("Escreva sua pergunta")).to_be_empty()

    page.get_by_role("button", name="Comprar agora").click()
    expect(page.get_by_text("Abrir uma reclamação")).to_be_visible()
    expect(page.locator(".htmx-added")).to_have_count(0)  # new forms work only once settled
    page.get_by_role("button", name="Quando chega o meu pedido?").click()
    expect(page.locator(".note--mine")).to_have_count(1, **SLOWLY)
    send_draft(page, "Quando chega o meu pedido?", "Chega em quatro dias.")

    page.get_by_text("Abrir uma reclamação").click()
    page.get_by_role("button", name="O produto chegou com defeito").click()
    page.get_by_role("link", name="Abrir a análise da reclamação").click()
    desk.locator("#choose-refund").click()
    expect(desk.locator(".amount")).to_contain_text("349,00", **SLOWLY)
    expect(live).not_to_contain_text("de volta")
    desk.locator("form .button--danger").click()
    expect(live).to_contain_text("Você recebeu R$ 349,00 de volta.", **SLOWLY)
