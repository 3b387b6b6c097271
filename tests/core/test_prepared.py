import gc
import os
import tracemalloc

import pytest
from django.db import NotSupportedError, connection, transaction

from core import sql
from core.models import User
from tests.support.product import Product

pytestmark = pytest.mark.skipif(connection.vendor != "postgresql", reason="only it prepares")

COUNT_PREPARED = """
from core import sql
for _ in range(5):
    [row] = sql.rows("SELECT count(*) FROM pg_prepared_statements WHERE name > %s", "")
print(next(row))
"""


def run(statement):
    with connection.cursor() as cursor:
        cursor.execute(statement)
        return cursor.fetchall() if cursor.description else None


def names():
    return [next(row) for row in sql.rows("SELECT name FROM things WHERE name > %s", "")]


@pytest.fixture
def things(db):
    """A table whose one statement is prepared."""
    run("CREATE TEMPORARY TABLE things AS SELECT 'caixa'::varchar(10) AS name")
    for _ in range(5):
        names()
    yield
    run("DROP TABLE things")


def test_only_hand_written_statements_are_prepared(things):
    for _ in range(10):
        User.objects.filter(username="maria").exists()
        User.objects.count()
    prepared = str(run("SELECT statement FROM pg_prepared_statements"))
    assert "FROM things WHERE name > $1" in prepared
    assert User._meta.db_table not in prepared


def test_a_connection_keeps_no_copy_of_large_values(things):
    tracemalloc.start()
    for number in range(20):
        User.objects.filter(username=f"{number}" * 1_000_000).exists()
    gc.collect()
    kept, _peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert kept < 10_000_000


def test_the_orm_takes_more_values_than_the_server_would_bind(db):
    user = User.objects.create_user("100% %s $1")
    many = [user.username, *map(str, range(70_000))]
    assert User.objects.get(username__in=many) == user


def test_a_statement_outlives_a_migration_of_its_column(things):
    # From a block, as from another process: psycopg forgets its statements when it sees an ALTER.
    run("DO $$ BEGIN ALTER TABLE things ALTER name TYPE text; END $$")
    assert names() == ["caixa"]


def test_a_transaction_that_meets_such_a_migration_succeeds_when_retried(things):
    run("DO $$ BEGIN ALTER TABLE things ALTER name TYPE text; END $$")
    with pytest.raises(NotSupportedError), transaction.atomic():
        names()
    with transaction.atomic():
        assert names() == ["caixa"]


@pytest.mark.parametrize(("setting", "prepared"), [("", "1"), ("false", "0")])
def test_it_can_be_turned_off_for_a_pooler(tmp_path, setting, prepared):
    url = os.environ["TEST_DATABASE_URL"]
    with Product(tmp_path, DATABASE_URL=url, BALCAO_DATABASE_PREPARE=setting) as product:
        said = product.run("shell", "--no-imports", "--command", COUNT_PREPARED)
    assert said.split() == [prepared]
