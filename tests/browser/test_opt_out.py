from django.utils import timezone
from playwright.sync_api import expect

from conversations.models import Contact
from tests.support.inbox import conversation, say
from tests.support.signing_in import sign_in


def test_it_shows_a_colleagues_mark_and_lifts_it(new_page, live_server, company, ana, bia):
    session = conversation(state="HUMAN", operator=ana)
    say(session, "Não me mandem mais promoções")
    mine, theirs = new_page(viewport={"width": 390, "height": 800}), new_page()
    for page, user in ((mine, ana), (theirs, bia)):
        sign_in(page, live_server, user)
        page.goto(live_server.url + session.get_absolute_url())

    theirs.locator("#opt-out").click()
    expect(mine.locator("#opt-out-sign")).to_contain_text("Pediu para não receber", timeout=15000)
    expect(mine.locator("#composer")).to_be_visible()

    expect(theirs.locator("#card > :first-child")).to_contain_text("Pediu para não receber")

    theirs.on("dialog", lambda dialog: dialog.accept())
    theirs.locator("#opt-in").click()
    expect(theirs.locator("#opt-out")).to_be_visible()
    assert Contact.objects.get().opted_out == ""


def test_it_shows_a_rating(page, live_server, company, ana):
    session = conversation(state="CLOSED", operator=ana, rating=4, rating_asked_at=timezone.now())
    say(session, company.text_rating, "bot", "read", purpose="rating")
    say(session, "nota 4", handled_by="rating")
    sign_in(page, live_server, ana)
    page.goto(live_server.url + session.get_absolute_url())

    expect(page.locator("#card > :first-child")).to_contain_text("4 de 5")
    expect(page.locator("#thread")).to_contain_text("Registrada como avaliação")
