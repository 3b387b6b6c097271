import json

from tests.support.api import error_of


def test_a_held_question_is_announced_edited_and_sent_once(api, store, providers, hook, work):
    providers.script(sac_question=json.dumps({"answer": "Talvez.", "confident": False}))
    question = store.question()
    (draft,) = api("GET", f"sac/drafts/?external_id={question}&status=pending").json()["results"]
    assert (draft["reason"], draft["error"]) == ("low_confidence", None)
    (call,) = hook.received
    assert (call.body["type"], call.body["data"]["id"]) == ("sac.draft_created", draft["id"])

    path = f"sac/drafts/{draft['id']}/"
    assert api("PATCH", path, {"text": "Veja em www.example.com"}).status_code == 200
    assert error_of(api("POST", f"{path}send/", {}))[0] == 400
    api("PATCH", path, {"text": "Funciona, sim."})
    assert [api("POST", f"{path}send/", {}).status_code for _ in range(2)] == [202, 409]
    work()
    assert api("GET", path).json()["status"] == "sent"
    assert error_of(api("POST", f"{path}discard/", {}))[0] == 409


def test_a_claim_is_announced_and_only_a_supervisor_acts(api, store, sofia, hook, work):
    external_id = store.claim()
    (claim,) = api("GET", f"sac/claims/?external_id={external_id}").json()["results"]
    assert (claim["kind"], claim["tier"], claim["applied"]) == ("CLAIM_REVIEW", "TIER_3", False)
    assert claim["recommended_action"] is None
    assert [call.body["type"] for call in hook.received] == ["sac.claim_opened"]

    path = f"sac/claims/{claim['id']}/actions/"
    assert error_of(api("POST", path, {"action": "refund"}))[0] == 403
    assert error_of(api("POST", path, {"action": "teleport"}, user=sofia))[0] == 400
    assert api("POST", path, {"action": "refund"}, user=sofia).status_code == 202
    work()
    (claim,) = api("GET", "sac/claims/").json()["results"]
    assert [action["status"] for action in claim["actions"]] == ["done"]
