import json
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier
from zipfile import ZipFile

import pytest
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.utils import timezone

from conversations.customers import opt_out
from conversations.models import Announcement, Contact, Message, Session, Template
from core.auth.tokens import issue_token
from core.models import Job
from tests.support import evolution, templates
from tests.support.announcing import PHONE, drain
from tests.support.api import error_of
from tests.support.company import set_policy
from tests.support.providers import SEND

TEMPLATE = {"name": "retorno", "language": "pt_BR", "values": templates.VALUES | {"header.1": 4821}}


def test_it_sends_once_to_a_new_phone_and_opens_no_session(erp, api, providers, worker):
    first = erp(phone="(11) 95555-0001", key="pedido-1")
    worker.work()
    again = erp(phone="+55 11 95555 0001", key="pedido-1")
    drain(worker, 2)

    assert (first.status_code, first.json()["status"]) == (201, "queued")
    assert (again.status_code, again.json()["id"]) == (201, first.json()["id"])
    assert evolution.received(providers) == ["Seu pedido saiu."]
    assert (Contact.objects.get().phone, Session.objects.count()) == (PHONE, 0)
    shown = api("GET", f"messages/{first.json()['id']}/").json()
    assert (shown["status"], shown["phone"], shown["session_id"]) == ("sent", PHONE, None)


@pytest.mark.parametrize("other", [{"text": "Outro texto"}, {"phone": "11955550002"}])
def test_it_refuses_a_key_that_comes_with_another_body(erp, other):
    erp(key="pedido-1")

    assert error_of(erp(key="pedido-1", **other)) == (409, "idempotency_key_reused")
    assert (Message.objects.count(), Contact.objects.count()) == (1, 1)


@pytest.mark.parametrize(("last_digits", "statuses"), [("11", [201, 201]), ("12", [201, 409])])
def test_twin_requests_store_one_message(erp, sofia, last_digits, statuses):
    headers = {"Authorization": f"Token {issue_token(sofia)}", "Idempotency-Key": "pedido-1"}
    together = Barrier(2)

    def post(digit):
        body = {"instance": "loja", "phone": f"1195555000{digit}", "text": "Saiu."}
        together.wait()
        try:
            return Client().post("/api/v1/messages/", body, "application/json", headers=headers)
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        answers = list(pool.map(post, last_digits))

    assert sorted(answer.status_code for answer in answers) == statuses
    assert (Message.objects.count(), Contact.objects.count()) == (1, 1)


@pytest.mark.parametrize(
    ("body", "refusal"),
    [
        ({"phone": "5,51199E+12"}, (400, "invalid_phone")),
        ({"instance": "outra"}, (400, "unknown_instance")),
        ({"instance": "principal"}, (409, "window_closed")),
        ({"text": "a" * 4097}, (400, "text_too_long")),
        ({"text": None}, (400, "invalid")),
        ({"template": TEMPLATE}, (400, "unknown_template")),
    ],
)
def test_a_refusal_leaves_nothing_behind(erp, body, refusal):
    assert error_of(erp(key="pedido-1", **body)) == refusal
    assert not Contact.objects.exists()
    assert erp(key="pedido-1").status_code == 201


def test_a_template_needs_no_window_and_marketing_needs_consent(erp, providers, worker):
    templates.stored()
    sent = erp(instance="principal", template=TEMPLATE)
    worker.work()

    assert sent.json()["text"] == templates.RENDERED
    assert [call.json["template"]["name"] for call in providers.seen(SEND)] == ["retorno"]

    opt_out.mark(Contact.objects.get(), opt_out.MARKETING, timezone.now(), source="api")
    assert erp(instance="principal", template=TEMPLATE).status_code == 201
    Template.objects.update(category="MARKETING")
    assert error_of(erp(instance="principal", template=TEMPLATE)) == (409, "opted_out")


def test_an_opt_out_stops_what_waits_in_line(erp, providers, worker):
    erp("Um")
    erp("Dois")
    opt_out.mark(Contact.objects.get(), opt_out.ALL, timezone.now(), source="api")
    drain(worker, 2)

    assert error_of(erp("Três")) == (409, "opted_out")
    assert not providers.seen(evolution.SEND)
    assert {message.status for message in Message.objects.all()} == {"cancelled"}


def test_it_is_exported_and_erased(erp, providers, worker, tmp_path):
    erp()
    call_command("export_person", "--contact", PHONE, tmp_path / "a.zip")
    call_command("erase_person", "--contact", PHONE, "--yes")
    drain(worker, 2)

    with ZipFile(tmp_path / "a.zip") as archive:
        assert json.loads(archive.read("messages.json"))[0]["text"] == "Seu pedido saiu."
        assert json.loads(archive.read("announcements.json"))[0]["phone"] == PHONE
    assert not Announcement.objects.exists()
    assert not Job.objects.filter(kind="whatsapp.announce").exists()
    assert not providers.seen(evolution.SEND)


def test_it_expires_though_there_is_no_conversation(erp, worker):
    set_policy(keep_conversations_days=30)
    erp()
    worker.wait(29 * 86400)
    assert Message.objects.exists()
    worker.wait(2 * 86400)

    assert not Message.objects.exists()
    assert not Contact.objects.exists()
