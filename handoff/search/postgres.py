"""GIN indexes over expressions: no column, trigger or extension, so nothing can go stale."""

from zlib import crc32

from django.db import transaction
from django.db.backends.utils import CursorWrapper

from handoff.search.sources import CONTACTS, MASK, MESSAGES, REGISTRATIONS, TAILS, Source
from handoff.search.terms import Reading

_TAILS = " || ' ' || ".join(f"right(phone, {length})" for length in TAILS)
_VALUES = r"replace(jsonb_path_query_array(cadastral_data, '$.*')::text, '\n', ' ')"
_TEXTS = {
    MESSAGES: "text",
    CONTACTS: f"name || ' ' || {_TAILS}",
    REGISTRATIONS: f"{_VALUES} || translate({_VALUES}, '{MASK}', '')",
}
# A tsvector over 1 MB is an error, which would refuse the row itself.
_MAX_CHARACTERS = 70_000
# Matches that outgrow `work_mem` are kept as whole pages, and every text on those is parsed again.
_BITMAP_MEMORY = "64MB"


def install(cursor: CursorWrapper) -> None:
    """An index is named after its expression, so changing the expression replaces the index."""
    for source in _TEXTS:
        wanted = f"{source.index}_{crc32(_vector(source).encode()):08x}"
        cursor.execute(
            "SELECT indexname FROM pg_indexes"
            " WHERE schemaname = current_schema() AND starts_with(indexname, %s)",
            [f"{source.index}_"],
        )
        present = {name for (name,) in cursor.fetchall()}
        for outdated in present - {wanted}:
            cursor.execute(f'DROP INDEX "{outdated}"')
        if wanted not in present:
            # Inserts go to a pending list, which every search reads whole: keep it short.
            cursor.execute(
                f"CREATE INDEX {wanted} ON {source.table} USING gin ({_vector(source)})"
                " WITH (gin_pending_list_limit = 512)"
            )


@transaction.atomic  # to which the setting is local
def lookup(
    cursor: CursorWrapper, source: Source, readings: list[Reading], limit: int, *, probe: bool
) -> list[int]:
    distinct = "DISTINCT" if source is REGISTRATIONS else ""  # only they repeat a key
    order, star = ("", "") if probe else ("ORDER BY 1 DESC", ":*")
    cursor.execute(f"SET LOCAL work_mem = '{_BITMAP_MEMORY}'")
    # "+ 0" keeps the planner from walking the whole primary key in the hope of an early match.
    cursor.execute(
        f"SELECT {distinct} {source.key} + 0 FROM {source.table}"
        f" WHERE {_vector(source)} @@ to_tsquery('simple', %s) {order} LIMIT %s",
        [" | ".join(f"({' & '.join(reading)}{star})" for reading in readings), limit],
    )
    return [key for (key,) in cursor.fetchall()]


def _vector(source: Source) -> str:
    """Punctuation becomes spaces, or the parser would keep an e-mail or a URL as one word."""
    text = f"normalize(left({_TEXTS[source]}, {_MAX_CHARACTERS}), NFD)"
    folded = rf"lower(regexp_replace({text}, '[\u0300-\u036f]', '', 'g'))"
    return f"to_tsvector('simple', regexp_replace({folded}, '[^[:alnum:]]+', ' ', 'g'))"
