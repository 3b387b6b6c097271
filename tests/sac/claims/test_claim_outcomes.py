"""Offers that the buyer answers, and actions that Mercado Livre refuses or takes late."""

import pytest

from core.errors import Conflict, Invalid
from core.models import AuditEntry
from sac.claims.actions import Unreachable, act, settle
from sac.claims.catalog import ENDPOINTS
from sac.models import Claim, ClaimAction
from tests.support.meli import CLAIMS
from tests.support.providers import HANG_UP

WRITE = f"/meli{CLAIMS}/.+"
LIST = "/inbox/claims/"
MESSAGE, OFFER = "send_message_to_complainant", "allow_partial_refund"


@pytest.fixture
def claim(store, providers, client, sofia):
    providers.on("POST", WRITE, (201, b""))
    client.force_login(sofia)
    return Claim.objects.get(external_id=store.claim(actions=list(ENDPOINTS)))


@pytest.fixture
def part(store, claim):
    return lambda path="": store.resources[f"{CLAIMS}/{claim.external_id}{path}"]


def changed(store, claim):
    store.notify("post_purchase", f"{CLAIMS}/{claim.external_id}", actions=["claims"])


def offer(status):
    return {"player_role": "respondent", "expected_resolution": "partial_refund", "status": status}


def notices(hook, kind):
    return [call.body for call in hook.received if call.body["type"] == kind]


def statuses():
    return list(ClaimAction.objects.values_list("status", flat=True))


def test_it_marks_the_row_and_tells_the_team_of_each_refusal(
    hook, claim, sofia, client, work, providers
):
    assert "Ação não realizada" not in client.get(LIST).text
    providers.on("POST", WRITE, (400, {"message": "Action refund not available"}), times=2)
    for _ in range(2):
        act(claim.pk, user=sofia, action="refund")
        work()
    assert "Ação não realizada" in client.get(LIST).text
    first, second = notices(hook, "sac.claim_action_failed")
    assert first["id"] != second["id"]
    assert first["data"]["id"] == claim.pk
    assert first["text"].endswith(claim.get_absolute_url())

    act(claim.pk, user=sofia, action="refund")
    work()
    assert "Ação não realizada" not in client.get(LIST).text


def test_it_tells_the_team_of_an_unknown_outcome(hook, claim, sofia, work, providers):
    providers.on("POST", WRITE, HANG_UP)
    act(claim.pk, user=sofia, action="refund")
    work()
    (notice,) = notices(hook, "sac.claim_action_failed")
    assert "não confirmou" in notice["text"]


@pytest.mark.parametrize(
    ("first", "second"),
    [("refund", OFFER), (OFFER, "allow_return"), (MESSAGE, MESSAGE)],
)
def test_it_holds_back_what_could_double_an_unknown_action(
    claim, sofia, work, providers, first, second
):
    providers.on("POST", WRITE, HANG_UP)
    act(claim.pk, user=sofia, action=first, message="Olá", percentage=20)
    work()
    with pytest.raises(Conflict, match="outcome_unknown"):
        act(claim.pk, user=sofia, action=second, message="Olá!", percentage=50)


def test_it_keeps_looking_for_an_unknown_action_in_a_closed_claim(
    claim, part, sofia, worker, providers
):
    providers.on("POST", WRITE, lambda _: part().update(status="closed") or HANG_UP)
    act(claim.pk, user=sofia, action=MESSAGE, message="Olá")
    worker.work()
    part("/messages").append({"sender_role": "respondent", "message": "Olá"})
    worker.wait(60)
    assert statuses() == ["done"]


@pytest.fixture
def given_up(claim, sofia, work, providers):
    providers.on("POST", WRITE, HANG_UP, times=1)
    action = act(claim.pk, user=sofia, action=MESSAGE, message="Olá")
    work()
    settle(action.pk, user=sofia, happened=False)


@pytest.mark.usefixtures("given_up")
def test_it_drops_a_repeat_when_the_first_try_lands_late(
    claim, part, sofia, client, work, providers
):
    assert "ainda pode chegar" in client.get(f"{claim.get_absolute_url()}actions/{MESSAGE}/").text
    act(claim.pk, user=sofia, action=MESSAGE, message="Olá")
    part("/messages").append({"sender_role": "respondent", "message": "Olá"})
    work()
    assert (statuses(), len(providers.seen(WRITE))) == (["done", "failed"], 1)
    assert AuditEntry.objects.filter(action="SAC_CLAIM_ACTION_DONE").count() == 1
    assert "Ação não realizada" not in client.get(LIST).text


@pytest.mark.usefixtures("given_up")
def test_it_does_not_credit_a_lost_try_with_its_repeat(store, claim, part, sofia, work):
    act(claim.pk, user=sofia, action=MESSAGE, message="Olá")
    work()
    part("/messages").append({"sender_role": "respondent", "message": "Olá"})
    changed(store, claim)
    assert statuses() == ["failed", "done"]


def test_it_shows_a_declined_offer_and_lets_a_better_one_leave(
    hook, store, claim, part, sofia, client, work, providers
):
    act(claim.pk, user=sofia, action=OFFER, percentage=20)
    work()
    part("/expected-resolutions").append(offer("pending"))
    changed(store, claim)
    assert "Concluído" not in client.get(claim.get_absolute_url()).text
    with pytest.raises(Conflict, match="already_done"):
        act(claim.pk, user=sofia, action=OFFER, percentage=50)

    part("/expected-resolutions")[-1]["status"] = "rejected"
    changed(store, claim)
    for page in (LIST, claim.get_absolute_url()):
        assert "Recusada pelo comprador" in client.get(page).text
    act(claim.pk, user=sofia, action=OFFER, percentage=50)
    work()
    assert [call.json["percentage"] for call in providers.seen(WRITE)] == [20, 50]
    assert [action.answer for action in ClaimAction.objects.all()] == ["declined", ""]
    assert len(notices(hook, "sac.claim_offer_declined")) == 1


def test_it_learns_of_a_decline_that_no_notification_announced(claim, part, sofia, work):
    act(claim.pk, user=sofia, action=OFFER, percentage=20)
    work()
    part("/expected-resolutions").append(offer("rejected"))
    assert act(claim.pk, user=sofia, action=OFFER, percentage=50).status == "queued"


@pytest.mark.parametrize("reason", ["partial_refunded", "payment_refunded"])
def test_it_says_that_a_partial_refund_was_accepted(
    store, claim, part, sofia, client, work, reason
):
    act(claim.pk, user=sofia, action=OFFER, percentage=20)
    work()
    part("/expected-resolutions")[0]["status"] = "accepted"
    part("/expected-resolutions").append(offer("accepted"))
    part().update(status="closed", resolution={"reason": reason})
    changed(store, claim)
    page = client.get(claim.get_absolute_url()).text
    assert "O comprador aceitou um reembolso parcial" in page
    assert "Aceita pelo comprador" in page
    assert page.count("Proposta aceita") == 1


def test_it_offers_no_percentage_that_a_restriction_forbids(store, claim, part, sofia):
    least = [{"type": "minimum", "percentage": 30.0}, {"type": "new", "percentage": 90}]
    part("/partial-refund/available-offers")["restrictions"] = least
    with pytest.raises(Invalid, match="percentage_not_offered"):
        act(claim.pk, user=sofia, action=OFFER, percentage=20)
    changed(store, claim)
    assert [row["percentage"] for row in Claim.objects.get().context["offers"]] == [50]


def test_it_does_not_take_a_forbidden_reading_for_an_action_not_offered(claim, sofia, providers):
    providers.on("GET", WRITE, (403, {"code": "PA_UNAUTHORIZED_RESULT_FROM_POLICIES"}))
    with pytest.raises(Unreachable) as refusal:
        act(claim.pk, user=sofia, action="refund")
    assert "permissão" in refusal.value.detail


def test_it_keeps_the_messages_that_it_may_no_longer_read(store, claim, part, providers):
    part("/messages").append({"sender_role": "complainant", "message": "Quebrou"})
    changed(store, claim)
    providers.on("GET", ".+/messages", (403, {}))
    changed(store, claim)
    assert len(Claim.objects.get().context["messages"]) == 1
