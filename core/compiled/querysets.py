"""Decorators for a function that builds a queryset. The decorated function runs the query.

    @compiled.rows
    def waiting(contact_id: int) -> QuerySet[Message]:
        return Message.objects.filter(contact=contact_id, handled_by="pending")

The body runs once, with stand-ins for its arguments. So these are positional, are an `int`, `str`,
`UUID` or `datetime`, and go straight into a filter or an update: the body cannot branch on them.
The queryset gives instances, with `select_related` and `only` if need be, or `values_list` tuples.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, TypeVar, TypeVarTuple

from django.db.models import QuerySet
from django.db.models.query import ModelIterable, ValuesListIterable, get_related_populators
from django.db.models.sql import UpdateQuery

from core.compiled.running import database
from core.compiled.statements import Statement, arguments_of

A = TypeVarTuple("A")
R = TypeVar("R")
Update = tuple[QuerySet[Any], dict[str, Any]]


def rows(build: Callable[[*A], QuerySet[Any, R]]) -> Callable[[*A], list[R]]:
    select = cache(lambda: _Select(_built(build)))
    return lambda *given: select().fetch(given)


def first(build: Callable[[*A], QuerySet[Any, R]]) -> Callable[[*A], R | None]:
    """In the queryset's own order."""
    select = cache(lambda: _Select(_built(build)[:1]))
    return lambda *given: next(iter(select().fetch(given)), None)


def get(build: Callable[[*A], QuerySet[Any, R]]) -> Callable[[*A], R]:
    """For a filter that one row matches at most. Raises the model's `DoesNotExist`."""
    select = cache(lambda: _Select(_built(build).order_by()))
    return lambda *given: select().fetch_one(given)


def exists(build: Callable[[*A], QuerySet[Any]]) -> Callable[[*A], bool]:
    select = cache(lambda: _Select(_built(build).order_by().values_list("pk")[:1]))
    return lambda *given: bool(select().fetch(given))


def update(build: Callable[[*A], Update]) -> Callable[[*A], int]:
    """The function returns the rows and their new values; its caller gets how many changed."""

    @cache
    def statement() -> Statement:
        queryset, values = _built(build)
        query = queryset.query.chain(UpdateQuery)
        query.add_update_values(values)
        return Statement(query.get_compiler(connection=database()))

    return lambda *given: statement().run(given).changed


def _built(build: Callable[..., Any]) -> Any:
    return build(*arguments_of(build))


class _Select:
    def __init__(self, queryset: Any) -> None:
        self._model = queryset.model
        self._compiler = compiler = queryset.query.get_compiler(connection=database())
        self._statement = Statement(compiler)
        self._converters = compiler.get_converters([column for column, *_ in compiler.select])
        self._read = _reader(queryset, compiler)

    def fetch(self, given: Sequence[Any]) -> list[Any]:
        found = self._compiler.apply_converters(self._statement.run(given).rows, self._converters)
        return [self._read(row) for row in found]

    def fetch_one(self, given: Sequence[Any]) -> Any:
        if not (found := self.fetch(given)):
            raise self._model.DoesNotExist(f"No {self._model.__name__} matches.")
        [row] = found
        return row


def _reader(queryset: Any, compiler: Any) -> Callable[[Sequence[Any]], Any]:
    if queryset._iterable_class is ValuesListIterable:
        return tuple
    if queryset._iterable_class is not ModelIterable or queryset.query.annotation_select:
        raise TypeError("A compiled query gives plain instances, or the tuples of values_list")
    alias, own = compiler.connection.alias, compiler.klass_info["select_fields"]
    names = [compiler.select[position][0].target.attname for position in own]
    # The stubs describe Django 6's signature.
    related = get_related_populators(compiler.klass_info, compiler.select, alias)  # type: ignore[call-arg]

    def read(row: Sequence[Any]) -> Any:
        instance = queryset.model.from_db(alias, names, row[: len(names)])
        for populator in related:
            populator.populate(row, instance)
        return instance

    return read
