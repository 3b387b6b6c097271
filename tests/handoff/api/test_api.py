import json
from uuid import uuid4

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from conversations.models import Message, OutOfPortfolioDemand, Session
from core.models import User
from tests.support.api import error_of
from tests.support.staff import conversation, message


@pytest.mark.parametrize(
    "header", ["", "Token", "Token wrong", "Token a b", "Token é", "Basic eDp5"]
)
@pytest.mark.parametrize("path", ["sessions/", "schema/"])
def test_it_asks_strangers_for_a_token(client, db, header, path):
    response = client.get(f"/api/v1/{path}", headers={"Authorization": header})
    assert error_of(response)[0] == 401
    assert response["WWW-Authenticate"] == "Token"


def test_it_refuses_the_token_of_a_deactivated_member(api, ana):
    assert api("GET", "sessions/").status_code == 200
    User.objects.filter(pk=ana.pk).update(is_active=False)
    assert api("GET", "sessions/").status_code == 401


def test_it_gives_null_for_what_is_missing(api):
    session = conversation("TRIAGE")
    message(session, "", kind="image")
    row = api("GET", f"sessions/{session.pk}/").json()
    assert api("GET", "sessions/").json() == {"results": [row], "next": None}
    for name in ("segment", "service", "handoff_reason", "summary", "operator", "closed_at"):
        assert row[name] is None
    assert (row["current_agent"], row["cadastral_data"]) == ("triagem", {})
    assert api("GET", f"sessions/{session.pk}/messages/").json()["results"][0]["text"] == ""


def test_it_filters_conversations(api):
    waiting, talking = conversation(), conversation("TRIAGE")

    def found(query):
        return [row["id"] for row in api("GET", f"sessions/?{query}").json()["results"]]

    assert found("contact=&state=&instance=") == [str(talking.pk), str(waiting.pk)]
    assert found("state=TRIAGE&instance=principal") == [str(talking.pk)]
    assert found(f"contact=%2B{waiting.phone_number}") == [str(waiting.pk)]
    assert found("instance=other") == found("contact=nobody") == []


def test_it_pages_without_skipping_or_repeating(api):
    ids = [str(conversation().pk) for _ in range(103)]
    first = api("GET", "sessions/").json()
    conversation()
    second = api("GET", first["next"]).json()
    assert [row["id"] for row in first["results"] + second["results"]] == ids[::-1]
    assert second["next"] is None


@pytest.mark.parametrize("path", ["sessions/", "sessions/{}/messages/", "sessions/{}/transitions/"])
def test_it_makes_no_query_for_each_row(api, ana, path):
    session = conversation("HUMAN", operator=ana)

    def queries_with_one_more_row():
        conversation("HUMAN", operator=ana)
        message(session, author="operator", status="sent", operator=ana)
        session.transitions.create(source="HANDOFF_PENDING", target="HUMAN", user=ana)
        with CaptureQueriesContext(connection) as queries:
            assert api("GET", path.format(session.pk)).status_code == 200
        return len(queries)

    assert queries_with_one_more_row() == queries_with_one_more_row()


def test_it_takes_over_replies_once_and_closes(api, ana, bia, providers, work):
    session = conversation()
    url, seen = f"sessions/{session.pk}", message(session)
    assert api("POST", f"{url}/takeover/").json()["operator"] == ana.username
    assert error_of(api("POST", f"{url}/messages/", {"text": "Oi"}, user=bia))[0] == 409
    key = {"Idempotency-Key": "k"}
    first, again = (api("POST", f"{url}/messages/", {"text": "Oi"}, **key) for _ in range(2))
    assert (first.status_code, first.json()["id"]) == (201, again.json()["id"])
    work()
    latest = message(session, handled_by="person")
    behind = api("POST", f"{url}/close/", {"last_seen_message_id": seen.pk})
    assert error_of(behind) == (409, "customer_wrote")
    assert api("POST", f"{url}/close/", {"last_seen_message_id": latest.pk}).json()["closed_at"]
    log = api("GET", f"{url}/transitions/").json()["results"]
    assert [(t["target"], t["actor"]) for t in log] == [("HUMAN", "ana"), ("CLOSED", "ana")]


def test_it_keeps_force_close_for_admins_and_the_audit_for_supervisors(api, sofia, root):
    session = conversation("TRIAGE")
    url, body = f"sessions/{session.pk}/force-close/", {"reason": "Teste"}
    assert error_of(api("POST", url, body, user=sofia)) == (403, "forbidden")
    assert api("POST", url, {"reason": " "}, user=root).status_code == 400
    assert api("POST", url, body, user=root).json()["state"] == "CLOSED"
    assert error_of(api("GET", "audit/")) == (403, "forbidden")
    entry = next(e for e in api("GET", "audit/", user=sofia).json()["results"] if e["actor"])
    assert (entry["actor"], entry["external_id"]) == (root.username, str(session.pk))
    assert api("GET", f"audit/?action={entry['action']}", user=sofia).json()["results"] == [entry]


def test_it_resends_or_dismisses_a_failed_send(api, ana):
    session = conversation("HUMAN", operator=ana)
    problem = {"author": "operator", "operator": ana, "status": "failed", "needs_attention": True}
    one, other = message(session, "Um", **problem), message(session, "Outro", **problem)
    resent = api("POST", f"messages/{one.pk}/resend/").json()
    assert (resent["text"], resent["status"]) == ("Um", "queued")
    assert api("POST", f"messages/{other.pk}/dismiss-problem/").json()["needs_attention"] is False


def test_it_lists_out_of_portfolio_demand_newest_first(api):
    for service in ("Primeiro", "Segundo"):
        OutOfPortfolioDemand.objects.create(session=conversation("OUT_OF_SCOPE"), service=service)
    rows = api("GET", "out-of-portfolio/").json()["results"]
    assert [row["service"] for row in rows] == ["Segundo", "Primeiro"]


def test_it_never_writes_the_state(api):
    url = f"sessions/{conversation().pk}/"
    for method in ("PATCH", "PUT", "POST", "DELETE"):
        assert error_of(api(method, url, {"state": "CLOSED"})) == (405, "method_not_allowed")
    assert api("POST", f"{url}takeover/", {"state": "CLOSED"}).json()["state"] == "HUMAN"


def test_it_answers_unknown_addresses_in_json(api):
    gone = f"sessions/{uuid4()}"
    for path in ("", "nothing", "sessions/7/", f"{gone}/", f"{gone}/messages/"):
        assert error_of(api("GET", path)) == (404, "not_found")
    for path in (f"{gone}/takeover/", f"messages/{10**30}/resend/", "nothing/"):
        assert error_of(api("POST", path)) == (404, "not_found")


def test_it_explains_a_bad_filter(api):
    for query in ("state=asleep", "contact=%00", "instance=a%00", "cursor=x", "cursor=cD14"):
        assert error_of(api("GET", f"sessions/?{query}"))[0] == 400


def test_it_refuses_a_bad_reply_and_stores_nothing(api, ana):
    url = f"sessions/{conversation('HUMAN', operator=ana).pk}/messages/"
    bodies = ["{", "null", "[]", '"Oi"', "[" * 100_000, {}]
    bodies += [{"text": text} for text in (" ", None, 5, ["Oi"], "a\x00", "a\ud800")]
    for body in bodies:
        assert error_of(api("POST", url, body))[0] == 400
    assert error_of(api("POST", url, {"text": "Oi"}, **{"Idempotency-Key": "k" * 201}))[0] == 400
    assert error_of(api("POST", url, "text=Oi", content_type="text/plain"))[0] == 415
    assert not Message.objects.exists()
    assert Session.objects.get().state == "HUMAN"


def test_it_describes_itself_without_warnings(api, tmp_path):
    call_command("spectacular", validate=True, fail_on_warn=True, file=tmp_path / "schema.yaml")
    schema = json.loads(api("GET", "schema/?format=json").content)
    assert set(schema["paths"]["/api/v1/sessions/{id}/messages/"]) == {"get", "post"}
    assert "tokenAuth" in schema["components"]["securitySchemes"]
