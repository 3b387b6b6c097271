"""What buyers write while Mercado Livre cannot be read."""

from importlib import import_module

import pytest
from django.apps import apps

from sac.drafts import actions
from sac.models import Draft, Question
from tests.sac.post_sale import THREAD, reply
from tests.support.questions import proposes

QUESTION = r"/questions/\d+"
FORBIDDEN = (403, {"error": "forbidden"})


@pytest.fixture(autouse=True)
def _model(providers):
    providers.script(sac_question=proposes(), sac_post_sale=reply("Postamos ontem."))


@pytest.fixture
def failing(store):
    """Fails reads of a path until the function that it returns is called."""

    def fail(path, answer):
        down = [True]
        store.fail("GET", path, lambda r: answer if down else store.respond(r), times=10_000)
        return down.clear

    return fail


@pytest.mark.parametrize("cause", ["503", "dead grant"])
def test_it_handles_what_arrived_once_mercado_livre_answers(store, worker, failing, cause):
    recover = failing(".*", (503, {})) if cause == "503" else None
    store.configure(needs_reconnect=not recover)
    store.question()
    pack = store.message()
    store.unread.clear()  # someone glanced at it on the site, so no poll lists it
    for seconds in [300] * 14 + [90_000, 300]:
        worker.wait(seconds)
    assert not Draft.objects.exists()
    recover() if recover else store.configure(needs_reconnect=False)
    worker.wait(80)
    assert [write.path for write in store.accepted] == ["/meli/answers"]
    draft = Draft.objects.get()
    assert (draft.external_id, draft.text, draft.error) == (pack, "Postamos ontem.", "")


@pytest.mark.parametrize("discarded", [False, True])
def test_it_answers_a_question_that_was_refused_at_first(store, worker, failing, ana, discarded):
    recover = failing(QUESTION, FORBIDDEN)
    store.question()
    draft = Draft.objects.get(reason="not_prepared")
    if discarded:
        actions.discard(draft.pk, user=ana)
    worker.wait(121)
    recover()
    worker.wait(121)
    assert Draft.objects.get().status == ("discarded" if discarded else "obsolete")
    assert len(store.accepted) == 1


def test_it_fills_in_the_draft_of_a_question_that_needs_a_person(store, worker, failing):
    store.configure(auto_answer=False)
    recover = failing(QUESTION, FORBIDDEN)
    store.question()
    recover()
    worker.wait(121)
    draft = Draft.objects.get(status="pending", reason="auto_answer_off", error="")
    assert (draft.buyer_text, draft.text) == ("Funciona em 220 V?", "Sim, funciona em 220 V.")


def test_it_does_not_answer_over_a_person_who_began_to(store, worker, failing, ana):
    recover = failing(QUESTION, FORBIDDEN)
    store.question()
    actions.edit(Draft.objects.get().pk, user=ana, text="Da Ana.")
    recover()
    worker.wait(121)
    draft = Draft.objects.get(status="pending", text="Da Ana.")
    assert (draft.buyer_text, store.writes) == ("Funciona em 220 V?", [])


def test_it_reads_a_refused_thread_again_at_the_next_poll(store, worker, failing):
    recover = failing(THREAD, FORBIDDEN)
    store.message()
    recover()
    worker.wait(121)
    assert Draft.objects.get(error="").text == "Postamos ontem."


def test_it_shows_a_person_a_question_whose_listing_alone_is_down(store, worker, failing):
    recover = failing(r"/items/\w+", (503, {}))
    store.question()
    for _ in range(10):
        worker.wait(100)
    assert Draft.objects.get(reason="not_prepared").buyer_text == "Funciona em 220 V?"
    recover()
    worker.wait(80)
    assert (Draft.objects.get().status, len(store.accepted)) == ("obsolete", 1)


@pytest.mark.parametrize("status", [400, 410])
def test_it_answers_about_a_listing_with_no_sale_price(store, status):
    store.fail("GET", r"/items/\w+/sale_price", (status, {"error": "gone"}))
    store.question()
    assert (len(store.accepted), Draft.objects.count()) == (1, 0)


@pytest.mark.parametrize("status", ["pending", "discarded"])
def test_it_takes_up_the_blank_drafts_of_the_first_release(store, worker, status):
    about = {"account": store.account, "external_id": store.question(notify=False)}
    Question.objects.create(status="held", text="Funciona em 220 V?", **about)
    Draft.objects.create(
        kind=Draft.Kind.QUESTION, reason="meli_answer_failed", status=status, error="503", **about
    )
    migration = import_module("sac.migrations.0003_unconfirmed_sends_and_versions")
    migration.read_blank_drafts_again(apps, None)
    worker.tick()
    assert len(store.accepted) == 1
