import pytest

from conversations.states import IllegalTransition, LostRace
from core.errors import Refusal
from core.models import AuditEntry
from handoff.actions import closing, ownership, replying
from tests.support.providers import SEND, says


def refusal(action, *args, **kwargs):
    with pytest.raises(Refusal) as raised:
        action(*args, **kwargs)
    return raised.value.code


def test_taking_over_from_the_bot_walks_the_legal_edges(customer, ana, bia):
    session = customer.reach("CONFIRM").session
    ownership.take_over(session.pk, user=ana)
    assert customer.edges[-2:] == [("CONFIRM", "HANDOFF_PENDING"), ("HANDOFF_PENDING", "HUMAN")]
    with pytest.raises(LostRace, match="already_taken") as lost:
        ownership.take_over(session.pk, user=bia)
    assert "Ana" in lost.value.detail


def test_a_takeover_cancels_the_bots_queued_reply(customer, providers, ana, worker):
    providers.on("POST", SEND, (400, {"error": {"code": 130429}}), times=1)
    providers.script(triagem=says(1))
    customer.write()
    ownership.take_over(customer.session.pk, user=ana)
    replying.reply(customer.session.pk, user=ana, text="Sou a Ana")
    worker.wait(10)
    assert customer.received == ["Sou a Ana"]


def test_only_the_owner_replies_and_closes(customer, ana, bia, work):
    session = customer.reach("HANDOFF_PENDING").session
    assert refusal(replying.reply, session.pk, user=ana, text="Oi") == "not_taken"
    ownership.take_over(session.pk, user=ana)
    assert refusal(replying.reply, session.pk, user=bia, text="Oi") == "not_owner"
    assert refusal(closing.close, session.pk, user=bia) == "not_owner"
    sent = replying.reply(session.pk, user=ana, text="Oi")
    assert refusal(closing.close, session.pk, user=ana) == "send_in_flight"
    customer.write("Mais uma coisa")
    stale = {"user": ana, "last_seen_message_id": sent.pk}
    assert refusal(closing.close, session.pk, **stale) == "customer_wrote"
    assert closing.close(session.pk, user=ana).closed_at
    with pytest.raises(IllegalTransition):
        ownership.take_over(session.pk, user=ana)


def test_force_close_is_for_admins_audited_and_loses_no_message(customer, providers, sofia, root):
    session = customer.reach("HANDOFF_PENDING").session
    assert refusal(closing.force_close, session.pk, user=sofia, reason="Teste") == "admins_only"
    assert refusal(closing.force_close, session.pk, user=root, reason=" ") == "empty_reason"
    closing.force_close(session.pk, user=root, reason="Teste")
    assert AuditEntry.objects.get(action="SESSION_FORCE_CLOSED").actor == root

    def closed_meanwhile(request):
        closing.force_close(customer.session.pk, user=root, reason="Teste")
        return says(1, "Tarde")

    assert customer.ask("De novo", triagem=[closed_meanwhile, says(1, "Olá!")]) == "Olá!"
    assert [s.state for s in customer.sessions] == ["CLOSED", "CLOSED", "TRIAGE"]


def test_a_takeover_cancels_the_last_words_of_an_ended_session(customer, providers, ana, worker):
    providers.on("POST", SEND, (400, {"error": {"code": 130429}}))
    providers.script(triagem=[says(4, "Não fazemos."), says(1)])
    customer.write("Fazem camisetas?")
    customer.write("E banners?")
    ownership.take_over(customer.session.pk, user=ana)
    ended, taken = customer.sessions
    assert (ended.handed_off_at, ended.messages.last().status) == (None, "cancelled")
    assert taken.previous_session == ended


def test_closing_minds_an_unseen_message_that_the_bot_answered(customer, ana):
    seen = customer.reach("TRIAGE").messages[-1].pk
    customer.ask("Na verdade quero cem banners", triagem=says(1))
    session = ownership.take_over(customer.session.pk, user=ana)
    stale = {"user": ana, "last_seen_message_id": seen}
    assert refusal(closing.close, session.pk, **stale) == "customer_wrote"
