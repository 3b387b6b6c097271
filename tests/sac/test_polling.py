import json

import pytest
from django.utils import timezone

from core import outbox
from core.models import Job
from core.outbox.registry import HANDLERS
from sac import polling
from sac.models import Claim, Draft
from tests.support.meli import CLAIMS, SELLER, stamp
from tests.support.races import race


@pytest.fixture(autouse=True)
def _model(providers):
    providers.script(
        sac_question=json.dumps({"answer": "Funciona.", "confident": False}),
        sac_post_sale=json.dumps({"answer": "Já postamos."}),
        sac_claim=json.dumps({"recommendedAction": "refund", "rationale": "Veio com defeito."}),
    )


def queued_questions():
    jobs = Job.objects.filter(kind="sac.question").order_by("run_at")
    return [job.payload["question_id"] for job in jobs]


def test_it_finds_what_no_notification_announced(store, tick):
    question, pack = store.question(notify=False), store.message(notify=False)
    claim = store.claim(notify=False)
    tick()
    assert set(Draft.objects.values_list("external_id", flat=True)) == {question, pack}
    assert Claim.objects.get().external_id == claim
    assert store.reads("/messages/unread")[0].query == {"role": "seller", "tag": "post_sale"}
    assert store.reads(f"{CLAIMS}/search")[0].query["players.user_id"] == str(SELLER)


def test_it_notices_what_was_settled_elsewhere(store, worker):
    question, pack, claim = store.question(), store.message(), store.claim()
    store.answer_elsewhere(question)
    store.message("Postado.", pack, SELLER, notify=False)
    store.resources[f"{CLAIMS}/{claim}"]["status"] = "closed"
    worker.tick()
    assert [draft.status for draft in Draft.objects.all()] == ["obsolete", "obsolete"]
    assert Claim.objects.get().status == "resolved"


def test_it_skips_a_question_that_it_holds(store, tick):
    question = store.question()
    tick()
    assert queued_questions() == [question]


def test_it_polls_every_two_minutes_however_many_beats_run(store, worker):
    race(*[lambda: polling.poll_due_accounts(timezone.now())] * 3)
    assert Job.objects.count() == 3
    worker.wait(100)
    assert len(store.reads("/messages/unread")) == 1
    worker.wait(21)
    assert len(store.reads("/messages/unread")) == 2


@pytest.mark.parametrize("state", [{"active": False}, {"needs_reconnect": True}])
def test_it_leaves_a_store_that_is_off(store, tick, state):
    store.configure(**state)
    tick()
    assert not Job.objects.exists()


def test_it_lets_one_poll_fail_alone_and_without_piling_up(store, worker):
    store.fail("GET", "/questions/search", (500, {}), times=99)
    worker.tick()
    worker.wait(121)
    assert Job.objects.filter(kind="sac.poll_questions").count() == 1
    assert len(store.reads("/messages/unread")) == 2


def test_it_pages_through_a_backlog_and_spreads_it_newest_first(store, monkeypatch):
    monkeypatch.setattr(polling, "PAGE", 2)
    old = [store.question(notify=False, date_created=stamp(days=-n)) for n in (5, 4, 3, 2)]
    new = store.question(notify=False)
    for _ in range(2):
        polling.poll_questions(store.account.pk)
    assert queued_questions() == [new, *reversed(old)]
    assert Job.objects.filter(kind="sac.question", run_at__gt=timezone.now()).count() == 3


def test_it_announces_a_backlog_once_and_never_answers_it(store, worker, monkeypatch):
    heard = []
    monkeypatch.setitem(HANDLERS, "test.listen", None)
    outbox.handler("test.listen", on=["sac.backlog_found"])(lambda **ids: heard.append(ids))
    for days in (2, 3):
        store.question(notify=False, date_created=stamp(days=-days))
        worker.wait(121)
    assert heard == [{"account_id": store.account.pk}]
    assert [draft.reason for draft in Draft.objects.all()] == ["backlog", "backlog"]
    assert not store.writes
