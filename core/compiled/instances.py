"""Writing one model instance. Unlike `Model.save`, these send no signal and run no override."""

from collections.abc import Sequence
from functools import cache
from typing import Any, TypeVar

from django.core.exceptions import ObjectDoesNotExist
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Field, Model

from core.compiled.running import database, run

M = TypeVar("M", bound=Model)
Fields = Sequence["Field[Any, Any]"]


def insert(instance: M) -> M:
    """For a model whose id the database gives."""
    db = database()
    sql, fields = _insert_sql(type(instance))
    [(instance.pk,)] = run(db, f"{sql} RETURNING id", _values(db, instance, fields, add=True)).rows
    instance._state.adding, instance._state.db = False, db.alias
    return instance


def insert_unless_stored(instance: Model) -> None:
    """Does nothing where a unique constraint forbids the row. The instance gets no id."""
    db = database()
    sql, fields = _insert_sql(type(instance))
    run(db, f"{sql} ON CONFLICT DO NOTHING", _values(db, instance, fields, add=True))


def save(instance: Model, *names: str) -> None:
    """Write the named fields of a stored row."""
    db = database()
    sql, fields = _update_sql(type(instance), names)
    pk = instance._meta.pk.get_db_prep_value(instance.pk, db)
    if not run(db, sql, [*_values(db, instance, fields, add=False), pk]).changed:
        raise ObjectDoesNotExist(f"{instance._meta.label} {instance.pk} is gone.")


def _values(db: BaseDatabaseWrapper, instance: Model, fields: Fields, *, add: bool) -> list[Any]:
    return [field.get_db_prep_save(field.pre_save(instance, add), db) for field in fields]


@cache
def _insert_sql(model: type[Model]) -> tuple[str, Fields]:
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    marks = ", ".join("%s" for _ in fields)
    return f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES ({marks})', fields


@cache
def _update_sql(model: type[Model], names: tuple[str, ...]) -> tuple[str, Fields]:
    by_name = {field.name: field for field in model._meta.concrete_fields}
    fields = [by_name[name] for name in names]
    columns = ", ".join(f'"{field.column}" = %s' for field in fields)
    return f'UPDATE "{model._meta.db_table}" SET {columns} WHERE id = %s', fields
