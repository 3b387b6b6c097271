import pytest

from core.auth.tokens import issue_token
from tests.support.staff import conversation


@pytest.fixture
def post(client, company, ana):
    def call(path, user=ana, **body):
        headers = {"Authorization": f"Token {issue_token(user)}"}
        return client.post(f"/api/v1/sessions/{path}/", body, "application/json", headers=headers)

    return call


def test_it_carries_a_conversation_through_the_team(post, bia):
    pk = conversation().pk
    assert post("take-next").json()["id"] == str(pk)
    assert post("take-next").json()["code"] == "nobody_waiting"
    assert post(f"{pk}/transfer", to="nobody").status_code == 400
    assert post(f"{pk}/transfer", to="bia", note="É com você").json()["operator"] == "bia"
    assert post(f"{pk}/close", bia, outcome="won").status_code == 400
    assert post(f"{pk}/close", bia, outcome="sold").json()["outcome"] == "sold"
    assert post(f"{pk}/never-bot").status_code == 400
    assert post(f"{pk}/never-bot", never_bot=True).json()["never_bot"] is True
    opened = post(f"{pk}/write-first").json()
    assert (opened["operator"], opened["previous_session_id"]) == ("ana", str(pk))
    closed = post(f"{opened['id']}/take-and-close", outcome=None).json()
    assert (closed["state"], closed["outcome"]) == ("CLOSED", None)


def test_it_lists_what_a_bulk_close_did_and_skipped(post):
    quiet, wrote = str(conversation().pk), str(conversation(unread=2).pk)
    result = post("bulk-close", sessions=[{"id": wrote, "unread": 1}, {"id": quiet}]).json()
    assert result["closed"] == [quiet]
    assert [(row["id"], row["code"]) for row in result["skipped"]] == [(wrote, "customer_wrote")]
    for bad in ([], [quiet], [{"id": "x"}], None):
        assert post("bulk-close", sessions=bad).status_code == 400
