"""FTS5 tables, kept by triggers so that they follow any write, not only `save()`."""

from functools import reduce

from django.db.backends.utils import CursorWrapper

from handoff.search.sources import CONTACTS, MASK, MESSAGES, REGISTRATIONS, TAILS, Source
from handoff.search.terms import Reading

_TAILS = " || ' ' || ".join(f"substr(phone, -{length})" for length in TAILS)
_UNMASKED = reduce(lambda sql, mark: f"replace({sql}, '{mark}', '')", MASK, "value")
# Each gives (key, words) for the rows that meet a condition. A trigger names no model's table
# but its own: SQLite would refuse to rebuild the other one in a migration.
_ROWS = {
    MESSAGES: f"SELECT id, text FROM {MESSAGES.table} WHERE {{}}",
    CONTACTS: f"SELECT id, name || ' ' || {_TAILS} FROM {CONTACTS.table} WHERE {{}}",
    REGISTRATIONS: (
        f"SELECT contact_id, group_concat(value || ' ' || {_UNMASKED}, ' ')"
        f" FROM {REGISTRATIONS.table}, json_each(cadastral_data) WHERE {{}} GROUP BY contact_id"
    ),
}
# The tokenizer knows Unicode 6.1, and would take newer emoji and direction marks for letters.
_SEPARATORS = "".join(map(chr, [*range(0x2066, 0x206A), *range(0x1F300, 0x1FB00)]))


def install(cursor: CursorWrapper) -> None:
    """If any part is missing or different, writes may have gone unseen: index all again."""
    cursor.execute("SELECT sql FROM sqlite_master")
    present = {sql for (sql,) in cursor.fetchall()}
    for source, rows in _ROWS.items():
        parts = _parts(source)
        if present.issuperset(parts.values()):
            continue
        for name, statement in parts.items():
            cursor.execute(f"DROP {name}")
            cursor.execute(statement)
        cursor.execute(f"INSERT INTO {source.index}(rowid, words) {rows.format('true')}")


def lookup(
    cursor: CursorWrapper, source: Source, readings: list[Reading], limit: int, *, probe: bool
) -> list[int]:
    sql = f"SELECT rowid FROM {source.index} WHERE words MATCH %s ORDER BY rowid DESC LIMIT %s"
    quoted = (" ".join(f'"{word}"' for word in reading) for reading in readings)
    star = "" if probe else "*"
    cursor.execute(sql, [" OR ".join(f"({words}{star})" for words in quoted), limit])
    return [key for (key,) in cursor.fetchall()]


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
        f" {_ROWS[source].format(f'{source.key} = {key}')};"
        for key in (f"{version}.{source.key}" for version in versions)
    )
    return f"BEGIN {' '.join(steps)} END"
