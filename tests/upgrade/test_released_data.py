"""What a release stored opens whole, and its conversations go on.

`format-N.zip` is a backup made by the release that wrote that format, with work still queued.
`format-N.json` has what its API showed at that moment, and what Mercado Livre held.
"""

import json
from datetime import datetime
from io import StringIO
from pathlib import Path
from types import SimpleNamespace

import pytest
import time_machine
from django.core.management import call_command

from conversations.models import Attachment, Number
from conversations.states import State
from core.auth.tokens import issue_token
from core.models import Job, User
from handoff.models import EGestor, HubSpot, ViaCep, WebhookEndpoint
from handoff.quoting.stored import items_of
from sac.models import Application
from tests.support.customer import Customer
from tests.support.meli_api import MeliApi
from tests.support.providers import says
from tests.support.sales import Crm, Erp

HERE = Path(__file__).parent


@pytest.fixture(params=["format-1"])
def released(request, worker, providers, settings, client, tmp_path):
    facts = json.loads((HERE / f"{request.param}.json").read_text())
    settings.SECRET_KEY, settings.MEDIA_ROOT = facts["secret_key"], tmp_path / "media"

    def api(method, path, body=None, user="sofia"):
        headers = {"Authorization": f"Token {issue_token(User.objects.get(username=user))}"}
        return client.generic(
            method, f"/api/v1/{path}", json.dumps(body or {}), "application/json", headers=headers
        )

    with time_machine.travel(datetime.fromisoformat(facts["made_at"])):
        call_command("restore", HERE / f"{request.param}.zip", "--resume", stdout=StringIO())
        people = {role: Customer(providers, worker, n) for role, n in facts["phones"].items()}
        yield SimpleNamespace(
            shown=facts["api"], people=people, api=api, meli=move_providers(providers, facts)
        )
        worker.stop()


def move_providers(providers, facts):
    """The stand-ins listen on another port than they did then."""
    Number.objects.update(api_url=f"{providers.url}/graph")
    Application.objects.update(api_url=f"{providers.url}/meli")
    WebhookEndpoint.objects.update(url=f"{providers.url}/hook")
    providers.on("POST", "/hook", (200, {}))
    meli = MeliApi(providers)
    meli.resources = facts["mercado_livre"]
    meli.access_token, meli.refresh_token = facts["access_token"], facts["refresh_token"]
    return meli


def narrowed(new, old):
    """`new` without the keys that have been added since `old`."""
    if isinstance(new, dict) and isinstance(old, dict):
        return {key: narrowed(value, old[key]) for key, value in new.items() if key in old}
    if isinstance(new, list) and isinstance(old, list) and len(new) == len(old):
        return list(map(narrowed, new, old))
    return new


def test_it_shows_everything_that_the_release_showed(released, client):
    for path, rows in released.shown.items():
        assert narrowed(released.api("GET", path).json()["results"], rows) == rows, path
    assert {row["state"] for row in released.shown["sessions/"]} == set(State.values) - {"NEW"}
    assert Attachment.objects.get().file.read() == b"%PDF-1.4 arte"
    secrets = HubSpot.current().token, EGestor.current().personal_token
    assert secrets == ("crm-key", "erp-key")
    client.force_login(User.objects.get(username="ana"))
    for row in released.shown["sessions/"]:
        assert client.get(f"/inbox/{row['id']}/").status_code == 200
    assert "Estava" in client.get("/inbox/search/", {"q": "fila"}).text


def test_it_finishes_the_queued_work_once(released, providers, worker):
    providers.script(triagem=says(1, "Lida agora."))
    worker.wait(30)
    worker.wait(30)

    assert released.people["queued_reply"].received == ["Estava na fila"]
    assert released.people["queued_turn"].received == ["Lida agora."]
    assert released.people["unknown_send"].received == []
    assert [write.json["text"] for write in released.meli.accepted] == ["Sai amanhã."]
    (closing,) = [call for call in providers.seen("/hook") if call.json["type"] == "session.closed"]
    assert released.people["queued_notice"].phone not in closing.text
    assert not Job.objects.filter(status="failed").exists()


def test_it_carries_every_conversation_on(released, providers, worker):
    for integration in (HubSpot, EGestor, ViaCep):
        integration.objects.all().delete()
    crm, erp, people = Crm(providers), Erp(providers), released.people

    people["TRIAGE"].ask(triagem=says(2, segment="VAREJO", intent="servico"), qualificacao=says(1))
    people["QUALIFYING"].ask(qualificacao=says(2, servico="Banner", tamanho="1x1"), coleta=says(1))
    people["DATA_COLLECT"].ask(coleta=says(1, nome="Pessoa Exemplo"))
    people["CONFIRM"].ask("Sim", coleta=says(4))
    people["subject"].ask("Sim", qualificacao=says(98), triagem=says(1))
    people["CLOSED"].ask("Tenho outro pedido", triagem=says(1))
    waiting, taken = people["HANDOFF_PENDING"].session.pk, people["HUMAN"].session.pk
    released.api("POST", f"sessions/{waiting}/takeover/", user="ana")
    released.api("POST", f"sessions/{taken}/messages/", {"text": "Continuo aqui"}, user="ana")
    drafts = released.api("GET", "sac/drafts/?status=pending").json()["results"]
    for draft in drafts:
        released.api("POST", f"sac/drafts/{draft['id']}/send/")
    (claim,) = released.shown["sac/claims/"]
    released.api("POST", f"sac/claims/{claim['id']}/actions/", {"action": "refund"})
    worker.work()

    reached = {
        "TRIAGE": "QUALIFYING",
        "QUALIFYING": "DATA_COLLECT",
        "DATA_COLLECT": "DATA_COLLECT",
        "CONFIRM": "HANDOFF_PENDING",
        "subject": "TRIAGE",
        "CLOSED": "TRIAGE",
        "HANDOFF_PENDING": "HUMAN",
    }
    assert {role: people[role].session.state for role in reached} == reached
    assert (len(crm.deals), len(erp.customers)) == (1, 1)
    assert people["HUMAN"].received == ["Continuo aqui"]
    assert (len(drafts), len(released.meli.accepted)) == (2, 3)


def test_it_lists_a_conversations_service_as_its_one_item(released):
    session = released.people["CONFIRM"].session
    data = session.qualification_data
    assert items_of(session) == [
        {"servico": "Banner", "quantidade": None, "qualification_data": data}
    ]
    assert released.people["TRIAGE"].session.items == []
