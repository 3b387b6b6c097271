"""The full-text indexes, on either database."""

from typing import Any

from django.db import connection, connections, transaction

from handoff.search import postgres, sqlite
from handoff.search.sources import SOURCES, Source
from handoff.search.terms import Reading


def install(using: str, **signal: Any) -> None:
    """Runs after every `migrate`, and changes nothing when all is in place.

    A migration would not do: SQLite alters a table by rebuilding it, which drops its triggers,
    so any later migration could leave the index silently behind.
    """
    database = connections[using]
    if not {source.table for source in SOURCES} <= set(database.introspection.table_names()):
        return
    with transaction.atomic(using), database.cursor() as cursor:
        (sqlite.install if database.vendor == "sqlite" else postgres.install)(cursor)


def newest_keys(source: Source, readings: list[Reading], limit: int) -> list[int]:
    return _keys(source, readings, limit, probe=False)


def keys_if_few(source: Source, words: Reading, limit: int) -> list[int] | None:
    """All that hold these whole words, or None if too many do. Unsorted, so it stops early."""
    keys = _keys(source, [words], limit + 1, probe=True)
    return keys if len(keys) <= limit else None


def _keys(source: Source, readings: list[Reading], limit: int, *, probe: bool) -> list[int]:
    lookup = sqlite.lookup if connection.vendor == "sqlite" else postgres.lookup
    with connection.cursor() as cursor:
        return lookup(cursor, source, readings, limit, probe=probe)
