import pytest
from django.utils import timezone
from playwright.sync_api import expect

from sac.models import Draft
from tests.support.drafts import connect_seller, post_sale_draft, question_draft
from tests.support.signing_in import sign_in


@pytest.fixture(autouse=True)
def _connected(live_server):
    connect_seller()


def change(draft, **values):
    """As the product does it: open pages only notice a row whose `updated_at` moves."""
    Draft.objects.filter(pk=draft.pk).update(updated_at=timezone.now(), **values)


@pytest.mark.parametrize("path", ["/inbox/drafts/{}/", "/admin/sac/draft/{}/change/"])
def test_it_edits_and_sends_a_draft(page, live_server, ana, bia, path):
    draft, following = post_sale_draft(minutes=9), question_draft(minutes=3)
    sign_in(page, live_server, ana)
    page.goto(live_server.url + path.format(draft.pk))

    box = page.get_by_label("Sua resposta")
    box.fill("Escreva para loja@example.com")
    expect(page.locator("#count")).to_have_text("29/350")
    expect(page.locator("#problems mark")).to_have_text("loja@example.com")
    assert Draft.objects.get(pk=draft.pk).text == "Escreva para loja@example.com"

    # The buyer writes again while she is editing.
    change(draft, suggestion="Chega amanhã.")
    expect(page.locator("#suggestion")).to_have_text("Chega amanhã.")
    expect(box).to_have_value("Escreva para loja@example.com")
    page.get_by_role("button", name="Usar esta sugestão").click()
    page.keyboard.type(" Obrigada!")
    expect(page.locator("#problems mark")).to_have_count(0)

    page.get_by_role("button", name="Enviar e ir para o próximo").click()
    expect(page).to_have_url(live_server.url + path.format(following.pk))
    draft.refresh_from_db()
    assert (draft.status, draft.text) == ("sending", "Chega amanhã. Obrigada!")

    change(following, status="sent", decided_by=bia)
    expect(page.get_by_text("Bia enviou esta resposta")).to_be_visible()
    expect(box).to_be_hidden()


def test_a_held_ctrl_enter_sends_one_draft(page, live_server, ana):
    draft, following = post_sale_draft(minutes=9), question_draft(minutes=3)
    sign_in(page, live_server, ana)
    page.goto(live_server.url + draft.get_absolute_url())
    box = page.get_by_label("Sua resposta")
    expect(box).to_be_focused()
    page.keyboard.down("Control")
    page.keyboard.down("Enter")
    expect(page).to_have_url(live_server.url + following.get_absolute_url())
    expect(box).to_be_focused()
    page.keyboard.down("Enter")  # a key that is already down repeats
    page.keyboard.up("Enter")
    page.keyboard.up("Control")
    # The second half of a double click, which began on the page before.
    page.locator("#send").hover()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)

    box.fill("Ainda aqui.")
    expect(page.locator("#saved")).to_have_text("Salvo")
    assert Draft.objects.get(pk=following.pk).status == "pending"
    box.press("Control+Enter")
    expect(page).to_have_url(live_server.url + "/inbox/drafts/")


def test_two_people_in_one_draft_see_each_other_and_lose_nothing(new_page, live_server, ana, bia):
    draft, pages = post_sale_draft(), {}
    for user in (ana, bia):
        pages[user] = page = new_page()
        sign_in(page, live_server, user)
        page.goto(live_server.url + draft.get_absolute_url())
    for user, page in pages.items():
        page.get_by_label("Sua resposta").fill(f"Texto da {user.name}.")
        expect(page.locator("#saved")).to_have_text("Salvo")
    expect(pages[ana].locator(f"#version-{bia.pk}")).to_contain_text("Texto da Bia.")
    expect(pages[bia].locator(f"#version-{ana.pk}")).to_contain_text("Texto da Ana.")

    page, box = pages[ana], pages[ana].get_by_label("Sua resposta")
    page.reload()
    expect(box).to_have_value("Texto da Ana.")
    page.get_by_role("button", name="Usar este texto").click()
    expect(box).to_have_value("Texto da Bia.")
    expect(page.locator(f"#version-{bia.pk}")).to_have_count(0)


def test_a_resend_is_a_warned_choice(page, live_server, ana):
    draft = post_sale_draft(status="unknown", decided_by=ana)
    sign_in(page, live_server, ana)
    page.goto(live_server.url + draft.get_absolute_url())
    reopen = page.get_by_role("button", name="Não está lá")
    with page.expect_event("dialog") as asked:
        page.once("dialog", lambda dialog: dialog.accept())
        reopen.click()
    assert "duas vezes" in asked.value.message
    expect(page.locator("#doubt-1")).to_contain_text(draft.text)
    expect(page.locator("#send")).to_be_visible()
