"""Export and erasure of a contact whose data is scattered, or on the move."""

from datetime import timedelta
from zipfile import ZipFile

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from backoffice.evaluation import background, cases
from backoffice.evaluation.anonymising import case_from_session
from backoffice.evaluation.case_format import parse_case
from backoffice.models import Case, Run
from backoffice.privacy.retention import apply_retention
from conversations.models import Contact, Message, Session, WebhookItem
from core.models import AuditEntry, Company, Job, User
from handoff.actions import closing, replying
from handoff.search.results import Results, search
from tests.support.customer import cloud_body, post_webhook
from tests.support.media import hosted
from tests.support.providers import SEND, says
from tests.support.sales import CUSTOMERS, Crm, Erp
from tests.support.scanning import holders

PHONE, HIDDEN_ID, WORD = "5511960007777", "BR.100200300", "xyzzy"
REGISTRATION = {"nome": "Zuleica Quaresma", "email": "zq@example.com", "cpf_cnpj": "111.444.777-35"}
IDENTITY = [PHONE[2:], HIDDEN_ID, "Zuleica", "Quaresma", "zq@", "111.444.777", "11144477735"]


@pytest.fixture
def person(new_customer, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "media"
    return new_customer(PHONE, name="Zuleica")


@pytest.fixture
def exported(tmp_path):
    def export(typed=PHONE):
        call_command("export_person", "--contact", typed, tmp_path / "person.zip")
        with ZipFile(tmp_path / "person.zip") as archive:
            return {name: archive.read(name).decode() for name in archive.namelist()}

    return export


def erase(typed=PHONE):
    call_command("erase_person", "--contact", typed, "--yes")


def left_behind(worker):
    """Once every retry and follow-up has had its time."""
    worker.wait(3600)
    assert not Job.objects.exclude(error="").exists()
    return holders(WORD, *IDENTITY)


def confirm(person):
    person.reach("CONFIRM", **REGISTRATION).ask(f"Sim, {WORD}", coleta=says(4))


def post_with_both_ids(person, text):
    value = person.value(text)
    value["messages"][0]["from_user_id"] = value["contacts"][0]["user_id"] = HIDDEN_ID
    post_webhook(cloud_body(value))


@pytest.mark.parametrize("typed", [PHONE, HIDDEN_ID])
def test_it_covers_both_halves_of_a_merged_contact(person, new_customer, worker, exported, typed):
    hidden = new_customer(HIDDEN_ID, name="Quaresma")
    hidden.ask(f"Antes {WORD}", triagem=says(1, empresa_detectada=WORD))
    hidden.write(**hosted(person.providers, "image", "image/png", WORD.encode()))
    person.ask(f"Depois {WORD}")
    post_with_both_ids(person, "Sou eu")
    worker.work()
    assert Contact.objects.exclude(merged_into=None).count() == 1

    files = exported(typed)
    erase(typed)

    assert all(f"{when} {WORD}" in files["messages.json"] for when in ("Antes", "Depois"))
    assert WORD in files.values()
    assert (left_behind(worker), Contact.objects.count()) == (set(), 0)


def test_it_covers_what_the_sales_systems_were_sent(person, providers, worker, exported):
    crm, _erp = Crm(providers), Erp(providers)
    providers.on("POST", CUSTOMERS, (422, {"errMsg": "CPF 11144477735 recusado"}))
    confirm(person)
    assert "handoff_salesrecord" in holders(*IDENTITY)

    records = exported()["sales_records.json"]
    erase()

    assert f'"customer_id": "{next(iter(crm.contacts))}"' in records
    assert left_behind(worker) == set()


def test_a_lead_on_its_way_to_the_erp_stores_nothing(person, providers, worker):
    erp = Erp(providers)
    providers.on("POST", CUSTOMERS, lambda request: erase())
    person.reach("CONFIRM", **REGISTRATION)
    providers.script(coleta=says(4))
    person.write("Sim")
    assert (len(erp.customers), left_behind(worker)) == (1, set())


def test_a_queued_reply_never_leaves(person, ana, worker, exported):
    sent = len(person.reach("HUMAN", ana).sends)
    replying.reply(person.session.pk, user=ana, text=f"Olá {WORD}")
    assert WORD in exported()["messages.json"]
    erase()
    assert (left_behind(worker), len(person.sends)) == (set(), sent)


@pytest.mark.parametrize("answer", [None, (503, {}), (429, {}), (400, {})])
def test_a_reply_on_the_wire_is_neither_stored_nor_repeated(person, ana, providers, worker, answer):
    sent = len(person.reach("HUMAN", ana).sends)
    providers.on("POST", SEND, lambda request: erase() or answer, times=1)
    replying.reply(person.session.pk, user=ana, text=f"Olá {WORD}")
    worker.work()
    assert (left_behind(worker), len(person.sends)) == (set(), sent + 1)


def test_a_file_being_downloaded_is_not_kept(person, ana, providers, worker):
    picture = hosted(providers, "image", "image/png", WORD.encode())
    person.reach("HUMAN", ana)
    providers.on("GET", ".*", lambda request: erase(), times=1)
    person.write(**picture)
    assert (Contact.objects.count(), left_behind(worker)) == (0, set())


@pytest.mark.parametrize("task", ["triagem", "summary"])
def test_a_model_call_that_ends_afterwards_leaves_no_trace(person, providers, worker, task):
    providers.script(triagem=says(3))
    providers.script(**{task: lambda request: erase() or says(3, WORD)})
    person.write()
    assert (Contact.objects.count(), holders(WORD)) == (0, set())
    assert left_behind(worker) == set()


def test_it_covers_webhook_items_in_every_status(person, worker, exported):
    person.ask(triagem=says(1))
    edit = {"original_message_id": "wamid.NEVER", "message": {"type": "text"}}
    edit["message"]["text"] = {"body": f"parked {WORD}"}
    person.write(type="edit", edit=edit)
    person.write(id="", type="failed", failed=f"failed {WORD}")
    person.post(f"pending {WORD}")
    statuses = set(WebhookItem.objects.values_list("status", flat=True))
    assert statuses == {"done", "waiting", "failed", "pending"}

    items = exported()["webhook_items.json"]
    erase()

    assert all(f"{status} {WORD}" in items for status in ("parked", "failed", "pending"))
    assert left_behind(worker) == set()


def test_it_covers_an_unread_item_that_first_shows_their_phone(person, new_customer, worker):
    new_customer(HIDDEN_ID).ask(triagem=says(1))
    post_with_both_ids(person, WORD)
    erase(HIDDEN_ID)
    assert left_behind(worker) == set()


def test_it_spares_an_unread_message_in_which_another_gives_their_phone(person, customer, work):
    person.ask(triagem=says(1))
    customer.post(PHONE)
    erase()
    work()
    assert Message.objects.get(author="customer").text == PHONE


def test_it_covers_someone_known_only_by_webhook_items(person, worker, exported):
    person.post(WORD)
    report = {"id": "wamid.OLD", "status": "read", "recipient_id": PHONE}
    post_webhook(cloud_body({"statuses": [report]}))

    items = exported(PHONE[2:])["webhook_items.json"]
    erase(PHONE[2:])

    assert WORD in items
    assert left_behind(worker) == set()
    assert AuditEntry.objects.get(action="PERSON_ERASED").data["webhook_items"] == 2
    with pytest.raises(CommandError):
        erase()


def test_search_forgets_them(person, worker):
    confirm(person)
    queries = [WORD, PHONE, *REGISTRATION.values()]
    assert all(search(query, User(role="admin")) != Results() for query in queries)
    erase()
    assert all(search(query, User(role="admin")) == Results() for query in queries)
    assert left_behind(worker) == set()


@pytest.mark.parametrize("expired", [False, True])
def test_it_erases_a_test_case_saved_from_them_and_the_runs_that_played_it(
    person, worker, sofia, root, expired
):
    person.ask(f"Sou Zuleica, zq@example.com, CPF 111.444.777-35, {PHONE}", triagem=says(1))
    confirm(person)
    spec = parse_case(case_from_session(person.session))
    cases.import_cases([spec.model_copy(update={"name": "Another", "messages": ["Oi"]})])
    earlier = background.start(1, draft=False, user=sofia)
    worker.work()
    cases.save_case(Case(customer=person.session.contact), spec, sofia, seen="")
    background.start(1, draft=False, user=sofia)
    worker.work()
    if expired:
        closing.force_close(person.session.pk, user=root, reason="Teste")
        worker.work()
        Company.objects.update(keep_conversations_days=10, retention_ran_at=None)
        apply_retention(timezone.now() + timedelta(days=11))
        assert (Session.objects.count(), Contact.objects.get().fields) == (0, {})
    assert {"backoffice_case", "backoffice_run"} <= holders(WORD)
    erase()
    assert left_behind(worker) == set()
    assert (Case.objects.get().name, Run.objects.get()) == ("Another", earlier)
