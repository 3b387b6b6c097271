"""The full-text indexes, on either database."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models.expressions import RawSQL

from core.fulltext import postgres, sqlite
from core.fulltext.sources import REGISTERED, Groups, Reading, Source

MANY_WORDS = 40


def install(using: str, **signal: Any) -> None:
    """Runs after every `migrate`, and changes nothing when all is in place.

    A migration would not do: SQLite alters a table by rebuilding it, which drops its triggers,
    so any later migration could leave the index silently behind.
    """
    database = connections[using]
    tables = database.introspection.table_names()
    build = sqlite.install if database.vendor == "sqlite" else postgres.install
    for source in REGISTERED.values():
        if source.table not in tables:
            continue
        with transaction.atomic(using), database.cursor() as cursor:
            described = database.introspection.get_table_description(cursor, source.table)
            if set(source.columns) <= {column.name for column in described}:
                build(cursor, source)


def uninstall(index: str, database: BaseDatabaseWrapper) -> None:
    """For a migration that drops an indexed column: SQLite refuses while a trigger names it."""
    if database.vendor == "sqlite":
        with database.cursor() as cursor:
            sqlite.uninstall(cursor, index)


def holders(source: Source, queries: list[Groups], *, where: str, limit: int) -> list[list[int]]:
    """For each query, the keys of up to `limit` rows that match it, in no order.

    Words are letters and digits only. `where` is SQL of ours, which calls the row `found`.
    """
    find = sqlite.holders if connection.vendor == "sqlite" else postgres.holders
    possible = [groups for groups in queries if all(groups)]
    with connection.cursor() as cursor:
        found = iter(find(cursor, source, possible, where, limit) if possible else [])
    return [next(found) if all(groups) else [] for groups in queries]


def narrowed(source: Source, words: Sequence[str]) -> Sequence[str]:
    """Words that match the same rows as these, at less cost.

    PostgreSQL tests every word of a query for each row that matches, and of a misspelt word's
    hundreds of corrections few exist.
    """
    if connection.vendor == "sqlite" or len(words) <= MANY_WORDS:
        return words
    found = holders(source, [[[word]] for word in words], where="true", limit=1)
    return [word for word, keys in zip(words, found, strict=True) if keys]


@contextmanager
def newest_first(
    source: Source, readings: list[Reading], *, prefix: bool = True
) -> Iterator[Iterator[int]]:
    """The keys that match any reading, from the highest down, read only as far as they are used."""
    find = sqlite.newest_first if connection.vendor == "sqlite" else postgres.newest_first
    with connection.cursor() as cursor:
        yield find(cursor, source, readings, prefix=prefix)


def keys_holding(
    sources: tuple[Source, ...], words: Reading, *, prefix: bool, unless: tuple[Source, ...] = ()
) -> RawSQL:
    """A subquery, for `pk__in`: the keys for which any one of these sources holds all the words,
    and none of those in `unless` does."""
    selection = sqlite.selection if connection.vendor == "sqlite" else postgres.selection
    queries = {each: selection(each, [words], prefix=prefix) for each in (*sources, *unless)}
    holding = " UNION ALL ".join(queries[source][0] for source in sources)
    sql = " EXCEPT ".join([holding, *(queries[source][0] for source in unless)])
    return RawSQL(sql, [terms for _, terms in queries.values()])
