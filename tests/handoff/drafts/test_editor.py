import re
from datetime import UTC, datetime

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from handoff.drafts.highlight import highlighted
from sac.models import Account, Draft, KeptAnswer, Question
from tests.support.admin_pages import signed_in
from tests.support.drafts import LISTING, connect_seller, post_sale_draft, question_draft, seller

MARKUP = "<img src=x onerror=alert(1)>"
RULE_BREAKER = "Escreva para loja@example.com"


@pytest.fixture(params=["/inbox/drafts/{}/", "/admin/sac/draft/{}/change/"])
def url(request):
    return lambda draft: request.param.format(draft.pk)


@pytest.fixture(autouse=True)
def _connected(db):
    connect_seller()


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


def test_it_sends_an_answer_to_keep_and_opens_the_next(desk, url):
    _skipped, draft, following = (question_draft(minutes=m) for m in (9, 8, 7))
    response = desk.post(url(draft), {"action": "send", "text": "Sim.\r\nTemos.", "keep": "store"})
    assert response.url == url(following)
    assert (stored(draft).status, stored(draft).text) == ("sending", "Sim.\nTemos.")
    assert stored(draft).keep == "store"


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


def test_it_records_as_sent_what_a_person_saw_on_mercado_livre(desk, url, ana):
    draft = post_sale_draft(status="unknown", decided_by=ana)
    desk.post(url(draft), {"action": "confirm"})
    assert "Ana sent this reply" in desk.get(url(draft)).text
    assert desk.post(url(draft), {"action": "confirm"}).status_code == 409


def test_it_warns_that_an_earlier_reply_to_this_buyer_may_still_land(desk, url):
    earlier, draft = post_sale_draft(suggestion="A primeira.", status="unknown"), post_sale_draft()
    assert "A primeira." not in desk.get(url(draft)).text
    Draft.objects.update(external_id=earlier.external_id)
    assert "A primeira." in desk.get(url(draft)).text


def test_it_sends_nothing_under_a_dead_grant(desk, url, ana):
    draft, approved = question_draft(), question_draft(status="sending", decided_by=ana)
    Account.objects.update(needs_reconnect=True)
    response = desk.post(url(draft), {"action": "send", "text": "A minha versão"})
    assert (response.status_code, stored(draft).status) == (409, "pending")
    assert "A minha versão</textarea>" in response.text
    assert "on its way" not in desk.get(url(approved)).text


def test_it_gives_the_true_reason_when_no_model_is_set(desk, settings):
    settings.MODEL = ""
    draft = question_draft(suggestion="", reason="llm_unavailable")
    page = desk.get(reverse("explanations:draft", args=[draft.pk])).text
    assert "No model is set" in page
    assert "unavailable" not in page


def test_it_shows_when_an_agents_thread_closes(desk, url):
    draft = post_sale_draft()
    friday = datetime(2026, 3, 6, 15, tzinfo=UTC)
    Draft.objects.update(asked_at=friday, context=draft.context | {"via_agent": True})
    assert 'datetime="2026-03-10T' in re.search(r'id="deadline".*', desk.get(url(draft)).text)[0]


def test_it_shows_the_buyers_id(desk, url):
    draft = question_draft()
    Question.objects.update(buyer_id="4100000002")
    assert "4100000002" in desk.get(url(draft)).text


def test_a_stale_page_does_not_undo_a_change_to_a_kept_answer(desk):
    kept = KeptAnswer.objects.create(account=seller(), question="Quanto?", answer="R$ 10.")
    path = f"/inbox/drafts/kept/{kept.pk}/"
    seen = dict(re.findall(r'name="(seen-\w+)" value="(\w+)"', desk.get(path).text))
    KeptAnswer.objects.update(answer="R$ 12.")
    refused = desk.post(path, seen | {"question": "Quanto custa?", "answer": "R$ 10."})
    assert "changed while this page was open" in refused.text
    assert "Quanto custa?</textarea>" in refused.text
    assert KeptAnswer.objects.get().answer == "R$ 12."
