"""The whole product against a simulated Mercado Livre that answers late, or refuses."""

import pytest

from core.http import TIMEOUT
from tests.support.servers import wait_until

LISTING = "/demo/market/listings/MLB4000000003"
LATE = {"seconds": TIMEOUT + 7, "times": 1}  # past the timeout and the first looks


def draft_for(demo, buyer_text):
    query = "SELECT id FROM sac_draft WHERE buyer_text = ?"
    return wait_until(lambda: demo.sql(query, buyer_text), "the draft")[0][0]


def send(demo, draft, text):
    """Returns the status in which the send ends."""
    demo.post("/demo/enter/", role="operator")
    assert demo.post(f"/inbox/drafts/{draft}/", action="send", text=text).status_code == 302
    query = "SELECT status FROM sac_draft WHERE id = ? AND status != 'sending'"
    return wait_until(lambda: demo.sql(query, draft), "the send to end", timeout=90)[0][0]


@pytest.fixture
def purchase(demo):
    return demo.post(f"{LISTING}/buy/").headers["Location"]


def test_a_message_that_lands_late_reaches_the_buyer_once(demo, purchase):
    demo.post(f"{purchase}write/", text="Demora muito?")
    with demo.mishap("mercadolivre", "late", **LATE):
        assert send(demo, draft_for(demo, "Demora muito?"), "Sai ainda hoje.") == "sent"
    assert demo.http.get(purchase).text.count("Sai ainda hoje.") == 1


def test_an_automatic_answer_that_lands_late_needs_no_person(demo):
    asked = "Pode ir no micro-ondas?"
    demo.sql(
        "INSERT INTO sac_keptanswer (account_id, item_id, question, answer, created_at)"
        " SELECT id, '', ?, 'Pode, sem a tampa.', connected_at FROM sac_account",
        asked,
    )
    with demo.mishap("mercadolivre", "late", **LATE):
        demo.post(f"{LISTING}/ask/", text=asked)
        query = "SELECT 1 FROM sac_question WHERE text = ? AND applied"
        wait_until(lambda: demo.sql(query, asked), "the answer", timeout=90)
    assert demo.sql("SELECT status FROM sac_draft WHERE buyer_text = ?", asked) == []


def test_a_refused_message_can_be_sent_again(demo, purchase):
    demo.post(f"{purchase}write/", text="Tem nota?")
    draft = draft_for(demo, "Tem nota?")
    with demo.mishap("mercadolivre", "refuse", code=403):
        assert send(demo, draft, "Segue com o pacote.") == "pending"
    assert send(demo, draft, "Segue com o pacote.") == "sent"
    assert demo.http.get(purchase).text.count("Segue com o pacote.") == 1
