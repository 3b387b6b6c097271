from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection
from django.test import Client

from conversations.addresses import matching_key
from conversations.models import Contact, Session
from handoff.customers import editing, merging
from tests.support import evolution, templates
from tests.support.inbox import conversation


@pytest.fixture(autouse=True)
def _numbers(company, providers):
    evolution.create_number(providers)


def desk(user):
    client = Client()
    client.force_login(user)
    client.cookies["django_language"] = "en"
    return client


def start(client, **fields):
    return client.post("/inbox/new/", {"instance": "loja", "q": "(11) 95555-0001"} | fields)


def test_it_opens_a_conversation_of_ones_own_with_a_new_phone(ana, api, providers, work):
    answer = start(desk(ana), name="Dona Nova")
    session = Session.objects.get()
    api("POST", f"sessions/{session.pk}/messages/", {"text": "Bom dia!"})
    work()

    assert answer.url == session.get_absolute_url()
    assert (session.state, session.operator, session.contact.name) == ("HUMAN", ana, "Dona Nova")
    assert evolution.received(providers) == ["Bom dia!"]


def test_it_writes_to_the_phone_that_it_showed_after_a_merge(ana, sofia, api, providers, work):
    old = conversation(state="CLOSED", instance="loja").contact
    old.ids.create(key=matching_key(old.phone))
    new, _is_new = editing.add("11 95555-0001", {}, user=ana)
    merging.merge(new.pk, old.pk, user=sofia, version=merging.preview_of(new, old).version)

    assert "Write to" in desk(ana).get("/inbox/new/", {"q": old.phone}).text
    start(desk(ana), q="Marina", contact=new.pk)
    api("POST", f"sessions/{Session.objects.get(state='HUMAN').pk}/messages/", {"text": "Oi!"})
    work()

    (call,) = providers.seen(evolution.SEND)
    assert call.json["number"] == "5511955550001@s.whatsapp.net"


def test_two_operators_at_once_get_one_conversation(ana, bia):
    together = Barrier(2)

    def press(client):
        together.wait()
        try:
            return start(client).url
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        pages = set(pool.map(press, [desk(ana), desk(bia)]))

    assert pages == {Session.objects.get().get_absolute_url()}


def test_it_opens_none_in_which_nothing_could_be_sent(ana):
    refused = start(desk(ana), instance="principal")
    assert (refused.status_code, "has none approved" in refused.text) == (409, True)
    assert not Contact.objects.exists()

    templates.stored()
    assert start(desk(ana), instance="principal").status_code == 302


def test_an_opt_out_is_plain_and_stops_it(ana):
    contact = conversation(state="CLOSED").contact
    Contact.objects.update(opted_out="all")

    assert "Wants no messages" in desk(ana).get("/inbox/new/?q=marina").text
    refused = start(desk(ana), contact=contact.pk)
    assert (refused.status_code, "asked not to receive" in refused.text) == (409, True)
    assert Session.objects.count() == 1


@pytest.mark.parametrize(
    "fields", [{"q": "9999"}, {"contact": "x"}, {"contact": "9" * 30}, {"instance": "\0"}]
)
def test_it_refuses_bad_input(ana, fields):
    assert start(desk(ana), **fields).status_code == 400
    assert not Session.objects.exists()
