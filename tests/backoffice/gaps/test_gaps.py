"""Unanswered questions are grouped, shown beside a person's answer, and closed by an article."""

from uuid import uuid4

import pytest
from django.db.models import Q
from django.test import Client
from django.urls import reverse
from playwright.sync_api import expect

from agents.models import Article, Trace
from core.models import Department
from handoff import access
from handoff.actions.team import transfers
from sac.drafts import actions
from sac.models import Draft
from tests.support.inbox import conversation, say
from tests.support.providers import says
from tests.support.questions import prompt, proposes
from tests.support.races import race
from tests.support.signing_in import sign_in

LIST = "/reports/gaps/"
ARTICLE = {"title": "Pagamento em cheque", "content": "Aceitamos cheque de empresas."}


def unanswered(question, answer="", by=None, **fields):
    session = conversation(**fields)
    say(session, "Um momento.", "operator", "sent", operator=by)  # before the question
    say(session, question)
    trace = Trace.objects.create(turn=uuid4(), subject=str(session.pk), gap=question)
    if answer:
        say(session, answer, "operator", "sent", operator=by)
    return trace


def at(route, trace):
    return f"{reverse(f'reports:{route}')}?gap={trace.pk}"


@pytest.fixture
def listed(company, client, sofia):
    client.force_login(sofia)

    def rows():
        return [
            (row["gap"].question, len(row["gap"].asked), row["answer"] and row["answer"].text)
            for row in client.get(LIST).context["rows"]
        ]

    return rows


def test_wordings_of_one_question_count_together_beside_the_answer(listed, ana):
    unanswered("Qual o prazo de entrega para Manaus?")
    unanswered("Aceitam cheque?", "Só de empresas.", ana)
    unanswered("Bom dia, vcs aceitam pagamento em CHEQUES?")
    unanswered("Aceitam cheque?")
    unanswered("Qual o prazo de entrega para Belém?")
    Trace.objects.create(turn=uuid4(), subject="playground", gap="Aceitam cheque?")
    assert listed() == [
        ("Aceitam cheque?", 3, "Só de empresas."),
        ("Qual o prazo de entrega para Belém?", 1, None),
        ("Qual o prazo de entrega para Manaus?", 1, None),
    ]


def test_the_answer_may_come_after_a_transfer(listed, ana):
    first = unanswered("Aceitam cheque?", state="HUMAN", operator=ana).subject
    Department.objects.create(code="caixa", name="Caixa")
    linked = transfers.to_department(first, user=ana, department="caixa")
    say(linked, "Só de empresas.", "operator", "sent", operator=ana)
    [(_question, _times, answer)] = listed()
    assert answer == "Só de empresas."


def test_a_buyers_question_becomes_what_the_next_buyer_is_told(listed, client, store, ana, work):
    store.providers.script(sac_question=proposes(confident=False))
    store.question("Pode ir ao congelador?")
    actions.send(Draft.objects.get().pk, user=ana, text="Olá, Joana! Aguenta vinte negativos.")
    work()
    assert listed() == [("Pode ir ao congelador?", 1, "Olá, Joana! Aguenta vinte negativos.")]
    url = at("gap_article", Trace.objects.get())
    proposed = client.get(url).context["form"].initial
    assert proposed["content"] == "Olá, [removido]! Aguenta vinte negativos."

    store.question("E no congelador, pode ir?")
    assert "vinte negativos" not in prompt(store)
    client.post(url, proposed | {"content": "Aguenta vinte negativos."})
    assert listed() == []
    store.question("Vai ao congelador?")
    assert "vinte negativos" in prompt(store)


def test_guided_mode_leaves_a_gap_for_a_buyers_question(listed, store, settings):
    settings.MODEL = ""
    store.question("Pode ir ao congelador?")
    assert listed() == [("Pode ir ao congelador?", 1, None)]


def test_the_proposal_has_no_personal_data_and_cannot_be_approved_with_holes(listed, client, ana):
    answer = "marina, aqui é a Ana. Cheque do CPF 529.982.247-25 vale; mandei a m.c@exemplo.com."
    url = at("gap_article", unanswered("Sou a Marina Costa, aceitam cheque?", answer, ana))
    articles, proposed = Article.objects.count(), client.get(url).context["form"].initial
    assert proposed == {
        "title": "Sou a [removido], aceitam cheque?",
        "content": "[removido], aqui é a [removido]. Cheque do CPF [removido] vale; "
        "mandei a [removido].",
    }
    assert client.post(url, proposed).status_code == 400
    assert (Article.objects.count(), len(listed())) == (articles, 1)


def test_of_two_supervisors_one_approves_and_the_other_keeps_their_text(listed, sofia):
    url, clients = at("gap_article", unanswered("Aceitam cheque?")), [Client(), Client()]
    for client in clients:
        client.force_login(sofia)
    replies = race(*(lambda client=client: client.post(url, ARTICLE) for client in clients))
    won, lost = sorted(replies, key=lambda reply: reply.status_code)
    assert (won.status_code, lost.status_code) == (302, 409)
    assert ARTICLE["content"] in lost.text
    assert Article.objects.filter(title=ARTICLE["title"]).count() == 1


def test_a_closed_gap_returns_only_when_it_is_asked_again(listed, client):
    trace = unanswered("Aceitam cheque?")
    for _ in range(2):
        assert client.post(at("dismiss_gap", trace)).status_code == 302
    assert listed() == []
    assert "cheque" not in client.get("/reports/knowledge.csv").text
    for _ in range(2):
        again = unanswered("Aceitam cheque?")
        assert listed() == [("Aceitam cheque?", 1, None)]
        client.post(at("gap_article", again), ARTICLE)
    codes = Article.objects.filter(title=ARTICLE["title"]).values_list("code", flat=True)
    assert list(codes) == ["pagamento_em_cheque", "pagamento_em_cheque_2"]


def test_a_hidden_conversation_gives_no_gap(listed, client, ana, monkeypatch):
    trace = unanswered("Aceitam cheque?", "Só de empresas.", ana, summary="oculta")
    with monkeypatch.context() as patch:
        patch.setattr(access, "visible_to", lambda user: ~Q(summary="oculta"))
        assert listed() == []
        assert client.get(at("gap_article", trace)).status_code == 302
        assert client.post(at("gap_article", trace), ARTICLE).status_code == 409
        client.post(at("dismiss_gap", trace))
    assert len(listed()) == 1


def test_a_supervisor_closes_a_gap_in_the_browser(company, page, live_server, sofia, ana):
    unanswered("Bom dia, vcs aceitam pagamento em cheque?")
    unanswered("Aceitam cheque?", "Oi, Marina! Aceitamos cheque de empresas, para 30 dias.", ana)
    unanswered("Tem estacionamento para caminhão?")
    sign_in(page, live_server, sofia)
    page.goto(f"{live_server.url}/reports/")
    page.get_by_role("link", name="Transformar respostas em artigos").click()
    expect(page.locator(".gap").first).to_contain_text("Aceitamos cheque de empresas")
    page.get_by_role("link", name="Criar um artigo").first.click()
    answer, approve = (
        page.get_by_label("Resposta", exact=True),
        page.get_by_role("button", name="Aprovar"),
    )
    expect(answer).to_have_value("Oi, [removido]! Aceitamos cheque de empresas, para 30 dias.")
    approve.click()
    expect(page.locator(".errorlist")).to_contain_text("[removido]")
    answer.fill("Aceitamos cheque de empresas, para 30 dias.")
    approve.click()
    expect(page.locator(".gap h2")).to_have_text(["Tem estacionamento para caminhão?"])
    assert Article.objects.get(title="Aceitam cheque?", active=True).content.startswith("Aceitamos")


def test_an_agents_fruitless_search_on_whatsapp_is_a_gap(listed, customer):
    searches = [says(99, "", search="estacionamento de caminhão"), says(3, "Vou chamar alguém.")]
    customer.ask("Onde deixo a carreta?", triagem=searches)
    assert listed() == [("estacionamento de caminhão", 1, None)]
