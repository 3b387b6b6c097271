"""Webhooks overtake each other; people read the order in which messages were written."""

import time
from datetime import timedelta

from django.utils import timezone

from tests.support.inbox import conversation, say


def texts(desk, api, session):
    thread = desk.get(session.get_absolute_url()).context["thread"]
    shown = [entry.bubble.message.text for entry in thread.entries if entry.bubble]
    listed = api("GET", f"sessions/{session.pk}/messages/").json()["results"]
    assert shown == [message["text"] for message in listed]
    assert thread.last_message_id == session.messages.last().pk
    return shown[1:]


def test_it_shows_a_question_above_the_reply_that_overtook_it(desk, api):
    session, now = conversation(), time.time()
    say(session, "Até o meio-dia", "operator", "sent", details={"sent_at": now - 5})
    say(session, "Abrem no sábado?", details={"sent_at": now - 20})
    assert texts(desk, api, session) == ["Abrem no sábado?", "Até o meio-dia"]


def test_it_keeps_the_order_when_our_clock_is_ahead(desk, api):
    session, behind = conversation(), time.time() - 90
    say(session, "Quero um banner", details={"sent_at": behind})
    say(session, "De que tamanho?", "bot", "sent")
    say(session, "2x1", details={"sent_at": behind})
    assert texts(desk, api, session) == ["Quero um banner", "De que tamanho?", "2x1"]


def test_it_dates_a_late_message_by_when_it_was_written(desk):
    session = conversation()
    late = say(session, "Tem alguém?", details={"sent_at": time.time() - 3 * 86400})
    written = timezone.localtime(late.created_at - timedelta(days=3))
    assert f'<time datetime="{written:%Y-%m-%d}' in desk.get(session.get_absolute_url()).text
