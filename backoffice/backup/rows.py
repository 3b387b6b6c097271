"""A table's rows as lines of JSON, and back. Nothing passes through `save()`."""

import base64
import json
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from django.db import connection
from django.db.models import Field, JSONField, Model, TextField
from django.db.models.functions import Cast

from core.encryption import SecretField

BATCH = 500
# Copied as the text that is stored: secrets stay encrypted, and JSON's null stays apart from SQL's.
VERBATIM = (SecretField, JSONField)


def fields_of(model: type[Model]) -> dict[str, Field[Any, Any]]:
    return {str(field.column): field for field in model._meta.local_fields if field.concrete}


def dump(model: type[Model]) -> Iterator[bytes]:
    values = [
        Cast(field.attname, TextField()) if isinstance(field, VERBATIM) else field.attname
        for field in fields_of(model).values()
    ]
    for row in model._base_manager.order_by("pk").values_list(*values).iterator(BATCH):
        yield json.dumps(row, default=_as_text).encode() + b"\n"


def load(model: type[Model], columns: list[str], lines: Iterable[bytes]) -> None:
    by_column, quote = fields_of(model), connection.ops.quote_name
    fields = [by_column[column] for column in columns]
    names, places = ", ".join(map(quote, columns)), ", ".join(["%s"] * len(columns))
    insert = f"INSERT INTO {quote(model._meta.db_table)} ({names}) VALUES ({places})"
    rows = (
        [_for_database(field, value) for field, value in zip(fields, json.loads(line), strict=True)]
        for line in lines
    )
    with connection.cursor() as cursor:
        while batch := list(islice(rows, BATCH)):
            cursor.executemany(insert, batch)


def _as_text(value: object) -> str:
    """`str` keeps the microseconds that Django's JSON encoder drops."""
    return base64.b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)


def _for_database(field: Field[Any, Any], value: Any) -> Any:
    if value is None or isinstance(field, VERBATIM):
        return value
    return field.get_db_prep_save(field.to_python(value), connection)
