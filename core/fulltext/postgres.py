"""GIN indexes over expressions: no column, trigger or extension, so nothing can go stale.

GIN gives all of a word's matches or none, in no order. So where a source is `in_eras`, each word is
indexed behind the number of its row's era, as in "e12xprazo", and a search asks for one era at a
time, the latest first, until it has enough.
"""

from collections.abc import Iterator
from zlib import crc32

from django.db import transaction
from django.db.backends.utils import CursorWrapper

from core.fulltext.sources import Groups, Reading, Source

# A tsvector over 1 MB is an error, which would refuse the row itself.
_MAX_CHARACTERS = 70_000
# Matches that outgrow `work_mem` are kept as whole pages, and every text on those is parsed again.
_BITMAP_MEMORY = "64MB"
_ERA_KEYS = 65_536


def install(cursor: CursorWrapper, source: Source) -> None:
    """An index is named after its expression, so changing the expression replaces the index."""
    wanted = f"{source.index}_{crc32(_vector(source).encode()):08x}"
    cursor.execute(
        "SELECT indexname FROM pg_indexes"
        " WHERE schemaname = current_schema() AND starts_with(indexname, %s)",
        [f"{source.index}_"],
    )
    present = {name for (name,) in cursor.fetchall()}
    if wanted not in present:
        # Inserts go to a pending list, which every search reads whole: keep it short.
        cursor.execute(
            f"CREATE INDEX {wanted} ON {source.table} USING gin ({_vector(source)})"
            " WITH (gin_pending_list_limit = 512)"
        )
    for outdated in present - {wanted}:  # last, since it keeps even readers waiting
        cursor.execute(f'DROP INDEX "{outdated}"')


def newest_first(
    cursor: CursorWrapper, source: Source, readings: list[Reading], *, prefix: bool
) -> Iterator[int]:
    for era in _eras(cursor, source):
        marked = [tuple(era + word for word in reading) for reading in readings]
        sql, terms = selection(source, marked, prefix=prefix)
        cursor.execute(f"SELECT ARRAY({sql} ORDER BY 1 DESC)", [terms])
        yield from cursor.fetchone()[0]


def _eras(cursor: CursorWrapper, source: Source) -> list[str]:
    """What the words of each begin with, the latest first."""
    if not source.in_eras:
        return [""]
    cursor.execute(
        f"SELECT generate_series(max({source.key}) / {_ERA_KEYS}, min({source.key}) / {_ERA_KEYS},"
        f" -1) FROM {source.table}"
    )
    return [f"e{era}x" for (era,) in cursor.fetchall()]


def selection(source: Source, readings: list[Reading], *, prefix: bool) -> tuple[str, str]:
    """A query for the keys that match, and its one parameter."""
    distinct = "DISTINCT" if source.repeats_keys else ""
    star = ":*" if prefix else ""
    # "+ 0" keeps the planner from walking the whole primary key in the hope of an early match.
    return (
        f"SELECT {distinct} {source.key} + 0 FROM {source.table}"
        f" WHERE {_vector(source)} @@ to_tsquery('simple', %s)",
        " | ".join(f"({' & '.join(reading)}{star})" for reading in readings),
    )


@transaction.atomic  # to which the settings are local
def holders(
    cursor: CursorWrapper, source: Source, queries: list[Groups], where: str, limit: int
) -> list[list[int]]:
    # Hoping for an early match, the planner would rather parse the table's rows one by one.
    cursor.execute(
        f"SET LOCAL work_mem = '{_BITMAP_MEMORY}'; SET LOCAL enable_seqscan = off;"
        " SET LOCAL jit = off"
    )
    terms = [" & ".join(f"({' | '.join(group)})" for group in groups) for groups in queries]
    # OFFSET 0 keeps the condition from being used to reach the rows by another index.
    cursor.execute(
        f"SELECT ARRAY(SELECT found.{source.key} FROM (SELECT * FROM {source.table}"
        f" WHERE {_vector(source)} @@ to_tsquery('simple', asked.terms) OFFSET 0) AS found"
        f" WHERE {where} LIMIT %s)"
        " FROM unnest(%s::text[]) WITH ORDINALITY AS asked(terms, place) ORDER BY asked.place",
        [limit, terms],
    )
    return [keys for (keys,) in cursor.fetchall()]


def _vector(source: Source) -> str:
    """Punctuation becomes spaces, or the parser would keep an e-mail or a URL as one word."""
    text = f"normalize(left({source.postgres_text or source.columns[0]}, {_MAX_CHARACTERS}), NFD)"
    folded = rf"lower(regexp_replace({text}, '[\u0300-\u036f]', '', 'g'))"
    gap = "' '"
    if source.in_eras:
        folded, gap = f"' ' || {folded}", f"' e' || ({source.key} / {_ERA_KEYS})::text || 'x'"
    return f"to_tsvector('simple', regexp_replace({folded}, '[^[:alnum:]]+', {gap}, 'g'))"
