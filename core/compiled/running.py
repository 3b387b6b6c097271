"""Runs SQL through Django's connection, as a prepared statement on PostgreSQL."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper


class Result(NamedTuple):
    rows: list[Any]
    changed: int


def database() -> BaseDatabaseWrapper:
    return connections[DEFAULT_DB_ALIAS]


def run(db: BaseDatabaseWrapper, sql: str, params: Sequence[Any]) -> Result:
    try:
        with _cursor(db) as cursor, db.wrap_database_errors:
            cursor.execute(sql, params)
            driver = cursor.cursor
            # psycopg refuses to fetch from a statement without a result; SQLite gives no rows.
            has_result = db.vendor != "postgresql" or driver.rownumber is not None
            return Result(driver.fetchall() if has_result else [], driver.rowcount)
    except Exception:
        if db.in_atomic_block:  # as the ORM does, so that half of a transaction cannot commit
            db.needs_rollback = True
        raise


def _cursor(db: Any) -> Any:
    """Django's own cursor writes the values into the SQL: fit for a log, but not to prepare."""
    if db.vendor != "postgresql" or db.queries_logged:
        return db.cursor()
    db.ensure_connection()
    with db.wrap_database_errors:
        return db.make_cursor(db.Database.Cursor(db.connection))
