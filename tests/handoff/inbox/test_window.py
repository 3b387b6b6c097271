"""The 24-hour window, in the API and in the composer's routes."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from conversations.models import Attachment, Session
from conversations.templating import SUGGESTED_FOLLOW_UP
from core.auth.tokens import issue_token
from handoff.actions import replying
from tests.support.providers import SEND
from tests.support.templates import RENDERED, VALUES, WITH_IMAGE, stored

ASKED = {"name": "retorno", "language": "pt_BR", "values": VALUES}


def last_wrote(**ago):
    Session.objects.update(customer_wrote_at=timezone.now() - timedelta(**ago))


@pytest.fixture
def session(customer, ana):
    customer.reach("HUMAN", ana)
    last_wrote(hours=25)
    return customer.session


@pytest.fixture
def api(session, ana):
    def call(route, body=None, user=ana, **headers):
        client = Client(headers={"Authorization": f"Token {issue_token(user)}", **headers})
        url = f"/api/v1/sessions/{session.pk}/{route}/"
        return client.post(url, body, "application/json") if body else client.get(url)

    return call


def test_it_sends_a_template_once_after_the_window_has_closed(api, customer, work):
    stored()
    first, again = (api("template", ASKED, **{"Idempotency-Key": "k"}) for _ in range(2))
    work()
    assert (first.status_code, first.json()["id"]) == (201, again.json()["id"])
    assert (first.json()["kind"], first.json()["text"]) == ("template", RENDERED)
    (send,) = customer.sends[1:]
    assert send.json["template"]["language"] == {"code": "pt_BR"}
    assert api("messages", {"text": "Oi"}).json()["code"] == "window_closed"


def test_it_offers_and_sends_only_approved_templates_for_the_owner(api, bia):
    stored(), stored("foto", WITH_IMAGE), stored("novo", status="PENDING")
    usable, unusable = api("templates").json()["results"]
    assert (usable["variables"], usable["unavailable"]) == (list(VALUES), None)
    assert "arquivo" in unusable["unavailable"]
    assert api("template", ASKED | {"name": "novo"}).json()["code"] == "unknown_template"
    assert api("template", ASKED | {"values": {"body.1": 1}}).status_code == 400
    assert api("template", ASKED, user=bia).json()["code"] == "not_owner"


def test_it_sends_a_refused_template_again(api, customer, providers, ana, work):
    stored()
    providers.on("POST", SEND, (400, {"error": {"code": 132015}}), times=1)
    refused = api("template", ASKED).json()["id"]
    work()
    replying.resend(refused, user=ana)
    work()
    first, second = customer.sends[1:]
    assert (second.status, second.json["template"]) == (200, first.json["template"])


def test_it_gives_the_facts_of_an_attachment(api, session):
    facts = {"name": "a.pdf", "mime_type": "application/pdf", "size": 9, "status": "stored"}
    Attachment.objects.create(message=session.messages.first(), **facts)
    assert [row["attachment"] for row in api("messages").json()["results"]] == [facts, None]


def test_it_counts_down_only_when_the_end_is_near(session, client, ana):
    client.force_login(ana)
    for hours, shown in [(1, False), (22.5, True), (25, False)]:
        last_wrote(hours=hours)
        for url in (session.get_absolute_url(), f"/inbox/{session.pk}/countdown/"):
            text = client.get(url).text
            assert ('warning" role="timer"' in text, "<strong>1 h<" in text) == (shown, shown)


def test_it_suggests_a_template_while_none_is_approved(session, client, ana):
    client.force_login(ana)
    stored("novo", status="PENDING")
    assert SUGGESTED_FOLLOW_UP in client.get(f"/inbox/{session.pk}/templates/").text
    stored()
    assert SUGGESTED_FOLLOW_UP not in client.get(f"/inbox/{session.pk}/templates/").text
