"""Runs SQL through Django's connection, as a prepared statement on PostgreSQL."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db import DEFAULT_DB_ALIAS, NotSupportedError, connections
from django.db.backends.base.base import BaseDatabaseWrapper


class Result(NamedTuple):
    rows: list[Any]
    changed: int
    last_id: int | None = None  # of an insert, on SQLite


def database() -> BaseDatabaseWrapper:
    return connections[DEFAULT_DB_ALIAS]


def run(db: BaseDatabaseWrapper, sql: str, params: Sequence[Any]) -> Result:
    try:
        return (_on_postgres if db.vendor == "postgresql" else _on_sqlite)(db, sql, params)
    except Exception:
        if db.in_atomic_block:  # so that half of a transaction cannot commit
            db.needs_rollback = True
        raise


def _on_sqlite(db: BaseDatabaseWrapper, sql: str, params: Sequence[Any]) -> Result:
    with db.cursor() as cursor:
        cursor.execute(sql, params)
        return Result(cursor.fetchall(), cursor.rowcount, cursor.lastrowid)


def _on_postgres(db: BaseDatabaseWrapper, sql: str, params: Sequence[Any]) -> Result:
    try:
        return _run_prepared(db, sql, params)
    except NotSupportedError:
        # A migration has changed a column under the prepared plan. In a transaction, it is the
        # rollback that makes psycopg forget its statements.
        if db.in_atomic_block:
            raise
        with db.cursor() as cursor:
            cursor.execute("DEALLOCATE ALL")
        return _run_prepared(db, sql, params)


def _run_prepared(db: Any, sql: str, params: Sequence[Any]) -> Result:
    db.ensure_connection()
    with db.wrap_database_errors:
        # Django's own cursor writes the values into the SQL: fit for a log, but not to prepare.
        if db.queries_logged:
            cursor = db.cursor()
        else:
            cursor = db.make_cursor(db.Database.Cursor(db.connection))
        with cursor:
            cursor.execute(sql, params)
            driver = cursor.cursor
            has_rows = driver.rownumber is not None
            return Result(driver.fetchall() if has_rows else [], driver.rowcount)
