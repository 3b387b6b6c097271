from playwright.sync_api import expect

from tests.support.inbox import conversation, say
from tests.support.signing_in import sign_in


def test_it_searches_as_one_types_and_opens_the_message(page, live_server, company, ana):
    message = say(conversation("Marina Costa"), "Preciso de um orçamento")
    sign_in(page, live_server, ana)
    page.goto(f"{live_server.url}/inbox/")
    box, rows, match = page.locator("#search"), page.locator("#rows"), page.locator("#found mark")

    page.context.set_offline(True)
    box.fill("ORCAM")
    expect(page.locator("#search-failed")).to_be_visible()
    page.context.set_offline(False)
    box.press("Enter")
    expect(match).to_have_text("orçamento")

    conversation("Recém-chegada")  # the poll brings her, behind the results
    expect(rows).to_contain_text("Recém-chegada")
    expect(rows).to_be_hidden()

    with page.expect_navigation():
        match.click()
    expect(page.locator(f"#message-{message.pk}")).to_be_in_viewport()
    expect(match).to_be_visible()
    box.press("Escape")
    expect(rows).to_be_visible()
    expect(match).to_have_count(0)
