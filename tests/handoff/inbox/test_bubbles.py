import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support.admin_pages import signed_in
from tests.support.inbox import conversation, say

MARKUP = "<img src=x>"


@pytest.fixture
def session(company):
    return conversation()


@pytest.fixture
def read(session):
    client = signed_in("operator")
    return lambda: client.get(session.get_absolute_url()).text


def test_everything_that_the_sender_gives_stays_text(session, read):
    details = {
        "location": {"name": MARKUP, "address": MARKUP},
        "contacts": [{"name": MARKUP, "phone": MARKUP}],
        "order": [{"product": MARKUP, "price": MARKUP}],
        "form": {"items": MARKUP},
        "referral": {"title": MARKUP, "body": MARKUP},
        "earlier_texts": [MARKUP],
    }
    say(session, "", kind="location", details=details)
    assert MARKUP not in read()
    assert read().count("&lt;img src=x&gt;") >= 10


@pytest.mark.parametrize(
    ("latitude", "url", "linked"),
    [("-23.5", "https://example.com/a", True), ("nan", "javascript:a", False), ("91", "", False)],
)
def test_only_real_places_and_web_addresses_become_links(session, read, latitude, url, linked):
    details = {"location": {"latitude": latitude, "longitude": "-46.6"}, "referral": {"url": url}}
    say(session, "", kind="location", details=details)
    assert read().count('rel="noopener noreferrer"') == 2 * linked
    assert ("query=-23.500000,-46.600000" in read()) == linked


def test_the_latest_reaction_of_each_side_sits_on_its_target(session, read):
    say(session, "Pronto", provider_id="A")
    for emoji, at in [("🥑", 1), ("🍇", 3), ("🍉", 2)]:
        say(session, emoji, kind="reaction", refers_to="A", details={"sent_at": at})
    say(session, "🍋", author="operator", kind="reaction", refers_to="A")
    assert [emoji for emoji in "🥑🍇🍉🍋" if f"{emoji}</span>" in read()] == ["🍇", "🍋"]
    say(session, "", kind="reaction", refers_to="A")
    assert "🍇" not in read()


def test_quotes_and_reactions_add_no_query_each(session, read):
    def queries_with_one_more(n):
        say(session, f"Pergunta {n}", provider_id=f"Q{n}")
        say(session, "Esta", refers_to=f"Q{n}")
        say(session, "👍", kind="reaction", refers_to=f"Q{n}")
        with CaptureQueriesContext(connection) as queries:
            assert f'<p dir="auto">Pergunta {n}</p>' in read()
        return len(queries)

    counts = [queries_with_one_more(n) for n in range(3)]
    assert counts[1] == counts[2]
