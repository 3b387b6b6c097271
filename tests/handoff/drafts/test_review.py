from django.utils import timezone

from core.models import AuditEntry
from sac.models import KeptAnswer
from tests.support.drafts import LISTING, question, seller


def kept(**fields):
    return KeptAnswer.objects.create(account=seller(), question="Tem nota?", answer="Sim", **fields)


def test_it_lists_and_searches_only_what_was_answered_automatically(desk):
    question("É bivolt?", answer="<b>Não</b>", applied=True, answered_at=timezone.now())
    question("Tem filtro?", answer="Tem", applied=True, answered_at=timezone.now())
    question("Respondida à mão", answer="Sim")
    page = desk.get("/inbox/drafts/automatic/?page=x").text
    assert "&lt;b&gt;Não" in page
    assert "Respondida à mão" not in page
    found = desk.get("/inbox/drafts/automatic/?q=filtro%00").text
    assert "É bivolt?" not in found
    assert "Tem filtro?" in desk.get("/inbox/drafts/automatic/?q=filtro").text


def test_it_lets_an_operator_edit_and_remove_a_kept_answer(desk):
    question()
    url = f"/inbox/drafts/kept/{kept(item_id=LISTING['id']).pk}/"
    assert LISTING["title"] in desk.get("/inbox/drafts/kept/").text
    desk.post(url, {"question": "Tem nota fiscal?", "answer": "Sim, sempre."})
    assert KeptAnswer.objects.get().answer == "Sim, sempre."
    desk.post(f"{url}remove/")
    assert not KeptAnswer.objects.exists()
    assert AuditEntry.objects.filter(actor=desk.user, action__startswith="SAC_KEPT").count() == 2


def test_it_refuses_a_kept_answer_that_breaks_the_rules_and_keeps_the_text(desk):
    posted = {"question": "Tem nota?", "answer": "Peça em loja@example.com"}
    page = desk.post(f"/inbox/drafts/kept/{kept().pk}/", posted).text
    assert "Peça em loja@example.com</textarea>" in page
    assert KeptAnswer.objects.get().answer == "Sim"


def test_it_shows_what_buyers_keep_asking(desk):
    for text, pattern in [("É 220?", "voltagem"), ("É 110?", "voltagem"), ("É azul?", "cor")]:
        question(text, pattern=pattern)
    page = desk.get("/inbox/drafts/patterns/").text
    assert "Voltagem" in page
    assert "Asked 2 times" in page
    assert "É azul?" not in page
