"""A send that Mercado Livre neither confirmed nor refused, whoever made it."""

import pytest

from core import outbox
from core.models import AuditEntry
from core.outbox.registry import HANDLERS
from sac.drafts import actions
from sac.models import Draft, KeptAnswer, Question
from tests.sac.post_sale import THREAD, drafted, fresh, notify_again
from tests.support.meli import AGENT, SELLER
from tests.support.providers import HANG_UP
from tests.support.questions import proposes

TEXT = "Sim, funciona."
MINUTES = 200


class Send:
    """One of the three things that write to a buyer, with its first request going wrong."""

    def __init__(self, kind, store, user):
        self.kind, self.store, self.user = kind, store, user

    def meets(self, answer):
        store = self.store
        store.fail("POST", f"/answers|/meli{THREAD}", answer)
        if self.kind == "message":
            self.external_id = drafted(store, TEXT).external_id
        else:
            store.providers.script(sac_question=proposes(TEXT, confident=self.kind == "automatic"))
            self.external_id = store.question()
        if self.kind != "automatic":
            actions.send(Draft.objects.get().pk, user=self.user)
            store.worker.work()

    def lands(self, notify=False):
        if self.kind == "message":
            self.store.message(TEXT, self.external_id, SELLER, notify=notify)
        else:
            self.store.answer_elsewhere(self.external_id, TEXT)
            if notify:
                self.store.notify("questions", f"/questions/{self.external_id}")

    def assert_recorded_once(self):
        assert len(self.store.writes) == 1
        assert set(Draft.objects.values_list("status", "text")) <= {("sent", TEXT)}
        action = "SAC_DRAFT_SENT" if self.kind == "message" else "SAC_ANSWERED"
        author = None if self.kind == "automatic" else self.user
        assert AuditEntry.objects.get(action=action).actor == author
        assert not AuditEntry.objects.filter(action="SAC_DRAFT_FAILED").exists()
        if self.kind != "message":
            question = Question.objects.get(status="answered", answer=TEXT)
            assert question.applied == (self.kind == "automatic")


@pytest.fixture(params=["message", "answer", "automatic"])
def send(request, store, ana):
    return Send(request.param, store, ana)


@pytest.fixture
def announced(monkeypatch):
    heard = []
    monkeypatch.setitem(HANDLERS, "test.listen", None)
    outbox.handler("test.listen", on=["sac.send_failed"])(lambda **ids: heard.append(ids))
    return heard


@pytest.fixture
def unknown(send, worker, announced):
    send.meets(HANG_UP)
    worker.wait(MINUTES)
    return Draft.objects.get(status="unknown")


def test_it_keeps_looking_and_finds_a_late_landing(send, worker, announced):
    send.meets(HANG_UP)
    for _ in range(4):
        worker.wait(20)
        assert not Draft.objects.exclude(status="sending").exists()
    send.lands()
    worker.wait(30)
    send.assert_recorded_once()
    assert not announced


def test_it_announces_a_send_that_stays_unknown(unknown, announced):
    assert [ids["draft_id"] for ids in announced] == [unknown.pk]


def test_it_stays_unknown_when_the_looks_are_refused(send, store, worker):
    send.meets(HANG_UP)
    store.fail("GET", ".*", (403, {"error": "forbidden"}), times=99)
    worker.wait(5)
    assert not Draft.objects.exclude(status="sending").exists()
    worker.wait(MINUTES)
    assert Draft.objects.get().status == "unknown"


@pytest.mark.parametrize("notify", [True, False])
def test_it_records_a_landing_after_it_stopped_waiting(send, unknown, worker, notify):
    send.lands(notify)
    worker.wait(0 if notify else 121)
    send.assert_recorded_once()


def test_it_records_as_sent_what_a_person_saw_there(send, unknown, bia):
    assert actions.confirm(unknown.pk, user=bia).status == "sent"
    send.assert_recorded_once()
    assert AuditEntry.objects.get(action="SAC_DRAFT_CONFIRMED").actor == bia


@pytest.mark.parametrize("then", [None, actions.discard])
def test_it_records_a_landing_after_a_person_reopened_it(send, unknown, bia, then):
    actions.reopen(unknown.pk, user=bia)
    actions.edit(unknown.pk, user=bia, text="Outra redação.")
    if then:
        then(unknown.pk, user=bia)
    send.lands(notify=True)
    assert (fresh(unknown).status, fresh(unknown).text) == ("sent", TEXT)


def test_it_does_not_resend_what_landed_meanwhile(send, unknown, store, bia, work):
    actions.reopen(unknown.pk, user=bia)
    send.lands()
    actions.send(unknown.pk, user=bia, text="Outra redação.")
    work()
    assert (fresh(unknown).status, fresh(unknown).text, store.accepted) == ("sent", TEXT, [])


def test_it_resends_when_a_person_chooses_to(unknown, store, bia, work):
    actions.reopen(unknown.pk, user=bia)
    actions.send(unknown.pk, user=bia)
    work()
    assert (fresh(unknown).status, len(store.accepted)) == ("sent", 1)


def test_it_announces_every_refusal(send, store, ana, work, announced):
    send.meets((400, {"error": "bad_request"}))
    store.fail("POST", f"/answers|/meli{THREAD}", (400, {"error": "bad_request"}))
    draft = actions.send(Draft.objects.get().pk, user=ana)
    work()
    assert [ids["draft_id"] for ids in announced] == [draft.pk, draft.pk]


def test_it_lapses_an_unknown_answer_to_a_question_answered_otherwise(store, ana, worker):
    (send := Send("answer", store, ana)).meets(HANG_UP)
    worker.wait(MINUTES)
    store.answer_elsewhere(send.external_id, "Pelo aplicativo.")
    store.notify("questions", f"/questions/{send.external_id}")
    assert Draft.objects.get().status == "obsolete"


def test_it_keeps_an_answer_for_reuse_only_once_it_is_published(store, ana, work):
    store.providers.script(sac_question=proposes(confident=False))
    draft = Draft.objects.get(external_id=store.question())
    store.fail("POST", "/answers", (400, {"error": "bad_request"}))
    actions.send(draft.pk, user=ana, keep="store")
    work()
    assert not KeptAnswer.objects.exists()
    actions.send(draft.pk, user=ana, text="Funciona.", keep="store")
    work()
    assert KeptAnswer.objects.get(kept_by=ana).answer == "Funciona."
    banned = {"text": "", "status": "BANNED"}
    store.resources[f"/questions/{draft.external_id}"]["answer"] = banned
    store.notify("questions", f"/questions/{draft.external_id}")
    assert not KeptAnswer.objects.exists()


def test_it_doubts_an_accepted_reply_that_an_agents_thread_never_shows(store, ana, worker):
    draft = drafted(store, sender=AGENT)
    store.fail("POST", THREAD, (201, {"id": "a1", "status": "available"}))
    actions.send(draft.pk, user=ana)
    worker.work()
    worker.wait(61)
    assert fresh(draft).status == "unknown"
    store.add_message(draft.external_id, draft.text, SELLER)
    notify_again(store, draft.external_id)
    assert fresh(draft).status == "sent"
