import uuid
from contextlib import closing
from datetime import datetime, timedelta

import pytest
from django.core.exceptions import ObjectDoesNotExist
from django.db import IntegrityError, connection, transaction
from django.db.models import F
from django.db.transaction import TransactionManagementError
from django.forms.models import model_to_dict
from django.utils import timezone

from conversations.models import Message, Number
from core import compiled
from core.models import Job

pytestmark = pytest.mark.usefixtures("db")
on_postgres = pytest.mark.skipif(connection.vendor != "postgresql", reason="Only it prepares them")
HOSTILE = ["it's", "100%", "%s", "%(x)s", "$1", "\\", '"; DROP TABLE core_job; --', "ação 🙂", ""]


def job(**fields):
    return Job(**{"kind": "test", "give_up_at": timezone.now(), **fields})


def columns(row):
    return {field.attname: getattr(row, field.attname) for field in row._meta.fields}


@compiled.rows
def due(kind: str, now: datetime):
    return Job.objects.filter(kind=kind, run_at__lte=now).order_by("-id")


@compiled.get
def leased(token: uuid.UUID | None):
    return Job.objects.filter(lease_token=token)


@compiled.first
def lock(pk: int):
    return Job.objects.select_for_update().filter(pk=pk)


def test_it_stores_and_reads_what_the_orm_would():
    values = {"payload": {"a": [1, "ç"]}, "lease_token": uuid.uuid4(), "status": Job.Status.DONE}
    inserted = compiled.insert(job(**values))
    assert columns(Job.objects.get()) == columns(inserted)
    assert columns(leased(inserted.lease_token)) == columns(inserted)
    inserted.save()
    assert Job.objects.count() == 1


def test_it_takes_new_arguments_on_each_call():
    now = timezone.now()
    early, late = (compiled.insert(job(run_at=now + timedelta(hours=h))) for h in (0, 1))
    assert due("test", now) == [early]
    assert due("test", late.run_at) == [late, early]
    assert due("other", late.run_at) == []


@pytest.mark.parametrize("text", HOSTILE)
def test_it_keeps_text_as_text_in_arguments_and_constants(text):
    @compiled.exists
    def has_error(kind: str):
        return Job.objects.filter(error=text, kind=kind).filter(id__gt=F("attempts") % 2 - 1)

    compiled.insert(job(kind=text, error=text))
    assert has_error(text)
    assert not has_error(f"{text}x")


def test_it_fills_in_related_rows_and_decrypts_secrets(customer, django_assert_num_queries):
    @compiled.rows
    def written(author: str):
        messages = Message.objects.filter(author=author)
        return messages.select_related("number", "session", "operator", "attachment")

    customer.ask(triagem='{"s": 1}\nOlá!')
    expected = Message.objects.select_related("session").get(author="customer")
    secret = Number.objects.get(pk=expected.number_id).app_secret
    with django_assert_num_queries(1):
        [message] = written("customer")
        assert model_to_dict(message.session) == model_to_dict(expected.session)
        assert message.number.app_secret == secret != ""
        assert message.operator is None
        assert not hasattr(message, "attachment")


def test_it_says_when_no_row_matches():
    compiled.insert(job())
    with pytest.raises(Job.DoesNotExist):
        leased(uuid.uuid4())
    with pytest.raises(Job.DoesNotExist):
        leased(None)


@pytest.mark.parametrize("pk", [2**63, -(2**64), 10**40])
def test_it_finds_nothing_under_an_id_that_is_too_large(pk):
    with transaction.atomic():
        assert lock(pk) is None


def test_it_updates_matching_rows_and_counts_them():
    @compiled.update
    def postpone(kind: str, until: datetime):
        return Job.objects.filter(kind=kind), {"run_at": until, "attempts": F("attempts") + 1}

    mine, other = compiled.insert(job()), compiled.insert(job(kind="other"))
    until = timezone.now() + timedelta(days=1)
    assert [postpone(kind, until) for kind in ("test", "test", "none")] == [1, 1, 0]
    rows = Job.objects.order_by("id").values_list("id", "run_at", "attempts")
    assert list(rows) == [(mine.pk, until, 2), (other.pk, other.run_at, 0)]


def test_it_saves_only_the_named_fields_of_a_row_that_still_exists():
    row = compiled.insert(job())
    row.error, row.kind = "mine", "unsaved"
    compiled.save(row, "error")
    assert Job.objects.values_list("error", "kind").get() == ("mine", "test")
    with pytest.raises(ObjectDoesNotExist):
        compiled.save(row, "error", same=("kind",))
    Job.objects.all().delete()
    with pytest.raises(ObjectDoesNotExist):
        compiled.save(row, "error")


def test_it_skips_a_repeat_only_when_asked_to():
    for error in ("first", "second"):
        compiled.insert_unless_stored(job(key="once", error=error))
    assert Job.objects.get().error == "first"
    with pytest.raises(IntegrityError):
        compiled.insert(job(key="once"))


def test_it_commits_nothing_of_a_transaction_whose_error_was_swallowed():
    with transaction.atomic():
        compiled.insert(job(key="once"))
        with pytest.raises(IntegrityError):
            compiled.insert(job(key="once"))
    assert not Job.objects.exists()


def test_it_refuses_a_lock_outside_a_transaction_every_time():
    row = compiled.insert(job())
    with transaction.atomic():
        assert lock(row.pk) == row
    with pytest.raises(TransactionManagementError):
        lock(row.pk)


def test_it_refuses_a_queryset_whose_rows_it_cannot_build():
    with pytest.raises(TypeError, match="plain instances"):
        compiled.rows(lambda: Job.objects.values("kind"))()


@on_postgres
def test_it_prepares_its_own_statements_and_no_others():
    due("test", timezone.now())
    Job.objects.filter(provider="plain").count()
    with connection.cursor() as cursor:
        cursor.execute("SELECT string_agg(statement, ' ') FROM pg_prepared_statements")
        [prepared] = cursor.fetchone()
    assert '"core_job"."kind" = ($1)' in prepared
    assert "plain" not in prepared


@on_postgres
def test_it_survives_a_migration_that_changes_a_column():
    def resize(length):
        with closing(connection.copy()) as another, another.cursor() as cursor:
            cursor.execute(f"ALTER TABLE core_job ALTER provider TYPE varchar({length})")

    row = compiled.insert(job())
    assert due("test", timezone.now()) == [row]
    resize(81)
    try:
        assert due("test", timezone.now()) == [row]
    finally:
        resize(80)
        connection.close()
        connection.close_pool()  # its other connections may hold plans too
