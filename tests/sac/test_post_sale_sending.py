import pytest
from django.utils import timezone

from sac.drafts import actions
from sac.models import Draft
from tests.sac.post_sale import THREAD, drafted, fresh, notify_again
from tests.support.meli import AGENT, BUYER, SELLER
from tests.support.providers import HANG_UP

REJECTED = {"status": "rejected", "reason": "PERSONAL_DATA"}


@pytest.fixture
def draft(store):
    return drafted(store)


@pytest.fixture
def send(ana, work):
    def send(draft, **options):
        actions.send(draft.pk, user=ana, **options)
        work()
        return fresh(draft)

    return send


@pytest.mark.parametrize("sender", [BUYER, AGENT])
def test_it_sends_converted_text_to_whoever_wrote(store, send, sender):
    assert send(drafted(store, sender=sender), text="Olá!\r\n“Amanhã”…").status == "sent"
    (call,) = store.writes
    people = {"from": {"user_id": str(SELLER)}, "to": {"user_id": str(sender)}}
    assert (call.json, call.query) == (people | {"text": 'Olá!\n"Amanhã"...'}, {"tag": "post_sale"})


def test_it_follows_a_thread_that_migrated_after_the_draft(store, draft, send):
    store.thread(draft.external_id)["conversation_status"]["path"] += "/conversations/resale-seller"
    send(draft)
    assert store.accepted[0].json["to"] == {"user_id": str(AGENT)}


def test_our_own_reply_makes_no_draft(store, draft, send):
    notify_again(store, send(draft).external_id)
    assert Draft.objects.get().status == "sent"


def test_a_message_that_crossed_our_reply_gets_its_own_draft(store, draft, send):
    store.message("E a nota?", draft.external_id, notify=False)
    notify_again(store, send(draft).external_id)
    assert Draft.objects.get(status="pending").buyer_text == "E a nota?"


def test_it_sends_nothing_if_the_buyer_was_answered_elsewhere(store, draft, send):
    store.message("Pelo site.", draft.external_id, SELLER, notify=False)
    assert (send(draft).status, store.writes) == ("obsolete", [])


def test_it_sends_nothing_to_a_blocked_thread(store, draft, send):
    store.block(draft.external_id)
    draft = send(draft)
    assert (draft.status, store.writes) == ("pending", [])
    assert "30 dias" in draft.error


def test_a_403_is_explained_and_is_not_a_bad_token(store, draft, send):
    body = {"code": "forbidden", "message": "blocked_conversation_send_message_forbidden"}
    store.fail("POST", THREAD, (403, body))
    assert "bloqueada" in send(draft).error
    assert (send(draft).status, store.renewals) == ("sent", 1)


def test_it_retries_after_a_429(store, draft, send, worker):
    store.fail("POST", THREAD, (429, {}))
    assert send(draft).status == "sending"
    worker.wait(5)
    assert (fresh(draft).status, len(store.accepted)) == ("sent", 1)


def test_a_timeout_that_landed_is_not_repeated(store, draft, send):
    store.fail("POST", THREAD, HANG_UP, after_doing_it=True)
    assert (send(draft).status, len(store.writes)) == ("sent", 1)


def test_a_crash_that_cannot_be_settled_is_unknown(store, draft, ana, worker):
    actions.send(draft.pk, user=ana)
    Draft.objects.update(send_began_at=timezone.now())
    store.fail("GET", THREAD, (500, {}), times=99)
    worker.wait(200)
    assert (fresh(draft).status, store.writes) == ("unknown", [])
    assert actions.reopen(draft.pk, user=ana).status == "pending"


@pytest.mark.parametrize("edited", [False, True])
def test_a_failed_send_merges_with_a_newer_draft(store, draft, send, ana, worker, edited):
    store.fail("POST", THREAD, (429, {}))
    send(draft, text="Primeira.")
    newer = drafted(store, "Sugestão.", pack_id=draft.external_id)
    if edited:
        actions.edit(newer.pk, user=ana, text="Segunda.")
    store.block(draft.external_id)
    worker.wait(5)
    merged = Draft.objects.get(status="pending")
    assert merged.text == ("Segunda." if edited else "Primeira.")
    assert merged.error
    assert fresh(draft).status == "obsolete"
    assert "Primeira." in merged.text + merged.error


def test_a_2xx_that_moderation_rejected_is_a_failure(store, draft, send):
    store.fail("POST", THREAD, (201, {"id": "a1", "message_moderation": REJECTED}))
    draft = send(draft)
    assert draft.status == "pending"
    assert "dados pessoais" in draft.error


@pytest.mark.parametrize(
    ("later", "seconds", "status"),
    [
        ({"status": "available"}, 61, "sent"),
        ({"message_moderation": REJECTED}, 61, "pending"),
        ({}, 90_000, "unknown"),
    ],
)
def test_it_follows_a_message_under_review(store, draft, send, worker, later, seconds, status):
    def under_review(request):
        return 202, store.add_message(draft.external_id, draft.text, SELLER, status="IN_MODERATION")

    store.fail("POST", THREAD, under_review)
    assert "analisando" in send(draft).error
    store.thread(draft.external_id)["messages"][-1].update(later)
    worker.wait(seconds)
    draft = Draft.objects.get()
    assert (draft.status, bool(draft.error), len(store.writes)) == (status, status != "sent", 1)
