import threading

import pytest

from agents.models import Trace
from core.errors import TemporaryFailure
from core.models import AuditEntry, Job
from sac.drafts import actions
from sac.models import Draft, Question
from sac.questions import handling, proposing
from tests.support.meli import BUYER, stamp
from tests.support.questions import model_calls, prompt, proposes
from tests.support.races import race


@pytest.fixture(autouse=True)
def _confident_model(providers):
    providers.script(sac_question=proposes())


def notify(store, question_id):
    store.notify("questions", f"/questions/{question_id}")


def test_it_answers_once_however_often_it_is_notified(store):
    question_id = store.question()
    notify(store, question_id)
    assert [write.json for write in store.writes] == [
        {"question_id": int(question_id), "text": "Sim, funciona em 220 V."}
    ]
    entry = AuditEntry.objects.get(action="SAC_ANSWERED")
    trace = Trace.objects.get(task="sac_question")
    assert (entry.external_id, entry.data) == (question_id, {"applied": True})
    assert (trace.subject, trace.verdict) == (f"question:{question_id}", "accepted")
    assert Question.objects.get(applied=True, pattern="voltagem").turn == trace.turn
    assert store.reads(f"/questions/{question_id}")[0].query == {"api_version": "4"}
    assert (len(model_calls(store)), Draft.objects.count()) == (1, 0)


def test_it_lets_only_one_of_two_workers_ask_the_model(store, work):
    question_id, turned_away = store.question(notify=False), threading.Event()
    store.providers.script(sac_question=lambda _: turned_away.wait(10) and proposes())

    def run():
        try:
            handling.handle(store.account.pk, question_id)
        except TemporaryFailure:
            turned_away.set()

    race(run, run)
    work()
    assert (len(model_calls(store)), len(store.writes)) == (1, 1)


def test_it_shows_the_model_the_listing_as_it_is_sold(store):
    blue = {"price": 149.9, "attribute_combinations": [{"name": "Cor", "value_name": "Azul"}]}
    item_id = store.item(variations=[blue])
    store.resources[f"/items/{item_id}/sale_price"] = {"amount": 129.9, "regular_amount": 149.9}
    store.providers.script(sac_question=proposes("Hoje sai por R$ 129,90."))
    store.question(item_id=item_id)
    for fact in ("Preço: R$ 129,90", "Voltagem: 220 V", "Cor: Azul", "Jarra de", "dois dias úteis"):
        assert fact in prompt(store)
    assert len(store.accepted) == 1


@pytest.mark.parametrize("asker", [{}, {"from": {}, "buyer_id": BUYER}])
def test_it_shows_the_model_only_this_buyers_earlier_questions(store, asker):
    item_id, before = store.item(), {"notify": False, "date_created": stamp(minutes=-5)}
    store.answer_elsewhere(store.question("Tem a verde?", item_id, **before), "Só a branca.")
    store.question("É de outra pessoa?", item_id, **before, **{"from": {"id": 7}})
    store.question("E essa é bivolt?", item_id, **asker)
    assert "Tem a verde?</comprador> <loja>Só a branca." in prompt(store)
    assert "outra pessoa?" not in prompt(store)
    assert prompt(store).count("bivolt") == 1


def test_it_answers_without_a_description_or_earlier_questions(store):
    item_id = store.item()
    del store.resources[f"/items/{item_id}/description"]
    store.fail("GET", "/questions/search", (500, {}))
    store.question(item_id=item_id)
    assert len(store.accepted) == 1


CLOSED = ["ANSWERED", "CLOSED_UNANSWERED", "UNDER_REVIEW", "BANNED", "DELETED", "DISABLED"]


@pytest.mark.parametrize(
    "change",
    [*({"status": s} for s in CLOSED), {"deleted_from_listing": True}, {"seller_id": 7}],
    ids=str,
)
def test_it_leaves_a_question_that_is_not_ours_to_answer(store, change):
    store.configure(auto_answer=False)
    held = store.question()
    store.resources[f"/questions/{held}"].update(change)
    notify(store, held)
    store.question(**change)
    assert (Draft.objects.get().status, len(model_calls(store))) == ("obsolete", 1)


def test_it_lapses_the_draft_of_a_deleted_question(store):
    store.configure(auto_answer=False)
    del store.resources[f"/questions/{(held := store.question())}"]
    notify(store, held)
    assert Draft.objects.get().status == "obsolete"


def test_it_takes_up_a_question_that_comes_back_from_review(store):
    store.configure(auto_answer=False)
    held = store.question()
    for status in ("UNDER_REVIEW", "UNANSWERED"):
        store.resources[f"/questions/{held}"]["status"] = status
        notify(store, held)
    assert sorted(Draft.objects.values_list("status", flat=True)) == ["obsolete", "pending"]


def test_it_makes_no_draft_for_a_question_answered_while_the_model_wrote(store):
    question_id = store.question(notify=False)

    def slow(_):
        store.answer_elsewhere(question_id)
        handling.handle(store.account.pk, question_id)
        return proposes(confident=False)

    store.providers.script(sac_question=slow)
    notify(store, question_id)
    assert (Question.objects.get().status, Draft.objects.count()) == ("closed", 0)


@pytest.mark.parametrize(
    ("output", "fields", "reason"),
    [
        ("Sim!", {}, "llm_parse_failed"),
        (proposes("Veja www.loja.com.br"), {}, "compliance_block"),
        (proposes(), {"suspected_spam": True}, "low_confidence"),
        (proposes(), {"hold": True}, "low_confidence"),
        (400, {}, "llm_unavailable"),
    ],
)
def test_it_holds_one_explained_draft(store, output, fields, reason):
    store.providers.script(sac_question=output)
    notify(store, store.question(**fields))
    draft, trace = Draft.objects.get(), Trace.objects.get()
    assert (draft.reason, trace.verdict, draft.turn) == (reason, reason, trace.turn)
    assert draft.context["listing"]["title"] == draft.title == "Chaleira elétrica"
    assert trace.detail
    assert not store.writes


def test_it_does_not_bring_back_a_discarded_draft(store, ana):
    store.configure(auto_answer=False)
    question_id = store.question()
    actions.discard(Draft.objects.get().pk, user=ana)
    store.configure(auto_answer=True)
    for status in ("UNANSWERED", "UNDER_REVIEW", "UNANSWERED"):
        store.resources[f"/questions/{question_id}"]["status"] = status
        notify(store, question_id)
    assert (Draft.objects.get().status, len(model_calls(store))) == ("discarded", 1)
    assert not store.writes


def test_it_quietly_holds_what_was_asked_before_the_connection(store):
    store.question(date_created=stamp(hours=-2))
    draft = Draft.objects.get()
    assert (draft.reason, draft.text, store.writes) == ("backlog", "Sim, funciona em 220 V.", [])
    assert not Job.objects.filter(payload__draft_id=draft.pk).exists()


def test_it_forgives_a_small_clock_difference(store):
    store.configure(connected_at=stamp(seconds=3))
    store.question()
    assert len(store.accepted) == 1


def test_it_waits_out_an_outage(store, worker):
    store.fail("GET", r"/items/\w+", (503, {}), times=4)
    store.question()
    for _ in range(4):
        worker.wait(25)
    assert (len(store.accepted), Draft.objects.count()) == (1, 0)


def test_it_gives_a_person_a_question_that_keeps_crashing(store, worker, monkeypatch):
    monkeypatch.setattr(proposing, "decide", lambda *_, **__: 1 / 0)
    store.question()
    for _ in range(3):
        worker.wait(15)
    draft = Draft.objects.get(status="pending", reason="not_prepared")
    assert (draft.buyer_text, len(model_calls(store))) == ("Funciona em 220 V?", 3)
    assert draft.error
