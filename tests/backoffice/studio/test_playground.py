import threading

import pytest
from django.apps import apps
from django.test import Client

from agents import instructions
from agents.models import Trace
from backoffice.studio import playground
from tests.support.providers import says
from tests.support.races import race

SAY = "/studio/playground/say/"


@pytest.fixture
def say(client, sofia, company):
    client.force_login(sofia)
    return lambda message, source="draft": client.post(SAY, {"message": message, "source": source})


def rows():
    return {model._meta.label: list(model._base_manager.values()) for model in apps.get_models()}


def test_it_talks_to_the_draft_or_to_the_published_version(say, sofia, providers):
    providers.script(triagem=says(1, "Olá!"))
    instructions.publish("triagem", "Texto antigo.", sofia, seen="0-0")
    seen = instructions.standing_of("triagem").stamp
    instructions.save_draft("triagem", "Texto novo.", sofia, seen=seen)
    say("primeira")
    say("segunda", "published")
    first, second = (call.text for call in providers.model_calls())
    assert "Texto novo." in first
    assert "Texto antigo." not in first
    assert "Texto antigo." in second
    assert "Texto novo." not in second
    assert "primeira" in second
    versions = [trace.prompt_version.split("+")[1] for trace in Trace.objects.order_by("pk")]
    assert versions == ["draft", "v1"]


def test_it_writes_only_traces_and_the_login_session(say, providers, work):
    providers.script(triagem=[says(1), says(3, "Vou chamar alguém.")])
    before = rows()
    say("oi")
    assert say("quero uma pessoa").context["rehearsal"].state == "HANDOFF_PENDING"
    changed = {label for label, after in rows().items() if after != before[label]}
    assert changed == {"agents.Trace", "sessions.Session"}
    assert set(Trace.objects.values_list("subject", "contact_id")) == {("playground", None)}
    work()
    assert providers.requests == providers.model_calls()


def test_it_shows_what_code_made_of_each_call_and_ends_until_restarted(say, client, providers):
    providers.script(triagem="<b>sem código</b>")
    response = say("oi")
    assert [call["verdict"] for call in response.context["turns"][0]["calls"]] == ["unusable"] * 2
    assert "&lt;b&gt;sem código" in response.text
    assert say("e agora?").status_code == 409
    assert client.post("/studio/playground/restart/").context["turns"] == []
    assert say("oi").status_code == 200


def test_it_starts_afresh_on_a_change_of_subject(say, providers):
    providers.script(triagem=[says(97, "Mudar?"), says(98), says(1, "Certo."), says(1)])
    for message in ("outro assunto", "pode trocar", "continuando"):
        say(message)
    last = str(providers.model_calls()[-1].json["messages"][1:])
    assert "outro assunto\\npode trocar" in last
    assert "Mudar?" not in last


def test_it_works_in_guided_mode_and_says_so(say, client, settings, providers):
    settings.MODEL = ""
    assert say("oi").context["turns"][0]["reply"]
    assert "só afetam um modelo" in client.get("/studio/", HTTP_ACCEPT_LANGUAGE="pt-br").text
    assert not providers.requests


@pytest.mark.parametrize("message", [" ", "a" * 2001], ids=["empty", "long"])
def test_it_refuses_an_unusable_message(say, providers, message):
    assert (say(message).status_code, providers.requests) == (400, [])


def test_it_starts_no_call_after_the_turns_deadline(say, providers, monkeypatch):
    monkeypatch.setattr(playground, "TURN_SECONDS", -1)
    assert say("oi").context["rehearsal"].handoff_reason == "llm_timeout"
    assert not providers.requests


def test_it_turns_away_a_third_simultaneous_turn(company, sofia, providers):
    turned_away, clients = threading.Event(), [Client() for _ in range(3)]
    providers.script(triagem=lambda _: turned_away.wait(10) and says(1))
    for client in clients:
        client.force_login(sofia)

    def send():
        status = clients.pop().post(SAY, {"message": "oi"}).status_code
        turned_away.set()
        return status

    assert sorted(race(send, send, send)) == [200, 200, 409]
