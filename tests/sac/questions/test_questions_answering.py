import pytest
from django.utils import timezone

from core.models import AuditEntry
from sac.drafts import actions
from sac.models import Draft, Question
from sac.questions import handling
from sac.questions.answering import BANNED
from tests.support.providers import HANG_UP
from tests.support.questions import proposes

ALREADY_ANSWERED = (400, {"error": "not_unanswered_question"})
MODERATED = {"status": "ANSWERED", "answer": {"text": "", "status": "BANNED"}}


@pytest.fixture
def queued(store):
    """A question whose automatic answer is waiting for a worker."""
    store.providers.script(sac_question=proposes())
    question_id = store.question(notify=False)
    handling.handle(store.account.pk, question_id)
    return question_id


def audited():
    return [entry.data["applied"] for entry in AuditEntry.objects.filter(action="SAC_ANSWERED")]


@pytest.mark.parametrize("silence", [HANG_UP, (502, {})], ids=["hang-up", "502"])
@pytest.mark.parametrize("arrived", [True, False])
def test_it_reads_instead_of_repeating_an_unconfirmed_answer(
    store, worker, queued, silence, arrived
):
    store.fail("POST", "/answers", silence, after_doing_it=arrived)
    worker.work()
    worker.wait(200)
    reasons = [draft.reason for draft in Draft.objects.all()]
    assert (audited(), reasons) == (([True], []) if arrived else ([], ["meli_answer_failed"]))
    assert len(store.writes) == 1


def test_it_does_not_send_after_a_crash_but_recognises_a_late_arrival(store, worker, queued):
    Question.objects.update(send_began_at=timezone.now())
    worker.wait(200)
    assert (Draft.objects.get().status, store.writes) == ("unknown", [])
    store.answer_elsewhere(queued, Draft.objects.get().text)
    store.notify("questions", f"/questions/{queued}")
    assert (Draft.objects.get().status, audited()) == ("sent", [True])


def test_it_shows_a_person_an_answer_that_can_never_be_confirmed(store, worker, queued):
    store.fail("GET|POST", "/.*", (500, {}), times=1000)
    worker.work()
    worker.wait(1000)
    assert (Draft.objects.get().reason, len(store.writes)) == ("meli_answer_failed", 1)


def test_it_tries_again_when_rate_limited(store, worker, queued):
    store.fail("POST", "/answers", (429, {}))
    worker.work()
    worker.wait(10)
    assert (len(store.accepted), audited()) == (1, [True])


def test_it_rechecks_the_switch_before_sending(store, work, queued):
    store.configure(auto_answer=False)
    work()
    assert (Draft.objects.get().reason, store.writes) == ("auto_answer_off", [])


@pytest.mark.parametrize(
    ("refusal", "cause"),
    [
        ((400, {"error": "not_active_item"}), "pausado"),
        (ALREADY_ANSWERED, "bloqueado"),
        ((403, {"error": "forbidden"}), "403"),
        ((400, {"error": "text_is_null"}), "vazio"),
    ],
)
def test_it_turns_a_refusal_into_a_draft_that_a_person_sends(
    store, work, queued, ana, refusal, cause
):
    store.fail("POST", "/answers", refusal)
    work()
    draft = Draft.objects.get(reason="meli_answer_failed")
    assert cause in draft.error
    assert draft.context["listing"]["title"] == "Chaleira elétrica"
    actions.send(draft.pk, user=ana)
    work()
    store.notify("questions", f"/questions/{queued}")
    assert (Draft.objects.get().status, audited()) == ("sent", [False])
    assert Question.objects.get(status="answered", applied=False).answer == draft.text


@pytest.mark.parametrize("deleted", [True, False])
def test_it_gives_way_when_the_question_ended_meanwhile(store, work, queued, deleted):
    store.answer_elsewhere(queued, "Respondida pelo aplicativo.")
    if deleted:
        del store.resources[f"/questions/{queued}"]
    work()
    assert (Question.objects.get().status, Draft.objects.count(), audited()) == ("closed", 0, [])


@pytest.mark.parametrize("at_once", [True, False])
def test_it_does_not_count_a_banned_answer_as_given(store, work, queued, at_once):
    if at_once:
        store.fail("POST", "/answers", (200, MODERATED))
    work()
    store.resources[f"/questions/{queued}"].update(MODERATED)
    store.notify("questions", f"/questions/{queued}")
    assert Draft.objects.get(status="pending", reason="meli_answer_failed").error == BANNED
    assert (Question.objects.get().applied, audited()) == (False, [] if at_once else [True])


@pytest.mark.parametrize(("at_once", "status"), [(True, "pending"), (False, "sent")])
def test_it_says_on_the_draft_that_a_persons_answer_was_banned(
    store, work, queued, ana, at_once, status
):
    store.configure(auto_answer=False)
    work()
    if at_once:
        store.fail("POST", "/answers", (200, MODERATED))
    actions.send(Draft.objects.get().pk, user=ana)
    work()
    last_polled = Draft.objects.get().updated_at
    store.resources[f"/questions/{queued}"].update(MODERATED)
    store.notify("questions", f"/questions/{queued}")
    assert at_once or Draft.objects.get().updated_at > last_polled  # so that open pages show it
    assert (Draft.objects.get(status=status).error, Question.objects.get().status) == (
        BANNED,
        "closed",
    )
