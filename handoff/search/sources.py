"""What the inbox's search indexes."""

from functools import reduce

from core.fulltext.sources import Source, register

_TAILS = range(4, 16)  # every ending of a phone is a word, so any run of its digits is a prefix
_MASK = "-./()+ "  # registration values are indexed both with and without these

_SQLITE_TAILS = " || ' ' || ".join(f"substr(phone, -{length})" for length in _TAILS)
_POSTGRES_TAILS = " || ' ' || ".join(f"right(phone, {length})" for length in _TAILS)
_UNMASKED = reduce(lambda sql, mark: f"replace({sql}, '{mark}', '')", _MASK, "value")


def _postgres_values(column: str) -> str:
    values = rf"replace(jsonb_path_query_array({column}, '$.*')::text, '\n', ' ')"
    return f"{values} || translate({values}, '{_MASK}', '')"


MESSAGES = Source("search_messages", "conversations_message", "id", ("text",), in_eras=True)
CONTACTS = Source(
    "search_contacts",
    "conversations_contact",
    "id",
    ("name", "phone"),
    sqlite_rows=f"SELECT id, name || ' ' || {_SQLITE_TAILS} FROM conversations_contact WHERE {{}}",
    postgres_text=f"name || ' ' || {_POSTGRES_TAILS}",
)
RECORDS = Source(
    "search_records",
    "conversations_contact",
    "id",
    ("fields", "external_id"),
    sqlite_rows=(
        "SELECT id, external_id || ' ' || coalesce("
        f"(SELECT group_concat(value || ' ' || {_UNMASKED}, ' ') FROM json_each(fields)), ''"
        ") FROM conversations_contact WHERE {}"
    ),
    postgres_text=f"external_id || ' ' || {_postgres_values('fields')}",
)
# What was said in a conversation, which may never have been confirmed.
REGISTRATIONS = Source(
    "search_registrations",
    "conversations_session",
    "contact_id",
    ("cadastral_data",),
    sqlite_rows=(
        f"SELECT contact_id, group_concat(value || ' ' || {_UNMASKED}, ' ')"
        " FROM conversations_session, json_each(cadastral_data) WHERE {} GROUP BY contact_id"
    ),
    postgres_text=_postgres_values("cadastral_data"),
    repeats_keys=True,
)
FILES = Source("search_files", "conversations_attachment", "message_id", ("name",))
NOTES = Source("search_notes", "handoff_note", "id", ("text",))
SOURCES = tuple(map(register, (MESSAGES, CONTACTS, RECORDS, REGISTRATIONS, FILES, NOTES)))
