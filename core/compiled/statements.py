"""A query's SQL, with holes for the arguments of the function that built it."""

import re
from collections.abc import Callable, Sequence
from datetime import datetime
from typing import Any, get_args, get_type_hints
from uuid import UUID

from django.db import models
from django.db.models.sql.compiler import SQLCompiler
from django.db.transaction import TransactionManagementError

from core.compiled.running import Result, database, run

_LARGEST = models.BigIntegerField.MAX_BIGINT
_FIELDS: dict[type, "models.Field[Any, Any]"] = {
    int: models.BigIntegerField(),
    str: models.TextField(),
    UUID: models.UUIDField(),
    datetime: models.DateTimeField(),
}


class Argument(models.Expression):
    """Stands for one of the function's arguments while its query is compiled."""

    def __init__(self, position: int, annotation: type) -> None:
        kind, *_ = get_args(annotation) or [annotation]  # the first of `int | None`
        super().__init__(output_field=_FIELDS[kind])
        self.position = position

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, tuple[Any, ...]]:
        return "%s", (self,)


def arguments_of(build: Callable[..., Any]) -> list[Argument]:
    hints = [hint for name, hint in get_type_hints(build).items() if name != "return"]
    return [Argument(position, hint) for position, hint in enumerate(hints)]


class Statement:
    def __init__(self, compiler: SQLCompiler) -> None:
        sql, params = compiler.as_sql()
        if compiler.connection.vendor == "postgresql":
            sql = _with_constants(compiler.connection, sql, params)
            params = tuple(param for param in params if isinstance(param, Argument))
        self._sql, self._params = sql, params
        self._locks = compiler.query.select_for_update

    def run(self, given: Sequence[Any]) -> Result:
        db = database()
        if self._locks and not db.in_atomic_block:
            raise TransactionManagementError("A row lock needs a transaction")
        if any(isinstance(value, int) and abs(value) > _LARGEST for value in given):
            return Result([], 0)  # as in the ORM, an id that no column can hold matches nothing
        values = [
            param.output_field.get_db_prep_value(given[param.position], db)
            if isinstance(param, Argument)
            else param
            for param in self._params
        ]
        return run(db, self._sql, values)


def _with_constants(db: Any, sql: str, params: Sequence[Any]) -> str:
    """A prepared plan can use a partial index only if it sees the constant that selects it."""
    remaining = iter(params)

    def fill(mark: re.Match[str]) -> str:
        if mark[0] == "%%" or isinstance(param := next(remaining), Argument):
            return mark[0]
        return str(db.ops.compose_sql("%s", [param])).replace("%", "%%")

    return re.sub("%[%s]", fill, sql)
