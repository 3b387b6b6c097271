"""FTS5 tables, kept by triggers so that they follow any write, not only `save()`."""

from collections.abc import Iterator

from django.db.backends.utils import CursorWrapper

from core.fulltext.sources import Groups, Reading, Source

# The tokenizer knows Unicode 6.1, and would take newer emoji and direction marks for letters.
_SEPARATORS = "".join(map(chr, [*range(0x2066, 0x206A), *range(0x1F300, 0x1FB00)]))


def install(cursor: CursorWrapper, source: Source) -> None:
    """If any part is missing or different, writes may have gone unseen: index all again."""
    cursor.execute("SELECT sql FROM sqlite_master")
    present = {sql for (sql,) in cursor.fetchall()}
    parts = _parts(source)
    if present.issuperset(parts.values()):
        return
    for name, statement in parts.items():
        cursor.execute(f"DROP {name}")
        cursor.execute(statement)
    cursor.execute(f"INSERT INTO {source.index}(rowid, words) {_rows(source, 'true')}")


def uninstall(cursor: CursorWrapper, index: str) -> None:
    for event in ("insert", "delete", "update"):
        cursor.execute(f"DROP TRIGGER IF EXISTS {index}_{event}")
    cursor.execute(f"DROP TABLE IF EXISTS {index}")


def newest_first(
    cursor: CursorWrapper, source: Source, readings: list[Reading], *, prefix: bool
) -> Iterator[int]:
    sql, terms = selection(source, readings, prefix=prefix)
    cursor.execute(f"{sql} ORDER BY rowid DESC", [terms])
    return (key for (key,) in cursor)


def selection(source: Source, readings: list[Reading], *, prefix: bool) -> tuple[str, str]:
    """A query for the keys that match, and its one parameter."""
    quoted = (" ".join(f'"{word}"' for word in reading) for reading in readings)
    star = "*" if prefix else ""
    terms = " OR ".join(f"({words}{star})" for words in quoted)
    return f"SELECT rowid FROM {source.index} WHERE words MATCH %s", terms


def holders(
    cursor: CursorWrapper, source: Source, queries: list[Groups], where: str, limit: int
) -> list[list[int]]:
    # CROSS JOIN fixes the order: the index leads, and stops at the limit.
    sql = (
        f"SELECT {source.index}.rowid FROM {source.index} CROSS JOIN {source.table} AS found"
        f" ON found.{source.key} = {source.index}.rowid"
        f" WHERE {source.index}.words MATCH %s AND ({where}) LIMIT %s"
    )
    found = []
    for groups in queries:
        either = (" OR ".join(f'"{word}"' for word in group) for group in groups)
        cursor.execute(sql, [" AND ".join(f"({words})" for words in either), limit])
        found.append([key for (key,) in cursor.fetchall()])
    return found


def _rows(source: Source, condition: str) -> str:
    plain = f"SELECT {source.key}, {source.columns[0]} FROM {source.table} WHERE {{}}"
    return (source.sqlite_rows or plain).format(condition)


def _parts(source: Source) -> dict[str, str]:
    """How to drop each part, and how to create it."""
    index, table, watched = source.index, source.table, (source.key, *source.columns)
    changed = " OR ".join(f"old.{column} IS NOT new.{column}" for column in watched)
    triggers = {
        "insert": f"INSERT ON {table} {_refresh(source, 'new')}",
        "delete": f"DELETE ON {table} {_refresh(source, 'old')}",
        "update": (
            f"UPDATE OF {', '.join(watched)} ON {table} WHEN {changed}"
            f" {_refresh(source, 'old', 'new')}"
        ),
    }
    tokenizer = f"unicode61 remove_diacritics 2 separators '{_SEPARATORS}'"
    return {
        f"TABLE IF EXISTS {index}": (
            f'CREATE VIRTUAL TABLE {index} USING fts5(words, columnsize=0, tokenize="{tokenizer}")'
        ),
        **{
            f"TRIGGER IF EXISTS {index}_{name}": f"CREATE TRIGGER {index}_{name} AFTER {body}"
            for name, body in triggers.items()
        },
    }


def _refresh(source: Source, *versions: str) -> str:
    steps = (
        f"DELETE FROM {source.index} WHERE rowid = {key};"
        f" INSERT INTO {source.index}(rowid, words)"
        f" {_rows(source, f'{source.key} = {key}')};"
        for key in (f"{version}.{source.key}" for version in versions)
    )
    return f"BEGIN {' '.join(steps)} END"
