from uuid import uuid4

from conversations.models import Session
from tests.support.inbox import conversation, say


def post(client, session, command, **data):
    return client.post(f"{session.get_absolute_url()}{command}/", data)


def state_of(session):
    return Session.objects.get(pk=session.pk).state


def test_it_takes_over_replies_once_and_closes(desk):
    session = conversation()
    assert post(desk, session, "take").status_code == 204
    for _ in range(2):
        assert post(desk, session, "send", text="Oi!", idempotency_key="k").status_code == 204
    reply = session.messages.get(author="operator")
    session.messages.filter(pk=reply.pk).update(status="sent")  # a queued reply blocks closing
    post(desk, session, "close", last_seen_message_id=reply.pk)
    assert state_of(session) == "CLOSED"


def test_it_refuses_a_colleagues_conversation_in_words(desk, bia):
    session = conversation(state="HUMAN", operator=bia)
    response = post(desk, session, "take")
    assert response.status_code == 409
    assert response["Content-Type"].startswith("text/plain")
    assert str(bia) in response.text


def test_it_does_not_close_over_an_unseen_message(desk, ana):
    session = conversation(state="HUMAN", operator=ana)
    seen = session.messages.get().pk
    say(session, "Só mais uma coisa", handled_by="person")
    assert post(desk, session, "close", last_seen_message_id=seen).status_code == 409
    assert post(desk, session, "close", last_seen_message_id="x").status_code == 400
    assert state_of(session) == "HUMAN"


def test_it_lets_only_admins_close_by_force(desk, root):
    session = conversation(state="TRIAGE")
    assert post(desk, session, "force-close", reason="Spam").status_code == 403
    desk.force_login(root)
    assert post(desk, session, "force-close", reason=" ").status_code == 400
    assert post(desk, session, "force-close", reason="Spam").status_code == 204
    assert "forçou o encerramento: Spam" in desk.get(session.get_absolute_url()).text


def test_it_resends_or_dismisses_a_failed_send(desk, ana):
    session = conversation(state="HUMAN", operator=ana)
    for command in ("resend", "dismiss"):
        failed = say(session, command, "operator", "failed", operator=ana, needs_attention=True)
        assert desk.post(f"/inbox/messages/{failed.pk}/{command}/").status_code == 204
    assert not session.messages.filter(needs_attention=True).exists()
    assert session.messages.get(status="queued").text == "resend"


def test_it_says_when_a_conversation_is_gone(desk):
    assert desk.post(f"/inbox/{uuid4()}/take/").status_code == 404
