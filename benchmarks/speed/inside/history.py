"""Fills an empty installation with a long history, by one statement for each table.

Whatever its length, the latest conversations are the same: only the past grows. It takes the
models to use, so that it can also fill the tables of an earlier release.
"""

from typing import Any

from django.apps.registry import Apps
from django.db import connection, transaction

from core.fulltext import index
from core.fulltext.sources import REGISTERED

PER_CONVERSATION = 10  # messages; there is a contact for each conversation
OPEN, RECENT = 60, 300  # conversations that wait for a person, and that began in the last week
TEAMS = 4  # departments, each with one operator; they and the users are numbered from 1
WORDS = ("orçamento", "prazo", "entrega", "banner", "cartão", "arquivo", "pagamento")
OLD_WORD = "carnaval"  # in a seventh of the older half of the messages, and in no later one
NAMES = ("Maria", "José", "Ana", "João", "Luiza", "Pedro", "Carla", "Paulo", "Rita", "Davi", "Eva")

# In the SQL below a row is `n`, the `i`th of conversation `c`, which has `later` ones after it.
_IS_TRANSFERRED = "later % 10 = 1"  # its customer goes on in the next conversation
_CONTACT = f"CASE WHEN {_IS_TRANSFERRED} THEN c + 2 ELSE c + 1 END"
_IS_OPEN = f"later < {OPEN} AND NOT {_IS_TRANSFERRED}"
_TEAM = f"later % {TEAMS} + 1"
_PHONE = "CAST(5511900000000 + later AS text)"


def fill(apps: Apps, messages: int) -> None:
    """The search indexes are dropped for speed: `migrate` builds them again."""
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            for name in REGISTERED:
                index.uninstall(name, connection)
        else:
            cursor.execute("SET session_replication_role = replica")  # no checks of foreign keys
            cursor.execute("SELECT indexname FROM pg_indexes WHERE indexname LIKE 'search\\_%'")
            for (name,) in cursor.fetchall():
                cursor.execute(f"DROP INDEX {name}")
    conversations = messages // PER_CONVERSATION
    with transaction.atomic():
        for label, each, columns in _tables(conversations):
            _insert(apps.get_model(label), conversations, each, columns)


def settle() -> None:
    """What PostgreSQL's autovacuum would have done by now."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")


def _tables(conversations: int) -> list[tuple[str, int, dict[str, str]]]:
    name = f"{_pick('later', NAMES)} || ' Silva' || later"
    registration = _json(f"""'{{"nome": "' || {name} || '", "email": "c' || later || '@a.com"}}'""")
    session, turn = _uuid("c"), _uuid("c + 10000000")
    is_old = f"c < {conversations // 2} AND n % 7 = 3"
    word = f"CASE WHEN {is_old} THEN '{OLD_WORD}' ELSE {_pick('(later * 10 + i)', WORDS)} END"
    states = ("NEW", "TRIAGE", "HANDOFF_PENDING", "HUMAN", "CLOSED")
    contact = {"name": name, "phone": _PHONE, "fields": registration, "created_at": _at("0")}
    sessions = {
        "id": session,
        "contact_id": _CONTACT,
        "number_id": "1",
        "phone_number": _PHONE,
        "state": f"CASE WHEN {_IS_OPEN} THEN 'HANDOFF_PENDING' ELSE 'CLOSED' END",
        "outcome": f"CASE WHEN {_IS_TRANSFERRED} THEN 'transferred' ELSE '' END",
        "chain": f"CASE later % 10 WHEN 1 THEN {session} WHEN 0 THEN {_uuid('c - 1')} END",
        "department_id": _TEAM,
        "operator_id": f"CASE WHEN NOT ({_IS_OPEN}) THEN {_TEAM} END",
        "service": "'Cartoes'",
        "qualification_data": _json("""'{"tiragem": "500"}'"""),
        "cadastral_data": registration,
        "created_at": _at("0"),
        "waiting_since": f"CASE WHEN {_IS_OPEN} THEN {_at('60')} END",
        "closed_at": f"CASE WHEN NOT ({_IS_OPEN}) THEN {_at('300')} END",
        **dict.fromkeys(["confirmed_at", "handed_off_at"], _at("60")),
        **dict.fromkeys(["first_reply_at", "last_message_at", "updated_at"], _at("270")),
    }
    messages = {
        "contact_id": _CONTACT,
        "session_id": session,
        "number_id": "1",
        "author": "CASE WHEN i % 2 = 0 THEN 'customer' WHEN i < 6 THEN 'bot' ELSE 'operator' END",
        "operator_id": f"CASE WHEN i IN (7, 9) THEN {_TEAM} END",
        "status": _pick("i", ("received", "read")),
        "handled_by": _pick("i", ("person", "")),
        "price_category": _pick("i", ("", "service")),
        "turn": f"CASE WHEN i < 6 THEN {turn} END",
        "provider_id": "'wamid.' || n",
        "text": f"'Sobre o ' || {word} || ' do pedido p' || (later * 10 + i) || 'x'",
        **dict.fromkeys(["created_at", "status_at"], _at("i * 30")),
    }
    transitions = {
        "session_id": session,
        "source": _pick("i", states[:-1]),
        "target": _pick("i", states[1:]),
        "cause": _pick("i", ("message", "agent", "operator", "operator")),
        "user_id": f"CASE WHEN i > 1 THEN {_TEAM} END",
        "at": _at("i * 60"),
    }
    traces = {
        "turn": turn,
        "contact_id": _CONTACT,
        "subject": _dashed_uuid("c"),
        "output": """'{"codigo": 1, "mensagem": "Certo! Conte-me um pouco mais, por favor."}'""",
        "input_tokens": "2000",
        "created_at": _at("i * 60"),
    }
    notes = {
        "session_id": session,
        "kind": f"CASE WHEN {_IS_TRANSFERRED} THEN 'transfer' ELSE 'note' END",
        "author_id": _TEAM,
        "text": "'Cliente pediu retorno amanhã'",
        "created_at": _at("200"),
    }
    return [
        ("conversations.Contact", 1, contact),
        ("conversations.ContactId", 1, {"contact_id": "c + 1", "key": _PHONE}),
        ("conversations.Session", 1, sessions),
        ("conversations.Message", PER_CONVERSATION, messages),
        ("conversations.Transition", 4, transitions),
        ("agents.Trace", 3, traces),
        ("handoff.Note", 1, notes),
    ]


def _insert(model: Any, conversations: int, each: int, sql: dict[str, str]) -> None:
    """Of the model's columns, those without SQL take their defaults."""
    fields = [f for f in model._meta.concrete_fields if f.column in sql or not f.primary_key]
    names = ", ".join(f'"{field.column}"' for field in fields)
    escaped = {column: value.replace("%", "%%") for column, value in sql.items()}
    values = ", ".join(escaped.get(field.column, "%s") for field in fields)
    defaults = [
        field.get_db_prep_save(field.get_default(), connection)
        for field in fields
        if field.column not in sql
    ]
    with connection.cursor() as cursor:
        cursor.execute(
            "WITH RECURSIVE series(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM series"
            f" WHERE n + 1 < {conversations * each})"
            f" INSERT INTO {model._meta.db_table} ({names}) SELECT {values}"
            f" FROM (SELECT n, n %% {each} AS i, n / {each} AS c,"
            f" {conversations - 1} - n / {each} AS later FROM series) AS numbered",
            defaults,
        )


def _pick(number: str, texts: tuple[str, ...]) -> str:
    cases = " ".join(f"WHEN {place} THEN '{text}'" for place, text in enumerate(texts))
    return f"CASE {number} % {len(texts)} {cases} END"


def _at(seconds: str) -> str:
    """So long after the conversation began. All but the recent ones began over 40 days ago."""
    ago = f"(600 + later * 900 + CASE WHEN later < {RECENT} THEN 0 ELSE 3456000 END - {seconds})"
    if connection.vendor == "sqlite":
        return f"datetime('now', -{ago} || ' seconds')"
    return f"now() - {ago} * interval '1 second'"


def _json(text: str) -> str:
    return text if connection.vendor == "sqlite" else f"CAST({text} AS jsonb)"


def _dashed_uuid(number: str) -> str:
    """Scattered, as random ones are."""
    if connection.vendor == "sqlite":
        scattered = f"({number}) * 2654435761 % 4294967296"
        return f"printf('%08x-0000-4000-8000-%012x', {scattered}, {number})"
    return f"md5(({number})::text)::uuid"


def _uuid(number: str) -> str:
    dashed = _dashed_uuid(number)
    return f"replace({dashed}, '-', '')" if connection.vendor == "sqlite" else dashed
