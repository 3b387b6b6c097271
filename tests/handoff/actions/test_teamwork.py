from datetime import timedelta
from functools import partial
from uuid import uuid4

import pytest
from django.utils import timezone

from conversations.models import Number, Session
from core.errors import Refusal
from core.models import AuditEntry, Job, User
from handoff.actions import contact, ownership, replying
from handoff.actions.team import teamwork
from tests.support.races import race
from tests.support.staff import conversation, message

pytestmark = pytest.mark.usefixtures("company")


def fresh(session):
    return Session.objects.get(pk=session.pk)


def refused(action, *args, **kwargs):
    with pytest.raises(Refusal) as caught:
        action(*args, **kwargs)
    return caught.value


def test_it_takes_the_longest_wait_first_and_leaves_the_abandoned(ana):
    newer = conversation()
    older = conversation(waiting_since=timezone.now() - timedelta(hours=1))
    conversation(abandoned=True, waiting_since=None)
    assert [teamwork.take_next(user=ana), teamwork.take_next(user=ana)] == [older, newer]
    assert refused(teamwork.take_next, user=ana).code == "nobody_waiting"


def test_it_gives_operators_who_ask_at_once_different_conversations(ana, bia, sofia):
    waiting = {conversation() for _ in range(3)}
    taken = race(*(partial(teamwork.take_next, user=user) for user in (ana, bia, sofia)))
    assert set(taken) == waiting
    assert [fresh(session).operator for session in taken] == [ana, bia, sofia]


def test_it_transfers_with_a_note_that_is_not_a_message(ana, bia):
    session = conversation("HUMAN", operator=ana, neglected_at=timezone.now())
    teamwork.transfer(session.pk, user=ana, to="bia", note=" Quer nota fiscal ")
    session, note = fresh(session), session.notes.get()
    assert (session.operator, session.unread, session.neglected_at) == (bia, 1, None)
    assert (note.kind, note.author, note.recipient) == ("transfer", ana, bia)
    assert note.text == "Quer nota fiscal"
    assert not session.messages.exists()
    assert not session.transitions.exists()
    assert AuditEntry.objects.get(action="SESSION_TRANSFERRED").actor == ana
    assert "Bia" in refused(replying.reply, session.pk, user=ana, text="Oi").detail


def test_it_lets_only_the_owner_or_a_supervisor_transfer(ana, bia, sofia):
    transfer = partial(teamwork.transfer, conversation("HUMAN", operator=ana).pk)
    assert refused(transfer, user=bia, to="bia").code == "not_owner"
    assert refused(transfer, user=ana, to="ana").code == "already_theirs"
    assert refused(transfer, user=ana, to="bia", note="x" * 4001).code == "note_too_long"
    assert refused(teamwork.transfer, conversation().pk, user=ana, to="bia").code == "not_taken"
    assert transfer(user=sofia, to="sofia").operator == sofia


def test_it_keeps_a_deactivated_user_from_taking_or_receiving(ana, bia):
    User.objects.filter(pk=bia.pk).update(is_active=False)
    held, closed = conversation("HUMAN", operator=ana), conversation("CLOSED")
    assert refused(ownership.take_over, conversation().pk, user=bia).code == "inactive_user"
    assert refused(contact.write_first, closed.pk, user=bia).code == "inactive_user"
    assert refused(teamwork.transfer, held.pk, user=ana, to="bia").code == "unknown_colleague"


def test_it_tells_the_loser_of_two_reassignments_who_has_it(ana, sofia, root):
    session = conversation("HUMAN", operator=ana)
    transfer = partial(teamwork.transfer, session.pk, last_seen_operator="ana")
    results = race(*(partial(transfer, user=user, to=user.username) for user in (sofia, root)))
    [lost] = [result for result in results if isinstance(result, Refusal)]
    assert str(fresh(session).operator) in lost.detail


def test_it_tells_the_loser_of_two_closings_who_closed(ana, bia):
    session = conversation()
    results = race(*(partial(teamwork.take_and_close, session.pk, user=u) for u in (ana, bia)))
    [lost] = [result for result in results if isinstance(result, Refusal)]
    assert f"{fresh(session).operator} encerrou" in lost.detail


def test_it_does_not_take_what_it_cannot_close(ana):
    session = conversation()
    written = message(session, handled_by="person")
    close = partial(teamwork.take_and_close, session.pk, user=ana)
    assert refused(close, last_seen_message_id=written.pk - 1).code == "customer_wrote"
    assert refused(close, outcome="won").code == "unknown_outcome"
    assert fresh(session).state == "HANDOFF_PENDING"
    close(outcome="spam", last_seen_message_id=written.pk)
    assert (fresh(session).state, fresh(session).outcome) == ("CLOSED", "spam")


def test_it_closes_in_bulk_and_says_why_it_skipped_the_others(client, ana, bia):
    quiet, wrote = conversation(unread=1), conversation(name="Caio", unread=2)
    taken, with_bot = conversation("HUMAN", name="Davi", operator=bia), conversation("TRIAGE")
    message(with_bot, handled_by="pending")
    client.force_login(ana)
    rows = [f"{wrote.pk}:1", taken.pk, uuid4(), f"{with_bot.pk}:0", f"{quiet.pk}:1"]
    told = client.post("/inbox/bulk-close/", {"sessions": rows, "outcome": "spam"}).text
    for line in ("1 conversa encerrada", "4 ficaram", "Caio — O cliente", "Davi — Bia"):
        assert line in told
    assert list(Session.objects.filter(state="CLOSED", outcome="spam")) == [quiet]
    for bad in ([], ["x"], [f"{wrote.pk}:many"]):
        assert client.post("/inbox/bulk-close/", {"sessions": bad}).status_code == 400


def test_it_writes_first_in_silence_even_outside_the_window(ana):
    earlier = conversation("CLOSED", customer_wrote_at=timezone.now() - timedelta(days=3))
    session = fresh(contact.write_first(earlier.pk, user=ana))
    assert (session.operator, session.previous_session) == (ana, earlier)
    assert [step.target for step in session.transitions.all()][-2:] == ["HANDOFF_PENDING", "HUMAN"]
    assert (session.unread, session.waiting_since) == (0, None)
    assert not session.messages.exists()
    assert not Job.objects.exists()


def test_it_opens_one_conversation_when_two_write_first(ana, bia):
    earlier = conversation("CLOSED")
    one, other = race(*(partial(contact.write_first, earlier.pk, user=u) for u in (ana, bia)))
    assert one == other != earlier


def test_it_does_not_write_first_from_a_number_that_is_off(ana):
    earlier = conversation("CLOSED")
    Number.objects.update(active=False)
    assert refused(contact.write_first, earlier.pk, user=ana).code == "number_inactive"


def test_it_sends_a_running_bot_conversation_to_the_queue_when_marked(ana):
    session = conversation("QUALIFYING")
    queued = message(session, author="bot", status="queued")
    marked = contact.set_never_bot(session.pk, user=ana, never_bot=True)
    assert (marked.state, marked.contact.never_bot) == ("HANDOFF_PENDING", True)
    assert marked.waiting_since
    assert session.messages.get(pk=queued.pk).status == "cancelled"
    unmarked = contact.set_never_bot(session.pk, user=ana, never_bot=False)
    assert (unmarked.state, unmarked.contact.never_bot) == ("HANDOFF_PENDING", False)
    assert unmarked.updated_at > marked.updated_at
