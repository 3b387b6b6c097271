from importlib import import_module
from uuid import uuid4

from django.apps import apps
from django.core.management import call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from agents.models import Article, Service, Trace
from backoffice.company_file import import_company
from backoffice.models import Case, FileEntry, Run
from tests.support.admin_pages import signed_in, submit
from tests.support.providers import says


def migrate(name):
    (step,) = import_module(f"backoffice.migrations.{name}").Migration.operations
    step.code(apps, None)


def test_it_finds_what_earlier_files_made(db, tmp_path):
    import_company("services: [{code: a, name: A, parameters: [{key: k, question: Q}]}]", {})
    made = set(FileEntry.objects.values_list("model", "row"))
    (file := tmp_path / "a.csv").write_text("Nome;Perguntas\nB;Cor?", encoding="utf-8")
    call_command("import_catalog", file)
    submit(signed_in("supervisor"), "/admin/agents/service/add/", code="c", name="C")
    Article.objects.create(code="d", title="D")
    FileEntry.objects.all().delete()

    migrate("0003_find_file_entries")
    assert (Service.objects.count(), len(made)) == (3, 2)
    assert set(FileEntry.objects.values_list("model", "row")) == made


def test_it_takes_the_words_out_of_earlier_runs_traces(db):
    for subject in ("evaluation", "question:1"):
        Trace.objects.create(turn=uuid4(), subject=subject, output="Oi", input_tokens=9)
    migrate("0004_test_runs_keep_their_words")
    stored = Trace.objects.order_by("pk").values_list("output", "input_tokens")
    assert list(stored) == [("", 9), ("Oi", 9)]


def test_it_finds_the_customers_of_earlier_cases_and_runs(transactional_db, customer):
    customer.ask("Oi", triagem=says(1))
    session, before = customer.session, ("backoffice", "0007_contact_import")
    call_command("migrate", *before, verbosity=0)
    try:
        old = MigrationLoader(connection).project_state(before).apps
        old.get_model("backoffice.Case").objects.create(name="Saved", source_id=session.pk)
        old.get_model("backoffice.Run").objects.create(k=1, cases=[]).sources.add(session.pk)
    finally:
        call_command("migrate", "backoffice", verbosity=0)
    assert Case.objects.get().customer == Run.objects.get().customers.get() == session.contact
