import pytest

from core.errors import Conflict, Forbidden, Invalid, Refusal
from core.models import AuditEntry
from sac.claims.actions import Unreachable, act, settle
from sac.claims.catalog import ENDPOINTS
from sac.models import Claim, ClaimAction
from tests.support.meli import CLAIMS
from tests.support.providers import HANG_UP
from tests.support.races import race

WRITE = f"/meli{CLAIMS}/.+"
MESSAGE = "send_message_to_complainant"


@pytest.fixture
def claim(store, providers):
    providers.on("POST", WRITE, (201, b""))
    return Claim.objects.get(external_id=store.claim(actions=[*ENDPOINTS, "return_review"]))


@pytest.fixture
def remote(store, claim):
    return store.resources[f"{CLAIMS}/{claim.external_id}"]


def status():
    return ClaimAction.objects.latest("pk").status


@pytest.mark.parametrize(
    ("action", "path", "body"),
    [
        (MESSAGE, "actions/send-message", {"receiver_role": "complainant", "message": "Olá"}),
        (
            "send_message_to_mediator",
            "actions/send-message",
            {"receiver_role": "mediator", "message": "Olá"},
        ),
        ("refund", "expected-resolutions/refund", None),
        ("allow_return", "expected-resolutions/allow-return", None),
        ("allow_return_label", "expected-resolutions/allow-return", None),
        ("allow_partial_refund", "expected-resolutions/partial-refund", {"percentage": 20}),
        ("open_dispute", "actions/open-dispute", None),
    ],
)
def test_it_sends_and_audits_a_decision(claim, sofia, work, providers, action, path, body):
    act(claim.pk, user=sofia, action=action, message="Olá", percentage=20)
    work()
    (call,) = providers.seen(WRITE)
    assert call.path == f"/meli{CLAIMS}/{claim.external_id}/{path}"
    assert (call.json if call.raw else None) == body
    assert (status(), Claim.objects.get().applied) == ("done", True)
    assert AuditEntry.objects.get(action="SAC_CLAIM_ACTION").actor == sofia


def test_it_takes_the_two_names_of_a_return_for_one_action(claim, sofia, work):
    act(claim.pk, user=sofia, action="allow_return")
    work()
    with pytest.raises(Conflict):
        act(claim.pk, user=sofia, action="allow_return_label")


def test_it_checks_a_message_to_the_buyer_unless_overridden(claim, sofia, work, providers):
    message = "Ligue para (11) 98888-7777"
    with pytest.raises(Invalid) as refusal:
        act(claim.pk, user=sofia, action=MESSAGE, message=message)
    assert (refusal.value.code, ClaimAction.objects.count()) == ("compliance_block", 0)
    act(claim.pk, user=sofia, action=MESSAGE, message=message, override=True)
    work()
    assert [call.json["message"] for call in providers.seen(WRITE)] == [message]
    assert AuditEntry.objects.get(action="SAC_COMPLIANCE_OVERRIDDEN").actor == sofia


def test_it_lets_the_mediator_have_a_link(claim, sofia):
    act(claim.pk, user=sofia, action="send_message_to_mediator", message="https://example.com/nf")
    assert status() == "queued"
    assert not AuditEntry.objects.filter(action="SAC_COMPLIANCE_OVERRIDDEN").exists()


def test_it_refuses_an_operator_before_anything_else(db, ana):
    with pytest.raises(Forbidden):
        act(0, user=ana, action="nonsense")


@pytest.mark.parametrize(
    "decision",
    [
        {"action": "return_review"},
        {"action": MESSAGE, "message": " \x00"},
        {"action": MESSAGE, "message": "a" * 4000},
        {"action": "allow_partial_refund"},
        {"action": "allow_partial_refund", "percentage": 30},
        {"action": "allow_partial_refund", "percentage": 100},
    ],
)
def test_it_refuses_a_decision_that_cannot_be_sent(store, claim, sofia, decision):
    offers = store.resources[f"{CLAIMS}/{claim.external_id}/partial-refund/available-offers"]
    offers["available_offers"].append({"percentage": 100, "amount": 149.9})
    with pytest.raises(Invalid):
        act(claim.pk, user=sofia, **decision)
    assert not ClaimAction.objects.exists()


def test_it_goes_by_what_is_offered_now(claim, remote, sofia, work):
    remote["players"][1]["available_actions"] = []
    with pytest.raises(Invalid):
        act(claim.pk, user=sofia, action="refund")
    work()
    assert Claim.objects.get().available_actions == []


def test_it_does_not_write_to_the_buyer_in_a_dispute(claim, remote, sofia):
    remote["stage"] = "dispute"
    with pytest.raises(Invalid):
        act(claim.pk, user=sofia, action=MESSAGE, message="Olá")


def test_it_does_nothing_when_it_cannot_check(claim, sofia, providers):
    providers.on("GET", WRITE, (500, {}))
    with pytest.raises(Unreachable):
        act(claim.pk, user=sofia, action="refund")
    assert not ClaimAction.objects.exists()


def test_it_lets_one_of_two_supervisors_through(claim, sofia, root, work, providers):
    results = race(
        lambda: act(claim.pk, user=sofia, action="refund"),
        lambda: act(claim.pk, user=root, action="allow_return"),
    )
    work()
    assert [r.status for r in results if isinstance(r, Refusal)] == [409]
    assert len(providers.seen(WRITE)) == 1


def test_it_refuses_to_repeat_what_was_just_done(claim, sofia, work):
    act(claim.pk, user=sofia, action="refund")
    work()
    with pytest.raises(Conflict):
        act(claim.pk, user=sofia, action="refund")


def test_it_shows_mercado_livres_refusal(claim, sofia, work, providers):
    providers.on("POST", WRITE, (400, {"message": "Action refund not available for player"}))
    act(claim.pk, user=sofia, action="refund")
    work()
    assert (status(), Claim.objects.get().applied) == ("failed", False)
    assert "não oferece esta ação" in ClaimAction.objects.get().error


@pytest.mark.parametrize("answer", [HANG_UP, (502, {})])
def test_it_leaves_an_unknown_outcome_to_a_person(claim, sofia, worker, providers, answer):
    providers.on("POST", WRITE, answer, times=1)
    action = act(claim.pk, user=sofia, action="refund")
    worker.work()
    worker.wait(3600)
    assert (status(), len(providers.seen(WRITE))) == ("unknown", 1)
    with pytest.raises(Conflict):
        act(claim.pk, user=sofia, action="refund")

    settle(action.pk, user=sofia, happened=False)
    act(claim.pk, user=sofia, action="refund")
    worker.work()
    assert status() == "done"


def test_it_settles_a_lost_answer_by_reading_the_claim(claim, remote, sofia, work, providers):
    def refund_and_hang_up(request):
        remote.update(status="closed", resolution={"reason": "payment_refunded"})
        return HANG_UP

    providers.on("POST", WRITE, refund_and_hang_up)
    act(claim.pk, user=sofia, action="refund")
    work()
    assert (status(), Claim.objects.get().status) == ("done", "resolved")


@pytest.mark.parametrize(("arrives", "outcome"), [(True, "done"), (False, "unknown")])
def test_it_tells_a_message_from_an_earlier_one_with_the_same_text(
    store, claim, sofia, work, providers, arrives, outcome
):
    messages = store.resources[f"{CLAIMS}/{claim.external_id}/messages"]
    messages.append({"sender_role": "respondent", "message": "Olá"})
    providers.on("POST", WRITE, lambda _: messages.extend(messages[:arrives]) or HANG_UP)
    act(claim.pk, user=sofia, action=MESSAGE, message="Olá")
    work()
    assert status() == outcome


def test_it_does_not_resend_after_a_crash(claim, sofia, work, providers):
    act(claim.pk, user=sofia, action="refund")
    ClaimAction.objects.update(status="sending")
    work()
    assert (status(), providers.seen(WRITE)) == ("unknown", [])


def test_it_retries_what_provably_did_not_happen(claim, sofia, worker, providers):
    providers.on("POST", WRITE, (429, {}), times=1)
    act(claim.pk, user=sofia, action="refund")
    worker.work()
    worker.wait(5)
    assert [call.status for call in providers.seen(WRITE)] == [429, 201]


def test_it_drops_a_decision_that_waited_too_long(claim, sofia, worker, providers):
    act(claim.pk, user=sofia, action="refund")
    worker.wait(3 * 3600)
    assert (status(), providers.seen(WRITE)) == ("failed", [])


def test_it_drops_an_offer_whose_amount_changed_in_the_queue(store, claim, sofia, work, providers):
    act(claim.pk, user=sofia, action="allow_partial_refund", percentage=20)
    offers = store.resources[f"{CLAIMS}/{claim.external_id}/partial-refund/available-offers"]
    offers["available_offers"][0]["amount"] = 99
    work()
    assert (status(), providers.seen(WRITE)) == ("failed", [])
