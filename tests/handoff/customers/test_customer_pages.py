import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from conversations.models import Contact, Session
from handoff.actions.notes import add_note
from handoff.customers import editing, notes, views
from handoff.models import CustomerNote
from tests.support.inbox import conversation
from tests.support.quotes import price_the_catalog, quoted
from tests.support.teams import department


def url(contact, rest=""):
    return f"/inbox/customers/{contact.pk}/{rest}"


def inputs(response):
    return {field.name: field.value() or "" for field in response.context["form"]}


def earlier(contact, **fields):
    session = conversation(state="CLOSED", closed_at=timezone.now(), **fields)
    Session.objects.filter(pk=session.pk).update(contact=contact)
    return session


def test_the_page_has_quotes_ratings_and_notes_of_what_the_viewer_sees(desk, ana, sofia):
    price_the_catalog()
    contact = quoted(ana).contact
    rated = earlier(contact, rating=4)
    secret = earlier(contact, summary="Dívida antiga", department=department("financeiro"))
    add_note(rated.pk, user=sofia, text="Prefere fosco")
    add_note(secret.pk, user=sofia, text="Cobrar juros")
    open_to_all, hidden = ["R$ 337,40", "Nota 4 de 5", "Prefere fosco"], ["Dívida", "Cobrar juros"]
    page = desk.get(url(contact)).text
    assert [words for words in open_to_all + hidden if words not in page] == []
    desk.force_login(ana)
    page = desk.get(url(contact)).text
    assert [words for words in open_to_all + hidden if words in page] == open_to_all


def test_another_departments_customer_cannot_be_read_or_overwritten(desk, add, ana, api):
    contact = add(name="Maria")
    earlier(contact, department=department("financeiro"))
    desk.force_login(ana)
    assert [desk.get(url(contact, rest)).status_code for rest in ("", "edit/")] == [404, 404]
    assert api("POST", "contacts/", {"phone": contact.phone, "name": "Outra"}).status_code == 409
    assert "Maria" not in desk.post("/inbox/customers/add/", {"phone": contact.phone}).text


def test_adding_a_known_phone_leads_to_its_customer_and_changes_nothing(desk, add):
    maria = add(name="Maria")
    page = desk.post("/inbox/customers/add/", {"phone": "1188887777", "name": "Outra"})
    assert f'href="{url(maria)}"' in page.text
    assert Contact.objects.get().name == "Maria"


def test_a_refused_form_names_each_cause_and_keeps_what_was_typed(desk):
    typed = {"name": "Maria", "phone": "98888-7777", "field_email": "maria"}
    page = desk.post("/inbox/customers/add/", typed)
    assert set(page.context["form"].errors) == {"phone", "field_email"}
    assert typed.items() <= inputs(page).items()
    assert not Contact.objects.exists()


def test_a_stale_page_undoes_nothing(desk, add, ana):
    maria = add(name="Maria", fields={"cep": "01001000"}, labels=["VIP", "Antigo"])
    stale = inputs(desk.get(url(maria, "edit/")))
    meanwhile = {"fields": {"cep": "80010000"}, "labels": ["Antigo", "Sul"], "opted_out": "all"}
    editing.edit(maria.pk, meanwhile, user=ana)
    desk.post(url(maria, "edit/"), stale | {"name": "Maria Lima", "labels": "VIP, Novo"})
    maria = Contact.objects.get()
    assert (maria.name, maria.fields, maria.opted_out) == ("Maria Lima", {"cep": "80010000"}, "all")
    assert [label.name for label in maria.labels.all()] == ["Novo", "Sul"]


def test_two_changes_to_one_field_need_a_second_save(desk, add, ana):
    maria = add(name="Maria")
    stale = inputs(desk.get(url(maria, "edit/")))
    editing.edit(maria.pk, {"name": "Maria Souza"}, user=ana)
    refused = desk.post(url(maria, "edit/"), stale | {"name": "Maria Lima"})
    assert "“Maria Souza”" in refused.text
    assert Contact.objects.get().name == "Maria Souza"
    desk.post(url(maria, "edit/"), inputs(refused))
    assert Contact.objects.get().name == "Maria Lima"


def test_saving_another_field_leaves_a_profile_name_a_profile_name(desk):
    contact = conversation("Gatinha 22").contact
    desk.post(url(contact, "edit/"), inputs(desk.get(url(contact, "edit/"))) | {"owner": "sofia"})
    contact.refresh_from_db()
    assert (contact.owner.username, contact.known_fields) == ("sofia", {})


def test_a_note_is_stored_once_and_only_its_author_or_a_supervisor_deletes_it(
    desk, add, ana, bia, sofia
):
    maria = add()
    desk.force_login(ana)
    for _ in range(2):
        desk.post(url(maria), {"text": "<b>Paga</b> no Pix"})
    assert "&lt;b&gt;Paga" in desk.get(url(maria)).text
    delete = url(maria, f"notes/{CustomerNote.objects.get().pk}/delete/")
    for user, left in ((bia, 1), (sofia, 0)):
        desk.force_login(user)
        desk.post(delete)
        assert CustomerNote.objects.count() == left


@pytest.mark.parametrize("query", ["q=maria", "label=vip", "mine=1", "q=7777&page=x"])
def test_the_list_filters(desk, add, query):
    maria = add(name="Maria", labels=["VIP"], owner="sofia")
    add("11 95555-0000", name="João", labels=["Sul"])
    assert list(desk.get(f"/inbox/customers/?{query}").context["page"]) == [maria]


def test_an_operators_list_counts_only_so_far_and_still_reaches_its_end(
    desk, add, ana, monkeypatch
):
    monkeypatch.setattr(views, "PER_PAGE", 2)
    monkeypatch.setattr(views, "ALWAYS_COUNTED", 2)
    own = [add(f"11 95555-000{number}", name="Rita") for number in range(5)]
    earlier(add(name="Rita"), department=department("financeiro"))
    desk.force_login(ana)
    pages = [desk.get("/inbox/customers/", {"q": "rita", "page": n}).context for n in (1, 2, 3)]
    assert [row for each in pages for row in each["page"]] == own[::-1]
    assert [each["more_than"] for each in pages] == [2, 4, None]
    assert [each["page"].has_next() for each in pages] == [True, True, False]
    for page in ("9" * 5000, "0", "-1", "x"):
        assert desk.get("/inbox/customers/", {"page": page}).status_code == 200


def test_queries_do_not_grow_with_rows(desk, add, ana):
    maria, counts = add(name="Maria"), []
    for number in range(3):
        add(f"11 95555-000{number}", labels=["VIP"], owner="ana")
        session = earlier(maria, operator=ana, department=department(f"d{number}"))
        add_note(session.pk, user=ana, text="Oi")
        notes.add_note(maria.pk, user=ana, text=f"Nota {number}")
        with CaptureQueriesContext(connection) as queries:
            desk.get("/inbox/customers/")
            desk.get(url(maria))
            desk.post("/inbox/customers/export/").getvalue()
        counts.append(len(queries))
    assert counts[1] == counts[2]


def test_an_operators_form_leaves_the_external_id_and_its_phone_alone(desk, add, ana, sofia):
    maria = add(name="Maria", external_id="4471")
    desk.force_login(ana)
    stale = inputs(desk.get(url(maria, "edit/")))
    editing.edit(maria.pk, {"external_id": "4472"}, user=sofia)
    refused = desk.post(url(maria, "edit/"), stale | {"phone": "11 96666-0000"})
    assert "supervisor" in refused.context["form"].non_field_errors()[0]
    desk.post(url(maria, "edit/"), stale | {"name": "Maria Lima", "external_id": "9"})
    saved = Contact.objects.values_list("name", "phone", "external_id").get()
    assert saved == ("Maria Lima", maria.phone, "4472")
