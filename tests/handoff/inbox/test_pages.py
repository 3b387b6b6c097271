from datetime import timedelta

import pytest
import time_machine
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from conversations.models import Session, Transition
from handoff.inbox.formats import whatsapp
from tests.support.inbox import conversation, say

MARKUP = "<img src=x onerror=alert(1)>"


def test_it_sends_strangers_to_the_login_page_but_not_their_polls(client, db):
    assert client.get("/inbox/").url == "/login/?next=/inbox/"
    assert client.get("/inbox/live/", headers={"HX-Request": "true"}).status_code == 401


def test_it_speaks_portuguese_until_english_is_chosen(desk):
    assert "Caixa de entrada" in desk.get("/inbox/", headers={"Accept-Language": "en"}).text
    desk.post("/language/", {"language": "en"})
    assert "Nobody is waiting" in desk.get("/inbox/").text


def test_it_forbids_inline_code_and_foreign_frames(desk):
    policy = desk.get("/inbox/")["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "frame-ancestors 'self'" in policy
    assert "unsafe" not in policy


def test_it_lists_each_conversation_in_its_view(desk, ana, bia):
    expected = {
        "waiting": conversation(),
        "mine": conversation(state="HUMAN", operator=ana),
        "colleagues": conversation(state="HUMAN", operator=bia),
        "bot": conversation(state="TRIAGE"),
        "abandoned": conversation(abandoned=True),
        "closed": conversation(state="CLOSED"),
    }
    say(expected["closed"], "Até logo", "bot", "failed", needs_attention=True)
    for view, session in (expected | {"attention": expected["closed"]}).items():
        context = desk.get("/inbox/", {"view": view}).context
        assert context["listing"].rows == [session]
        assert {context["counts"][key] for key in expected if key != "closed"} == {1}
        assert context["counts"]["attention"] == 1


def test_it_opens_a_mangled_link(desk):
    url = conversation().get_absolute_url()
    assert "Olá" in desk.get(url, {"view": "?", "rows": "-1", "since": "9" * 30}).text


def test_it_keeps_markup_as_text(desk):
    data = {"qualification_data": {MARKUP: [MARKUP]}, "cadastral_data": {"nome": MARKUP}}
    session = conversation(MARKUP, summary=MARKUP, service=MARKUP, **data)
    say(session, f"*{MARKUP}*", "bot", "failed", error=MARKUP)
    html = desk.get(session.get_absolute_url()).text
    assert "<img src=x" not in html
    assert "<strong>&lt;img src=x" in html


@pytest.mark.parametrize("text", ["2 * 3 * 4", "a_b_c@example.com", "*a\nb*", "x.com/_a_"])
def test_it_styles_only_what_was_meant_as_style(text):
    assert whatsapp(text) == text


def test_it_checks_each_registration_field(desk):
    session = conversation(cadastral_data={"email": "sem arroba", "cep": "80010000"})
    facts = desk.get(session.get_absolute_url()).context["card"].registration
    checks = {(fact.value, fact.check) for fact in facts}
    assert checks == {("sem arroba", "invalid"), ("80010-000", "valid"), ("", "missing")}


def test_it_shows_the_last_hundred_messages_and_earlier_ones_on_request(desk):
    session = conversation()
    for index in range(100):
        say(session, f"linha {index}")
    page = desk.get(session.get_absolute_url())
    assert "Olá" not in page.text
    assert (
        "Olá" in desk.get(page.request["PATH_INFO"], {"since": page.context["thread"].earlier}).text
    )


def test_it_runs_the_same_queries_for_more_rows(desk, ana):
    session = conversation(state="HUMAN", operator=ana)

    def queries():
        with CaptureQueriesContext(connection) as captured:
            assert desk.get(session.get_absolute_url()).status_code == 200
        return len(captured)

    queries()  # loads the company's profile
    before = queries()
    for _ in range(5):
        conversation(state="HUMAN", operator=ana)
        say(session, "Oi", "operator", "sent", operator=ana)
        Transition.objects.create(session=session, source="TRIAGE", target="HUMAN", user=ana)
    assert queries() == before


def test_it_answers_a_poll_only_after_a_change_even_one_committed_late(desk):
    late, _ = conversation(), conversation()
    desk.get("/inbox/")
    with time_machine.travel(timezone.now(), tick=False):
        seen = {"version": desk.get("/inbox/live/").context["version"]}
        assert desk.get("/inbox/live/", seen).status_code == 204
        Session.objects.filter(pk=late.pk).update(updated_at=timezone.now() - timedelta(minutes=1))
        assert desk.get("/inbox/live/", seen).status_code == 200
