"""A turn among bursts, interruptions, crashes and silence."""

import pytest

from agents import engine
from agents.models import Trace
from conversations.models import Number, Session
from handoff.actions import closing, ownership, replying
from tests.support.company import REGISTRATION, set_policy
from tests.support.providers import says


def meanwhile(action, output):
    """A model output that takes long enough for `action` to happen."""
    return lambda request: (action(), output)[1]


class Killed(BaseException):
    """Like SIGKILL, it runs no handler."""


def test_a_burst_gets_one_reply_once_it_pauses(customer, providers, worker):
    set_policy(burst_seconds=10)
    providers.script(triagem=says(1))
    for text in ("oi", "queria um banner", "bem grande"):
        customer.write(text)
        worker.wait(6)
    assert customer.received == []
    worker.wait(5)
    (call,) = providers.model_calls()
    assert call.text.index("queria um banner") < call.text.index("bem grande")
    assert customer.received == ["Resposta."]


def test_a_burst_that_never_pauses_is_answered_anyway(customer, providers, worker):
    set_policy(burst_seconds=30)
    providers.script(triagem=says(1))
    for _ in range(6):
        customer.write()
        worker.wait(21)
    assert customer.received == ["Resposta."]


def test_a_turn_restarts_twice_at_most(customer, providers):
    again = [meanwhile(customer.post, says(1, f"Resposta {n}")) for n in range(3)]
    providers.script(triagem=[*again, says(1, "Última")])
    customer.write()
    assert customer.received == ["Resposta 2", "Última"]
    assert Trace.objects.filter(verdict="dropped").count() == 2


def test_a_confirmation_never_commits_over_newer_input(customer, providers):
    customer.reach("CONFIRM")
    providers.script(coleta=[*[meanwhile(customer.post, says(4))] * 4, says(3, cidade="Natal")])
    customer.write("sim")
    assert (customer.session.state, customer.session.confirmed_at) == ("DATA_COLLECT", None)


def test_a_session_that_ends_passes_on_what_it_did_not_answer(customer, providers):
    declines = [meanwhile(customer.post, says(4, "Não fazemos."))] * 3
    providers.script(triagem=[*declines, says(1, "Pois não?")])
    customer.write()
    assert customer.received == ["Não fazemos.", "Pois não?"]
    assert [session.state for session in customer.sessions] == ["OUT_OF_SCOPE", "TRIAGE"]


def test_a_takeover_drops_the_result(customer, providers, ana):
    session = customer.reach("QUALIFYING").session
    late = meanwhile(lambda: ownership.take_over(session.pk, user=ana), says(1, "Tarde", a="b"))
    providers.script(qualificacao=late)
    customer.write()
    assert "Tarde" not in [message.text for message in customer.messages]
    assert (customer.session.qualification_data, customer.messages[-1].handled_by) == ({}, "person")


def test_turning_the_bot_off_during_a_turn_silences_it(customer, providers):
    providers.script(triagem=meanwhile(lambda: Number.objects.update(bot="off"), says(1)))
    customer.write()
    assert (customer.session.state, customer.received) == ("HANDOFF_PENDING", [])


def test_a_dead_workers_turn_resumes_when_its_lease_ends(customer, providers, worker, monkeypatch):
    def die(briefing):
        raise Killed

    with monkeypatch.context() as patch:
        patch.setattr(engine, "ask", die)
        with pytest.raises(Killed):
            customer.write()
    providers.script(triagem=says(1))
    worker.wait(15)
    assert customer.received == []
    worker.wait(6)
    assert customer.received == ["Resposta."]


def test_after_three_crashes_it_hands_off_without_agents(customer, company, worker, monkeypatch):
    attempts = []
    monkeypatch.setattr(engine, "ask", lambda briefing: attempts.append(briefing) or 1 / 0)
    customer.write()
    for _ in range(4):
        worker.wait(2)
    assert (len(attempts), customer.session.handoff_reason) == (3, "api_failure")
    assert customer.received == [company.text_handoff]


def test_another_bot_is_cut_off_across_sessions(customer, company):
    set_policy(max_bot_turns=3)
    replies = [customer.ask(f"Mensagem automática {n}", triagem=says(4)) for n in range(4)]
    assert replies == ["Resposta."] * 3 + [company.text_handoff]
    assert customer.session.handoff_reason == "incerteza"


def test_the_models_summary_follows_the_stored_one(customer, providers):
    seen = []
    providers.script(summary=meanwhile(lambda: seen.append(customer.session.summary), "Resumo."))
    customer.reach("HANDOFF_PENDING")
    assert "Quero uma pessoa" in seen[0]
    assert customer.session.summary == "Resumo."


def test_a_returning_customer_is_remembered_but_not_replayed(customer, providers, ana, work):
    customer.reach("CONFIRM").ask("Confirmo tudo", coleta=says(4))
    session = ownership.take_over(customer.session.pk, user=ana)
    replying.reply(session.pk, user=ana, text="Mando a proposta amanhã")
    work()
    closing.close(session.pk, user=ana)
    customer.reach("DATA_COLLECT")
    prompt = providers.model_calls("triagem")[-1].text
    assert "Mando a proposta amanhã" in prompt
    assert "Confirmo tudo" not in prompt
    known = REGISTRATION | {"cpf_cnpj": "52998224725", "cep": "01001000"}
    del known["descricao_solicitacao"]
    assert customer.session.cadastral_data == known


def test_silence_closes_a_greeting_and_hands_off_the_rest(new_customer, company, worker):
    greeting, lead = new_customer().reach("TRIAGE"), new_customer().reach("QUALIFYING")
    (upset := new_customer()).ask(triagem=says(2, segment="VAREJO", intent="reclamacao"))
    worker.wait(company.idle_seconds - 60)
    assert not Session.objects.exclude(state__in=["TRIAGE", "QUALIFYING"]).exists()
    worker.wait(61)
    assert greeting.session.state == "CLOSED"
    for customer in (lead, upset):
        assert (customer.session.handoff_reason, customer.session.abandoned) == ("timeout", True)
    assert [len(c.received) for c in (greeting, lead, upset)] == [1, 2, 1]

    lead.write("Voltei")
    lead.write("Alô?")
    assert lead.received[2:] == [company.text_handoff]
    assert (lead.session.abandoned, bool(lead.session.waiting_since)) == (False, True)
