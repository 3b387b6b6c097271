import re

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from handoff.drafts.highlight import highlighted
from sac.models import Account, Draft, KeptAnswer
from tests.support.admin_pages import signed_in
from tests.support.drafts import LISTING, post_sale_draft, question_draft

MARKUP = "<img src=x onerror=alert(1)>"
RULE_BREAKER = "Escreva para loja@example.com"


@pytest.fixture(params=["/inbox/drafts/{}/", "/admin/sac/draft/{}/change/"])
def url(request):
    return lambda draft: request.param.format(draft.pk)


def stored(draft):
    return Draft.objects.get(pk=draft.pk)


def test_it_highlights_overlapping_spans_and_escapes_every_piece():
    marked = highlighted("<a>&bcd<", [(4, 7), (1, 5), (2, 3)])
    assert marked == "&lt;<mark>a&gt;&amp;b</mark><mark>cd</mark>&lt;"


def test_it_lists_unknown_sends_then_the_oldest_then_the_backlog(desk):
    backlog = question_draft(minutes=900, reason="backlog")
    newer, older = question_draft(minutes=2), post_sale_draft(minutes=30)
    unknown = question_draft(minutes=1, status="unknown")
    question_draft(status="sent")
    listed = re.findall(r'id="draft-(\d+)"', desk.get("/inbox/drafts/").text)
    assert listed == [str(draft.pk) for draft in (unknown, older, newer, backlog)]


def test_it_shows_the_listing_and_what_broke_the_rules(desk, url):
    page = desk.get(url(question_draft(suggestion=RULE_BREAKER, reason="compliance_block"))).text
    assert "Escreva para <mark>loja@example.com</mark>" in page
    assert "R$ 199,90" in page
    assert "800 W" in page


def test_it_shows_the_order_and_why_a_thread_is_blocked(desk, url):
    page = desk.get(url(post_sale_draft(blocked="blocked_by_buyer"))).text
    assert "AB123456789BR" in page
    assert "buyer" in re.search(r'id="blocked".*', page)[0]


def test_it_keeps_markup_as_text(desk, url):
    listing = LISTING | {"attributes": {"items": MARKUP}, "permalink": "javascript:alert(1)"}
    text = f"</textarea>{MARKUP} {RULE_BREAKER}"
    draft = question_draft(MARKUP, text, title=MARKUP, error=MARKUP, context={"listing": listing})
    page = desk.get(url(draft)).text
    assert MARKUP not in page
    assert "javascript:alert" not in page
    assert "<dt>items</dt><dd>&lt;img" in page


def test_it_sends_keeps_the_answer_and_opens_the_next(desk, url):
    _skipped, draft, following = (question_draft(minutes=m) for m in (9, 8, 7))
    response = desk.post(url(draft), {"action": "send", "text": "Sim.\r\nTemos.", "keep": "store"})
    assert response.url == url(following)
    assert (stored(draft).status, stored(draft).text) == ("sending", "Sim.\nTemos.")
    assert KeptAnswer.objects.get().item_id == ""


def test_it_hands_back_a_refused_text(desk, url):
    draft = post_sale_draft()
    response = desk.post(url(draft), {"action": "send", "text": "a" * 351})
    assert response.status_code == 400
    assert "a" * 351 + "</textarea>" in response.text
    assert "351/350" in response.text
    assert stored(draft).status == "pending"


def test_it_lets_only_a_supervisor_override(desk, url):
    draft, boss = question_draft(suggestion=RULE_BREAKER), signed_in("supervisor")
    assert 'name="override"' not in desk.get(url(draft)).text
    assert 'name="override"' in boss.get(url(draft)).text
    forced = {"action": "send", "text": RULE_BREAKER, "override": "on"}
    assert desk.post(url(draft), forced).status_code == 403
    assert boss.post(url(draft), forced).status_code == 302
    assert stored(draft).decided_by == boss.user


def test_it_tells_the_second_sender_and_keeps_their_text(desk, url, ana):
    draft = question_draft(status="sent", decided_by=ana)
    assert "Ana sent this reply" in desk.get(f"/inbox/drafts/{draft.pk}/live/").text
    response = desk.post(url(draft), {"action": "send", "text": "A minha versão"})
    assert response.status_code == 409
    assert "A minha versão</textarea>" in response.text


def test_it_reopens_an_unknown_send_and_discards(desk, url):
    draft = question_draft(status="unknown")
    assert desk.post(url(draft), {"action": "reopen"}).url == url(draft)
    assert stored(draft).status == "pending"
    assert desk.post(url(draft), {"action": "explode"}).status_code == 400
    desk.post(url(draft), {"action": "discard"})
    assert stored(draft).status == "discarded"


def test_it_saves_what_is_typed_and_names_its_problems(desk):
    draft = question_draft()
    save = f"/inbox/drafts/{draft.pk}/save/"
    assert "<mark>loja@example.com</mark>" in desk.post(save, {"text": RULE_BREAKER}).text
    assert desk.post(save).status_code == 400
    assert "Not saved" in desk.post(save, {"text": "a" * 30_000}).text
    assert Client().post(save, {"text": "Anônimo"}).status_code == 302
    assert stored(draft).text == RULE_BREAKER


def test_it_offers_only_a_suggestion_that_the_page_has_not_seen(desk):
    draft = post_sale_draft()
    seen = desk.get(draft.get_absolute_url()).context["seen"]
    live = f"/inbox/drafts/{draft.pk}/live/?seen={seen}"
    assert 'id="offer"' not in desk.get(live).text
    Draft.objects.update(suggestion="Chega amanhã.", text="O meu texto", edited=True)
    assert "Chega amanhã." in desk.get(live).text


def test_it_warns_of_a_dead_grant_and_of_guided_mode(desk, url, settings):
    settings.MODEL = ""
    draft = question_draft()
    assert "disconnected" not in desk.get(url(draft)).text
    Account.objects.update(needs_reconnect=True)
    page = desk.get(url(draft)).text
    assert "Mercado Livre disconnected LOJA EXEMPLO" in page
    assert "Guided mode" in page


@pytest.mark.parametrize(("model", "is_outage"), [("", False), ("some-model", True)])
def test_it_speaks_of_an_outage_only_if_there_is_a_model(desk, url, settings, model, is_outage):
    settings.MODEL = model
    page = desk.get(url(question_draft(suggestion="", reason="llm_unavailable"))).text
    assert ("<strong>The model was unavailable." in page) == is_outage


def test_it_answers_404_for_a_draft_that_does_not_exist(desk, url):
    assert desk.get(url(Draft(pk=10**30))).status_code == 404


@pytest.mark.parametrize("path", ["/inbox/drafts/{}/", "/admin/sac/draft/"])
def test_it_makes_the_same_queries_for_any_number_of_drafts(desk, path):
    path = path.format(question_draft().pk)
    desk.get(path)
    with CaptureQueriesContext(connection) as few:
        desk.get(path)
    expected = len(few)
    for _ in range(8):
        post_sale_draft()
    with CaptureQueriesContext(connection) as many:
        desk.get(path)
    assert len(many) == expected
