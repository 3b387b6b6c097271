import json

import pytest
from django.test import Client

from conversations.models import Session
from handoff.models import Look, Mention
from tests.support.inbox import conversation
from tests.support.teams import department


@pytest.fixture
def bias(company, bia):
    client = Client()
    client.force_login(bia)
    return client


def note(client, session, text, **extra):
    return client.post(f"/inbox/{session.pk}/notes/", {"text": text} | extra)


@pytest.mark.parametrize(
    ("text", "called"),
    [
        ("@ana, veja", ["ana"]),
        ("Fale com (@ANA) ou @Sofia. @ana", ["ana", "sofia"]),
        ("vendas@ana.com, loja@ana, @anabela, @bia, @", []),
    ],
)
def test_it_finds_whom_a_note_names(bias, ana, sofia, text, called):
    note(bias, conversation(), text)
    assert sorted(Mention.objects.values_list("user__username", flat=True)) == called


def test_a_mention_is_told_once_and_waits_until_it_is_seen(desk, bias, bia, smtp, work):
    session = conversation(state="HUMAN", operator=bia)
    for _ in range(2):
        note(bias, session, "@ana pode dar desconto?", idempotency_key="k")
    work()
    [mail] = smtp.received
    assert (mail["To"], "Bia mencionou você" in mail["Subject"]) == ("ana@example.com", True)
    assert "pode dar desconto?" in mail.get_content()

    page = desk.get("/inbox/?view=mentions")
    assert (page.context["listing"].rows, page.context["counts"]["mentions"]) == ([session], 1)
    assert 'class="rail__count">1<' in page.text
    desk.get(f"/inbox/{session.pk}/live/")
    assert "Menciona você" in desk.get("/inbox/?view=mentions").text
    desk.get(f"/inbox/{session.pk}/live/?visible=1")
    page = desk.get("/inbox/?view=mentions")
    assert (page.context["listing"].rows, page.context["counts"]["mentions"]) == ([session], 0)


def test_whoever_may_not_see_it_hears_nothing_and_the_author_is_told(desk, bias, bia, smtp, work):
    session = conversation(department=department("financeiro", bia))
    answer = note(bias, session, "@ana veja")
    work()
    assert json.loads(answer["HX-Trigger"])["mentions:left-out"].endswith(": Ana.")
    assert (smtp.received, Mention.objects.count(), session.notes.count()) == ([], 0, 1)


def test_a_mention_leaves_with_the_sight_of_its_conversation(desk, bias, bia, smtp, work):
    note(bias, conversation(), "@ana veja")
    Session.objects.update(department=department("financeiro", bia))
    work()
    page = desk.get("/inbox/").text
    assert (smtp.received, "tab-mentions" in page, "rail__count" in page) == ([], False, False)


def test_a_look_lasts_while_it_is_renewed(desk, bias, worker):
    url, elsewhere = (f"/inbox/{conversation().pk}/looking/" for _ in range(2))
    assert "vendo" not in bias.post(url).text
    assert "Bia também está vendo" in desk.post(url).text
    assert "vendo" not in desk.post(elsewhere).text
    worker.wait(20)
    bias.post(url)
    worker.wait(20)
    assert "Bia" in desk.post(url).text
    worker.wait(20)
    assert "Bia" not in desk.post(url).text
    desk.post(url, {"away": "1"})
    assert not Look.objects.exists()


def test_most_looks_write_nothing(desk):
    url = f"/inbox/{conversation().pk}/looking/"
    desk.post(url)
    first = Look.objects.get().at
    desk.post(url)
    assert Look.objects.get().at == first


def test_the_transfer_list_counts_each_colleagues_open_conversations(desk, ana, bia, sofia):
    mine = conversation(state="HUMAN", operator=ana)
    for name, state in (("Rui", "HUMAN"), ("Eva", "HUMAN"), ("Léo", "CLOSED")):
        conversation(name, state=state, operator=bia)

    page = desk.get(mine.get_absolute_url()).text

    assert f"{bia} · 2 conversas abertas" in page
    assert f"{sofia} · sem conversas abertas" in page
