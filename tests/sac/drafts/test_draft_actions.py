import json

import pytest

from core.errors import Conflict, Forbidden, Invalid
from core.models import AuditEntry
from sac.drafts import actions
from sac.models import Draft, KeptAnswer, Question
from tests.sac.post_sale import drafted, fresh
from tests.support.providers import HANG_UP
from tests.support.races import race

LINK = "Veja em www.loja.com.br"


@pytest.fixture
def question_draft(store, providers):
    providers.script(sac_question=json.dumps({"answer": "Sim.", "confident": False}))
    return Draft.objects.get(external_id=store.question())


def test_only_one_of_two_people_sends_and_the_other_is_told_who(store, ana, bia, work):
    draft = drafted(store)
    results = race(
        lambda: actions.send(draft.pk, user=ana, text="Da Ana."),
        lambda: actions.send(draft.pk, user=bia, text="Da Bia."),
    )
    work()
    (refusal,) = [result for result in results if isinstance(result, Conflict)]
    winner = fresh(draft).decided_by
    assert winner.name in refusal.detail
    assert [call.json["text"] for call in store.writes] == [f"Da {winner.name}."]
    assert AuditEntry.objects.get(action="SAC_DRAFT_SENT").actor == winner


@pytest.mark.parametrize("text", ["", "a" * 351, "10 €", LINK])
def test_it_refuses_a_text_that_may_not_be_sent(store, ana, work, text):
    draft = drafted(store)
    with pytest.raises(Invalid):
        actions.send(draft.pk, user=ana, text=text)
    work()
    assert (fresh(draft).status, store.writes) == ("pending", [])


def test_only_a_supervisor_overrides_and_only_compliance(store, ana, sofia):
    draft = drafted(store, LINK)
    with pytest.raises(Forbidden):
        actions.send(draft.pk, user=ana, override=True)
    with pytest.raises(Invalid):
        actions.send(draft.pk, user=sofia, override=True, text=f"{LINK} " * 30)
    assert actions.send(draft.pk, user=sofia, override=True).status == "sending"
    assert AuditEntry.objects.get(action="SAC_COMPLIANCE_OVERRIDDEN").actor == sofia


def test_saving_the_same_text_is_not_an_edit(store, ana):
    draft = drafted(store, "Olá!\nPostamos.")
    assert not actions.edit(draft.pk, user=ana, text="Olá!\r\nPostamos.").edited


def test_a_discarded_draft_takes_no_more_actions(store, ana, bia):
    draft = actions.discard(drafted(store).pk, user=ana)
    for action in (actions.send, actions.discard, actions.reopen):
        with pytest.raises(Conflict):
            action(draft.pk, user=bia)


def test_it_answers_a_question_and_keeps_the_answer(store, question_draft, ana, work):
    actions.send(question_draft.pk, user=ana, text="Funciona.", keep="listing")
    work()
    assert (fresh(question_draft).status, Question.objects.get().status) == ("sent", "answered")
    assert KeptAnswer.objects.get().answer == store.accepted[0].json["text"] == "Funciona."


def test_a_post_sale_reply_cannot_be_kept(store, ana):
    with pytest.raises(Invalid):
        actions.send(drafted(store).pk, user=ana, keep="store")


def test_an_answer_that_timed_out_is_found_on_the_listing(store, question_draft, ana, work):
    store.fail("POST", "/answers", HANG_UP, after_doing_it=True)
    actions.send(question_draft.pk, user=ana)
    work()
    assert (fresh(question_draft).status, len(store.writes)) == ("sent", 1)


def test_a_question_answered_elsewhere_lapses_on_sending(store, question_draft, ana, work):
    store.answer_elsewhere(question_draft.external_id, "Outra resposta.")
    actions.send(question_draft.pk, user=ana)
    work()
    assert (fresh(question_draft).status, store.accepted) == ("obsolete", [])
