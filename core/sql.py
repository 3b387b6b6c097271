"""Running hand-written SQL on either database, and reading its rows as model instances.

It is for the few statements that every message runs, where the ORM spends several times longer
building a query than the database spends answering it. `QuerySet.raw` reads one model only, and
works out its columns anew on each call. On PostgreSQL these statements are prepared.
"""

from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from itertools import islice
from typing import Any, Generic, TypeVar
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connection, models
from django.db.transaction import TransactionManagementError

from core.prepared import Statement

M = TypeVar("M", bound=models.Model)
Row = Iterator[Any]  # each read takes its columns off the front

_SQLITE = connection.vendor == "sqlite"
_FIELD_FOR: dict[type, "models.Field[Any, Any]"] = {
    UUID: models.UUIDField(),
    datetime: models.DateTimeField(),
}


class Columns(Generic[M]):
    """A model's columns, or only some, under a table's alias. As text, it is their list."""

    def __init__(self, model: type[M], alias: str, *only: str) -> None:
        fields = [f for f in model._meta.fields if not only or f.primary_key or f.name in only]
        self._model, self._names = model, [field.attname for field in fields]
        self._text = ", ".join(f'{alias}."{field.column}"' for field in fields)
        self._converters = [(i, read) for i, f in enumerate(fields) if (read := _converter(f))]

    def __str__(self) -> str:
        return self._text

    def read(self, row: Row) -> M:
        values = list(islice(row, len(self._names)))
        for place, convert in self._converters:
            if values[place] is not None:
                values[place] = convert(values[place])
        return self._model.from_db(DEFAULT_DB_ALIAS, self._names, values)


def rows(statement: str, *values: object, lock: str = "") -> list[Row]:
    """`lock` is a clause such as FOR UPDATE. SQLite needs none: a transaction there is alone."""
    if lock and not connection.in_atomic_block:
        raise TransactionManagementError("A row lock needs a transaction")
    with connection.cursor() as cursor:
        cursor.execute(Statement(statement if _SQLITE else f"{statement} {lock}"), _adapted(values))
        return [iter(row) for row in cursor.fetchall()]


def write(statement: str, *values: object) -> int:
    """Returns how many rows changed."""
    with connection.cursor() as cursor:
        cursor.execute(Statement(statement), _adapted(values))
        return int(cursor.rowcount)


def _adapted(values: tuple[object, ...]) -> list[Any]:
    return [*map(_for_sqlite, values)] if _SQLITE else list(values)


def _for_sqlite(value: object) -> object:
    if isinstance(value, int) and abs(value) > models.BigIntegerField.MAX_BIGINT:
        return str(value)  # an id that cannot be bound; as text it matches no row
    field = _FIELD_FOR.get(type(value))
    return field.get_db_prep_value(value, connection) if field else value


def _converter(field: "models.Field[Any, Any]") -> Callable[[Any], Any] | None:
    """SQLite has no types for times, UUIDs and booleans."""
    if from_db_value := getattr(field, "from_db_value", None):
        return lambda value: from_db_value(value, None, connection)
    kind = field.target_field if isinstance(field, models.ForeignKey) else field
    if _SQLITE and isinstance(kind, models.DateTimeField):
        return lambda value: value.replace(tzinfo=UTC)
    if _SQLITE and isinstance(kind, models.UUIDField | models.BooleanField):
        return kind.to_python
    return None
