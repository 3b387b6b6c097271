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
    values = _values(db, instance, fields, add=True)
    if db.vendor == "sqlite":  # which has had RETURNING only since 3.35
        instance.pk = run(db, sql, values).last_id
    else:
        [(instance.pk,)] = run(db, f"{sql} RETURNING id", values).rows
    instance._state.adding, instance._state.db = False, db.alias
    return instance


def insert_unless_stored(instance: Model) -> None:
    """Does nothing where a unique constraint forbids the row. The instance gets no id."""
    db = database()
    sql, fields = _insert_sql(type(instance))
    run(db, f"{sql} ON CONFLICT DO NOTHING", _values(db, instance, fields, add=True))


def save(instance: Model, *names: str, same: tuple[str, ...] = ()) -> None:
    """Write the named fields. Raises if the row is gone, or differs in a field named in `same`."""
    db = database()
    sql, fields = _update_sql(type(instance), names, ("id", *same))
    if not run(db, sql, _values(db, instance, fields, add=False)).changed:
        raise ObjectDoesNotExist(f"{instance._meta.label} {instance.pk} is gone or has changed.")


def _values(db: BaseDatabaseWrapper, instance: Model, fields: Fields, *, add: bool) -> list[Any]:
    return [field.get_db_prep_save(field.pre_save(instance, add), db) for field in fields]


@cache
def _insert_sql(model: type[Model]) -> tuple[str, Fields]:
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    marks = ", ".join("%s" for _ in fields)
    return f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES ({marks})', fields


@cache
def _update_sql(
    model: type[Model], written: tuple[str, ...], matched: tuple[str, ...]
) -> tuple[str, Fields]:
    fields = {field.name: field for field in model._meta.concrete_fields}
    changes = ", ".join(f'"{fields[name].column}" = %s' for name in written)
    condition = " AND ".join(f'"{fields[name].column}" = %s' for name in matched)
    sql = f'UPDATE "{model._meta.db_table}" SET {changes} WHERE {condition}'
    return sql, [fields[name] for name in (*written, *matched)]
