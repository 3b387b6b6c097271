import pytest
from django.utils import timezone
from playwright.sync_api import expect

from sac.models import Draft
from tests.support.drafts import post_sale_draft, question_draft
from tests.support.signing_in import sign_in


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
