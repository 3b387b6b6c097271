import json
import re

from playwright.sync_api import expect

from tests.demo.test_journey import SLOWLY, begin, open_conversation


def test_the_suggestions_lead_from_a_document_and_a_status_to_a_discounted_order(demo, page):
    begin(demo, page)
    answers = page.locator(".speech--theirs:not(.speech--typing)")

    def tap(words=""):
        count = answers.count()
        page.locator("#suggestions button", has_text=words).first.click()
        expect(answers).to_have_count(count + 1, **SLOWLY)
        return answers.last

    expect(tap("guardam")).to_contain_text("60 dias")
    expect(tap("meu pedido")).to_contain_text("Status:")
    expect(tap("primers")).to_contain_text("Total: R$ 604,00")
    for _ in range(20):
        if "Está tudo certo" in tap().inner_text():
            break
    expect(answers.last).to_contain_text("Desconto no Pix (5%): -R$ 30,20")
    expect(answers.last).to_contain_text("Total: R$ 613,80")
    tap("confirmo")

    wa_id = re.search(r"phones/(\d+)", page.url)[1]
    confirmed = "SELECT quote FROM conversations_session WHERE phone_number LIKE ? AND confirmed_at"
    [(quote,)] = demo.sql(confirmed, f"%{wa_id}")
    assert [line["amount"] for line in json.loads(quote)["lines"]] == ["540.00", "64.00"]
    expect(open_conversation(page).get_by_text("R$ 613,80").last).to_be_visible(**SLOWLY)
