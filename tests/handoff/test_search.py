import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from conversations.models import Contact, Message, Session
from core.fulltext.index import newest_first
from core.models import User
from handoff.search import sources, texts
from handoff.search.results import search
from tests.support.inbox import conversation, say
from tests.support.media import stored

REGISTRATION = {"cpf": "529.982.247-25", "cnpj": "12ABC34501DE35", "email": "Jo.Luz@exemplo.com"}


@pytest.fixture
def session(db):
    conversation("Outra Pessoa")
    return conversation("João Conceição", cadastral_data=REGISTRATION)


def people(query):
    return [hit.session for hit in search(query, User(role="admin")).contacts]


def snippets(query):
    return [hit.snippet for hit in search(query, User(role="admin")).messages]


def indexed(source, word):
    with newest_first(source, [(word,)]) as keys:
        return list(keys)


def say_many(session, texts):
    where = {"session": session, "contact": session.contact, "number": session.number}
    Message.objects.bulk_create(Message(text=text, **where) for text in texts)


def test_it_finds_a_contact_by_name_document_or_email(session):
    names = ["joao", "CONCEIÇÃO jo", "jo.luz@exemplo.com", "JO.LUZ@ex"]
    for query in [*names, "52998224725", "529.982.247-25", "529982", "12.ABC.345/01DE-35"]:
        assert people(query) == [session], query
    assert people("joao pessoa") == people("email") == []


@pytest.mark.parametrize("stored", ["5541987654321", "554187654321"])
def test_it_finds_a_phone_in_any_spelling(session, stored):
    Contact.objects.filter(pk=session.contact_id).update(phone=stored)
    whole = ["+55 (41) 98765-4321", "554187654321", "041 98765 4321", "0 15 41 98765-4321"]
    for query in [*whole, "(41) 8765-4321", "98765-4321", "87654321", "4321"]:
        assert people(query) == [session], query
    assert people("(11) 98765-4321") == []


def test_it_finds_words_in_any_order_with_the_last_as_a_prefix(session):
    say(session, "🥰Orçamento da manutenção🥰, nº 7")
    expected = ["🥰<mark>Orçamento</mark> da <mark>manutenção</mark>🥰, nº 7"]
    assert snippets("MANUTENCAO orça") == expected
    assert len(snippets("nº 7")) == 1
    assert snippets("manut orçamento") == []


def test_it_follows_every_kind_of_write(session):
    say_many(session, ["girafa"])
    assert len(snippets("girafa")) == 1
    Message.objects.filter(text="girafa").update(text="zebra")
    Session.objects.filter(pk=session.pk).update(cadastral_data={"cpf": "11144477735"})
    assert (len(snippets("girafa")), len(snippets("zebra"))) == (0, 1)
    assert (people("52998224725"), people("111.444.777-35")) == ([], [session])

    session.contact.delete()
    for source, word in [(sources.MESSAGES, "zebra"), (sources.REGISTRATIONS, "111")]:
        assert indexed(source, word) == []
    assert indexed(sources.CONTACTS, "joao") == []


def test_it_catches_up_after_a_migration_rebuilds_the_tables(session):
    if connection.vendor != "sqlite":
        pytest.skip("Only SQLite rebuilds tables")
    with connection.schema_editor() as editor:
        for model in (Message, Session, Contact):
            editor._remake_table(model)
    say(session, "girafa durante")
    call_command("migrate", verbosity=0)
    say(session, "girafa depois")
    assert len(snippets("girafa")) == 2
    assert people("52998224725") == [session]


@pytest.mark.parametrize("recent", [5, 1000])
def test_it_shows_the_newest_with_or_without_the_index(session, monkeypatch, recent):
    monkeypatch.setattr(texts, "RECENT_MESSAGES", recent)
    say_many(session, [f"pedido {n}" for n in range(30)])
    assert snippets("pedi") == [f"<mark>pedido</mark> {n}" for n in range(29, 9, -1)]
    assert search("pedi", User(role="admin")).has_more


def test_it_finds_an_old_message_behind_many_that_share_its_first_word(session):
    say_many(session, ["pedido atrasado", *["pedido entregue"] * texts.RECENT_MESSAGES])
    assert snippets("pedido atra") == ["<mark>pedido</mark> <mark>atrasado</mark>"]


def test_one_contact_with_many_registrations_does_not_crowd_out_another(session):
    regular = conversation("Cliente Fiel").contact
    ended = {"contact": regular, "number": session.number, "state": "CLOSED"}
    Session.objects.bulk_create(Session(cadastral_data=REGISTRATION, **ended) for _ in range(12))
    assert {found.contact for found in people("52998224725")} == {regular, session.contact}


def test_it_cuts_a_long_message_around_the_match(session):
    say(session, "antes " * 500 + "girafa" + " depois" * 500)
    [found] = snippets("girafa")
    assert found.startswith("…antes")
    assert found.endswith("…")
    assert len(found) < 170
    assert "<mark>girafa</mark>" in found


def test_it_takes_any_input_as_text(client, ana, session):
    client.force_login(ana)
    odd = ['"', "a' OR 1=1 --", "NEAR(a b) AND *", "a:* & !b |", "%_\\", "a\x00b", "🥰", "ç" * 5000]
    for query in [*odd, "", "²³ ½", "١٢٣", "中文", "0" * 13, "x " * 500]:
        page = client.get("/inbox/search/", {"q": query})
        assert page.status_code == 200, query
        assert 'class="row"' not in page.text, query


def test_it_escapes_what_it_shows_and_links_to_the_message(client, ana):
    message = say(conversation("<i>girafa</i>"), "<script>girafa</script>")
    assert client.get("/inbox/search/?q=girafa").status_code == 302
    client.force_login(ana)
    html = client.get("/inbox/search/?q=girafa", headers={"HX-Request": "true"}).text
    assert "&lt;script&gt;<mark>girafa</mark>" in html
    assert "<script" not in html
    assert "<i>" not in html
    assert f"/inbox/{message.session_id}/?since={message.pk}#message-{message.pk}" in html


def test_it_runs_as_many_queries_for_many_results_as_for_one(client, ana):
    client.force_login(ana)
    counts = []
    for more in (1, 1, 6):  # the first request warms the caches
        for _ in range(more):
            say(conversation("Girafa"), "girafa")
        with CaptureQueriesContext(connection) as queries:
            client.get("/inbox/search/?q=girafa")
        counts.append(len(queries))
    assert counts[1] == counts[2]


def test_it_finds_a_profile_name_with_a_registered_surname(session):
    nicknamed = conversation("Mari 🌸", cadastral_data={"nome": "Mariana Albuquerque"})
    assert people("mari albuquerque") == people("Albuquerque mari") == [nicknamed]
    assert people("joao albuquerque") == []
    Contact.objects.filter(pk=nicknamed.contact_id).update(fields=nicknamed.cadastral_data)
    assert (
        search("albuq", User(role="admin")).contacts[0].name
        == "Mariana <mark>Albuquerque</mark> · Mari 🌸"
    )


def test_it_finds_a_name_with_words_of_the_message(session):
    say(session, "Preciso do orçamento do banner")
    say(conversation("Rita"), "Outro orçamento")
    for query in ["joao orçam", "orçamento banner joão conc", "conceicao joao orcamento"]:
        assert [hit.session for hit in search(query, User(role="admin")).messages] == [session], (
            query
        )
    assert snippets("joao girafa") == snippets("rita banner") == []


def test_it_finds_a_file_by_its_name(session, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    stored(session, "document", "application/pdf", b"%PDF", "Segue", name="Laudo_técnico-77.pdf")
    for query in ["laudo tecnico", "Laudo_técnico-77.pdf", "joao laudo"]:
        [found] = snippets(query)
        assert "<mark>Laudo</mark>" in found, query


def test_it_finds_a_note_until_it_is_erased(client, ana, session):
    note = session.notes.create(author=ana, text="Pediu <b>desconto</b> de novo")
    client.force_login(ana)
    for query in ["descon", "joão desconto"]:
        html = client.get("/inbox/search/", {"q": query}).text
        assert "&lt;b&gt;<mark>desconto</mark>" in html
        assert f"#note-{note.pk}" in html
    session.contact.delete()
    assert indexed(sources.NOTES, "desconto") == []


def test_it_shows_no_formatting_marks(session):
    say(session, "*Ana:*\nO _prazo_ é 2 * 3 dias")
    assert snippets("prazo") == ["Ana: O <mark>prazo</mark> é 2 * 3 dias"]


def test_it_finds_the_newest_across_a_long_history(session, monkeypatch):
    monkeypatch.setattr(texts, "RECENT_MESSAGES", 2)
    where = {"session": session, "contact": session.contact, "number": session.number}
    first = Message.objects.latest("pk").pk + 1 if Message.objects.exists() else 1
    ids = [first + n * 20_000 for n in range(25)]
    Message.objects.bulk_create(Message(pk=pk, text=f"Festa: carnaval {pk}", **where) for pk in ids)
    for query in ["carna", "festa carnaval", "joao carnaval"]:
        newest = [f"<mark>carnaval</mark> {pk}" for pk in reversed(ids[-20:])]
        found = snippets(query)
        assert [text[text.index("<mark>carnaval") :] for text in found] == newest, query
    assert len(snippets(f"{ids[3]} fes")) == 1
    assert snippets("e1x") == snippets("e0xfesta") == []
