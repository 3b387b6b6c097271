import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from conversations.customers.labels import labels_named
from conversations.models import Label, Session
from tests.support.api import error_of
from tests.support.drafts import question_draft
from tests.support.inbox import conversation
from tests.support.teams import department


def labelled(*names, **fields):
    session = conversation(**fields)
    session.labels.set(labels_named(names))
    return session


def names(session):
    return [label.name for label in session.labels.all()]


def test_the_api_replaces_labels_and_filters_by_them(api, ana):
    session = labelled("Orçamento", "velha", department=department("vendas", ana))
    conversation()
    answer = api("PUT", f"sessions/{session.pk}/labels/", {"labels": ["ORCAMENTO", " a  b "]})
    assert answer.json()["labels"] == ["a b", "Orçamento"]
    for query, count in {"label=orcamento": 1, "label=velha": 0, "department=vendas": 1}.items():
        assert [row["id"] for row in api("GET", f"sessions/?{query}").json()["results"]] == [
            str(session.pk)
        ] * count


@pytest.mark.parametrize("labels", [["x" * 61], [f"n{n}" for n in range(21)], [5], "a", None])
def test_bad_labels_change_nothing(api, labels):
    session = labelled("atacado")
    assert error_of(api("PUT", f"sessions/{session.pk}/labels/", {"labels": labels}))[0] == 400
    assert (names(session), Label.objects.count()) == (["atacado"], 1)


def test_two_people_with_the_same_dialog_open_lose_nothing(desk):
    session = labelled("a", "b", "c")
    url, seen = f"/inbox/{session.pk}/labels/", {"seen": ["a", "b", "c"]}
    desk.post(url, seen | {"labels": ["b", "c"], "new": "d, e"})
    desk.post(url, seen | {"labels": ["a", "b"], "new": "f"})
    assert names(session) == ["b", "d", "e", "f"]


def test_the_inbox_filters_by_department_and_label(desk, ana):
    sales = department("vendas", ana)
    both, only_label = labelled("vip", "x", department=sales), labelled("vip")
    conversation()
    question_draft()
    vip = Label.objects.get(key="vip").pk

    def rows(query):
        return set(desk.get(f"/inbox/?{query}").context["listing"].rows)

    assert rows(f"label={vip}") == {both, only_label}
    assert rows(f"department={sales.pk}") == rows(f"department={sales.pk}&label={vip}") == {both}
    assert rows("label=999999") == set()


def test_a_company_without_them_is_offered_none_of_it(desk):
    page = desk.get(conversation().get_absolute_url()).text
    for absent in ("filter-label", "filter-department", "card-labels", "tab-snoozed", "tab-ment"):
        assert absent not in page
    assert "filter-reason" in page


def test_the_closed_list_has_a_chain_once(desk):
    conversation(state="CLOSED", outcome="transferred")
    last = conversation(state="CLOSED")
    assert desk.get("/inbox/?view=closed").context["listing"].rows == [last]


def test_more_rows_cost_no_more_queries(desk, api, ana):
    sales = department("vendas", ana)

    def cost():
        with CaptureQueriesContext(connection) as queries:
            assert "vip" in desk.get("/inbox/live/").text
            assert "vip" in api("GET", "sessions/").text
        return len(queries)

    labelled("vip", department=sales)
    cost()
    few = cost()
    for n in range(5):
        labelled("vip", f"n{n}", department=sales)
    assert cost() == few


def test_saved_filters_are_each_persons_own(desk, ana, bia):
    desk.post("/inbox/filters/save/", {"name": "VIP", "view": "mine", "label": "1"})
    desk.post("/inbox/filters/save/", {"name": "VIP", "view": "mine", "label": "2", "x": "y"})
    assert 'href="/inbox/?view=mine&amp;label=2"' in desk.get("/inbox/").text
    assert desk.post("/inbox/filters/save/", {"name": " "}).status_code == 400

    desk.force_login(bia)
    assert "VIP" not in desk.get("/inbox/").text
    desk.post("/inbox/filters/forget/", {"name": "VIP"})
    assert ana.saved_filters.count() == 1
    desk.force_login(ana)
    desk.post("/inbox/filters/forget/", {"name": "VIP"})
    assert ana.saved_filters.count() == 0


def test_a_supervisor_renames_and_removes_a_label(client, api, sofia):
    session = labelled("atacdo", "vip")
    url = f"/admin/conversations/label/{Label.objects.get(key='atacdo').pk}"
    client.force_login(sofia)
    assert "Já existe uma etiqueta" in client.post(f"{url}/change/", {"name": "VIP"}).text
    client.post(f"{url}/change/", {"name": "Atacado"})
    assert api("GET", "sessions/?label=atacado").json()["results"][0]["labels"][0] == "Atacado"
    assert "continuam, sem ela" in client.get(f"{url}/delete/").text
    client.post(f"{url}/delete/", {"post": "yes"})
    assert names(Session.objects.get(pk=session.pk)) == ["vip"]
