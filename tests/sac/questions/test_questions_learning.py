import pytest
from django.urls import reverse

from core.errors import Invalid
from sac import learning
from sac.drafts import actions
from sac.models import Account, Draft, KeptAnswer, Question
from tests.support.meli import stamp
from tests.support.questions import model_calls, prompt, proposes


def keep(store, question, answer, item_id="", account=None):
    return KeptAnswer.objects.create(
        account=account or store.account, item_id=item_id, question=question, answer=answer
    )


@pytest.mark.parametrize(("scope", "answers"), [("listing", 2), ("store", 3)])
def test_it_repeats_a_kept_answer_without_a_model(store, settings, work, ana, scope, answers):
    settings.MODEL, item_id = "", store.item()
    store.question("É bivolt?", item_id)
    draft = Draft.objects.get(reason="llm_unavailable")
    actions.send(draft.pk, user=ana, text="Não, só 220 V.", keep=scope)
    work()
    store.question("e BIVOLT", item_id)
    store.question("É bivolt?")
    store.question("Não é bivolt?", item_id)
    assert [write.json["text"] for write in store.writes] == ["Não, só 220 V."] * answers
    assert not model_calls(store)


def test_it_puts_kept_answers_through_the_gates_and_tells_models_apart(store, settings):
    settings.MODEL = ""
    keep(store, "Serve no S23?", "Veja www.loja.com.br")
    keep(store, "?", "Sim.")
    for text in ("serve no s23", "Serve no S23+?", "👍"):
        store.question(text)
    reasons = [draft.reason for draft in Draft.objects.order_by("id")]
    assert reasons == ["compliance_block", "llm_unavailable", "llm_unavailable"]


def test_it_shows_the_model_the_most_relevant_kept_answers(store):
    item_id = store.item()
    keep(store, "Vem com filtro?", "Da listagem.", item_id)
    keep(store, "Vem com filtro?", "Geral.")
    keep(store, "Vem com filtro?", "Alheia.", "MLB1")
    keep(store, "Vem com filtro?", "Alheia.", account=Account.objects.create(seller_id="7"))
    for number in range(30):
        keep(store, f"Assunto {number}", "Irrelevante.")
    store.question("Ela vem com o filtro?", item_id)
    shown = prompt(store)
    assert shown.index("Da listagem.") < shown.index("Geral.") < shown.index("Irrelevante.")
    assert (shown.count("<loja>"), "Alheia." in shown) == (learning.MAX_RELEVANT, False)


def test_it_replaces_a_kept_answer_only_with_an_allowed_one(store, ana):
    store.question()
    draft = Draft.objects.get()
    for draft.text in ("Sim.", "Sim, funciona."):
        learning.keep_answer(draft, user=ana, scope="listing")
    draft.text = "Escreva para loja@example.com"
    with pytest.raises(Invalid):
        learning.keep_answer(draft, user=ana, scope="listing")
    assert KeptAnswer.objects.get().answer == "Sim, funciona."


def test_it_groups_what_buyers_keep_asking(store, django_assert_num_queries):
    item_id, labels = store.item(), ["tensão", "Tensao", "cor", "cor", "tensão"]
    store.providers.script(sac_question=[proposes(pattern=label) for label in labels])
    for text in ("É 110?", "É 220?", "Tem azul?"):
        store.question(text, item_id)
    store.question("Tem verde?", item_id, date_created=stamp(days=-91))
    store.question("É 127?")
    with django_assert_num_queries(1):
        found = learning.recurring_patterns()
    patterns = [learning.Pattern("tensão", 2, "É 220?")]
    assert found == [learning.ListingPatterns(item_id, "Chaleira elétrica", patterns)]
    assert learning.recurring_patterns(Account.objects.create(seller_id="7")) == []


def test_it_lets_a_supervisor_edit_and_remove_a_kept_answer(store, client, sofia):
    kept = keep(store, "Tem nota?", "Sim.")
    client.force_login(sofia)
    url = reverse("admin:sac_keptanswer_change", args=[kept.pk])
    form = {"account": store.account.pk, "item_id": "mlb-12", "question": "Tem nota?"}
    refused = client.post(url, form | {"answer": "Peça em loja@example.com"})
    assert "loja@example.com" in refused.context["adminform"].form.errors["answer"][0]
    client.post(url, form | {"answer": "Tem, sim."})
    assert KeptAnswer.objects.get(item_id="MLB12", kept_by=sofia).answer == "Tem, sim."
    client.post(reverse("admin:sac_keptanswer_delete", args=[kept.pk]), {"post": "yes"})
    assert not KeptAnswer.objects.exists()


def test_it_shows_questions_read_only(store, client, root):
    store.question()
    client.force_login(root)
    url = reverse("admin:sac_question_change", args=[Question.objects.get().pk])
    for page in (url, reverse("admin:sac_question_changelist")):
        assert "Funciona em 220 V?" in client.get(page).text
    assert client.post(url, {"text": "Outra"}).status_code == 403


def test_it_does_not_keep_an_answer_too_long_to_send(store, ana):
    store.question()
    draft = Draft.objects.get()
    draft.text = "a" * 2001
    with pytest.raises(Invalid):
        learning.keep_answer(draft, user=ana, scope="listing")
