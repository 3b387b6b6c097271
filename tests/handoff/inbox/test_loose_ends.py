"""What could be left behind unnoticed: a stuck send, a transfer, a closing."""

import pytest

from conversations.models import Message, Session
from core.models import AuditEntry
from tests.support.api import error_of
from tests.support.inbox import conversation, say
from tests.support.providers import SEND

UNAVAILABLE = (503, {"error": {"code": 131016, "message": "Service unavailable"}})


@pytest.fixture
def stuck(customer, providers, api, work, ana):
    """Ana's reply, which WhatsApp refuses for now."""
    customer.reach("HUMAN", ana)
    providers.on("POST", SEND, UNAVAILABLE)
    sent = api("POST", f"sessions/{customer.session.pk}/messages/", {"text": "Bom dia"})
    work()
    return Message.objects.get(pk=sent.json()["id"], status="queued")


def test_it_shows_why_a_reply_waits_and_cancels_it(stuck, customer, desk, api, work):
    session = customer.session
    assert stuck.error in desk.get(session.get_absolute_url()).text
    assert api("GET", f"sessions/{session.pk}/messages/").json()["results"][-1]["error"]
    refused = api("POST", f"sessions/{session.pk}/close/", {})
    assert stuck.error in refused.json()["detail"]

    assert api("POST", f"messages/{stuck.pk}/cancel/", {}).json()["status"] == "cancelled"
    work()
    assert "Bom dia" not in customer.received
    assert customer.session.waiting_since
    assert not customer.session.first_reply_at
    assert AuditEntry.objects.filter(action="MESSAGE_CANCELLED").count() == 1
    assert error_of(api("POST", f"messages/{stuck.pk}/cancel/", {})) == (409, "not_queued")
    assert api("POST", f"sessions/{session.pk}/close/", {}).status_code == 200


def test_it_lets_a_supervisor_cancel_but_not_a_colleague(stuck, api, bia, sofia):
    cancel = f"messages/{stuck.pk}/cancel/"
    assert error_of(api("POST", cancel, {}, user=bia)) == (409, "not_owner")
    assert api("POST", cancel, {}, user=sofia).status_code == 200


def test_it_does_not_cancel_what_the_bot_still_owes(api):
    reply = say(conversation(state="TRIAGE"), "Olá!", "bot", "queued")
    assert error_of(api("POST", f"messages/{reply.pk}/cancel/", {})) == (409, "not_taken")


def test_it_leaves_an_answered_customer_answered_after_a_cancel(api, ana):
    session = conversation(state="HUMAN", operator=ana, waiting_since=None)
    say(session, "Custa R$ 90", "operator", "sent", operator=ana)
    extra = say(session, "Algo mais?", "operator", "queued", operator=ana)
    assert api("POST", f"messages/{extra.pk}/cancel/", {}).status_code == 200
    assert Session.objects.get(pk=session.pk).waiting_since is None


def test_it_makes_an_answered_transfer_work_for_the_colleague(desk, api, ana, bia):
    session = conversation(state="HUMAN", operator=bia, waiting_since=None)
    api("POST", f"sessions/{session.pk}/transfer/", {"to": "ana"}, user=bia)
    page = desk.get("/inbox/")
    assert page.context["listing"].rows == [session]
    assert 'data-count="1"' in page.text

    api("POST", f"sessions/{session.pk}/messages/", {"text": "Sou a Ana"})
    assert desk.get("/inbox/").context["listing"].rows == []


@pytest.mark.parametrize(
    ("status", "fields", "code"),
    [("failed", {"needs_attention": True}, "reply_failed"), ("unknown", {}, "reply_unknown")],
)
def test_it_warns_of_a_lost_reply_and_keeps_it_out_of_a_bulk_close(api, ana, status, fields, code):
    session = conversation(state="HUMAN", operator=ana, waiting_since=None)
    warnings = f"sessions/{session.pk}/close-warnings/"
    assert api("GET", warnings).json() == {"close": [], "force_close": []}
    say(session, "Segue o boleto", "operator", status, operator=ana, **fields)
    assert [found["code"] for found in api("GET", warnings).json()["close"]] == [code]

    result = api("POST", "sessions/bulk-close/", {"sessions": [{"id": str(session.pk)}]}).json()
    assert [row["code"] for row in result["skipped"]] == ["undelivered_reply"]
    assert api("POST", f"sessions/{session.pk}/close/", {}).status_code == 200


def test_it_says_that_closing_by_force_opens_another_conversation(desk, root):
    session = conversation(state="TRIAGE", waiting_since=None)
    say(session, "E o prazo?", handled_by="pending")
    desk.force_login(root)
    assert "Uma nova conversa será aberta" in desk.get(session.get_absolute_url()).text
    desk.post(f"{session.get_absolute_url()}force-close/", {"reason": "Engano"})
    assert Session.objects.get(previous_session=session).is_active


def test_it_does_not_resend_from_a_stale_page_what_a_colleague_dismissed(api, ana, sofia):
    session = conversation(state="HUMAN", operator=ana)
    flags = {"needs_attention": True, "escalated": True}
    doubtful = say(session, "Segue o boleto", "operator", "unknown", operator=ana, **flags)
    api("POST", f"messages/{doubtful.pk}/dismiss-problem/", {}, user=sofia)
    assert error_of(api("POST", f"messages/{doubtful.pk}/resend/", {})) == (409, "dismissed")
    assert not session.messages.filter(status="queued").exists()
