"""Times the inbox's requests on a database of 10,000 messages and on one of many more."""

import json
import re
import statistics
import sys
import time

from django.db import connection, models, transaction
from django.test import Client
from django.utils import timezone

from conversations import inbound
from conversations.models import Contact, Message, Number, Session
from conversations.whatsapp.events import Incoming
from core.models import User

SMALL = 10_000
ROUNDS = 7  # the two take turns, so that both meet the same moods of a shared machine
PER_CONVERSATION = 20
OPEN_CONVERSATIONS = 60  # history grows; the work in hand does not
WORDS = "ARRAY['orçamento','prazo','entrega','banner','cartão','arquivo','pagamento']"


def clone(row: models.Model, first: int, last: int, **sql: str) -> None:
    """Copies of a row, numbered `n`, with some columns given as SQL."""
    meta = row._meta
    columns = [f.column for f in meta.concrete_fields if f.column in sql or not f.primary_key]
    names = ", ".join(f'"{column}"' for column in columns)
    values = ", ".join(sql.get(column or "", f't."{column}"') for column in columns)
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {meta.db_table} ({names}) SELECT {values} FROM {meta.db_table} t,"
            f" generate_series({first}, {last}) n WHERE t.id = '{row.pk}'"
        )


def grow(message: Message, start: int, stop: int) -> None:
    first, last = start // PER_CONVERSATION, stop // PER_CONVERSATION - 1
    age = "now() - interval '1 day' - (100000 - n) * interval '1 minute'"
    contact = {"name": "'Pessoa ' || md5(n::text)", "phone": "(5511900000000 + n)::text"}
    clone(message.contact, first, last, id="n + 1000", **contact)
    is_open = f"n < {OPEN_CONVERSATIONS}"
    clone(
        Session.objects.get(messages=message),
        first,
        last,
        id="md5(n::text)::uuid",
        contact_id="n + 1000",
        state=f"CASE WHEN {is_open} THEN 'HANDOFF_PENDING' ELSE 'CLOSED' END",
        waiting_since=f"CASE WHEN {is_open} THEN now() END",
        **dict.fromkeys(["created_at", "updated_at", "last_message_at"], age),
    )
    clone(
        message,
        start,
        stop - 1,
        contact_id=f"n / {PER_CONVERSATION} + 1000",
        session_id=f"md5((n / {PER_CONVERSATION})::text)::uuid",
        provider_id="'wamid.' || n",
        handled_by="'person'",
        text=f"'Sobre o ' || ({WORDS})[mod(n, 7) + 1] || ' do pedido p' || n || 'x'",
    )
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")


def use(database: str) -> None:
    connection.close()
    connection.close_pool()  # type: ignore[attr-defined]
    connection.settings_dict["NAME"] = database


def copy(database: str) -> str:
    use("postgres")
    with connection.cursor() as cursor:
        cursor.execute(f"CREATE DATABASE {database}_copy TEMPLATE {database}")
    use(database)
    return f"{database}_copy"


def measure(client: Client, database: str) -> dict[str, float]:
    use(database)
    thread = Session.objects.filter(state="HANDOFF_PENDING").earliest("created_at")
    paths = {
        "list": "/inbox/",
        "list of closed": "/inbox/?view=closed",
        "thread": thread.get_absolute_url(),
        "poll with news": "/inbox/live/",
        "poll": "",
        "search, rare word": "/inbox/search/?q=p1234x",
        "search, common word": "/inbox/search/?q=orcamento",
        "search, phone": "/inbox/search/?q=11900000123",
    }
    timings = {}
    for name, path in paths.items():
        if not path:
            version = re.findall(r'id="version" value="([^"]+)', client.get("/inbox/live/").text)
            path = f"/inbox/live/?version={version[0]}"
        timings[name] = statistics.median(_milliseconds(client, path) for _ in range(5))
    return timings


def _milliseconds(client: Client, path: str) -> float:
    start = time.perf_counter()
    if (status := client.get(path).status_code) not in (200, 204):
        raise RuntimeError(f"{path} answered {status}")
    return (time.perf_counter() - start) * 1000


if __name__ == "__main__":
    with transaction.atomic():
        event = Incoming("first", ("5511980000000",), "text", "Oi")
        template = inbound.receive(Number.objects.get(), event, timezone.now())
    Contact.objects.update(turn_due_at=None)
    browser = Client(SERVER_NAME="127.0.0.1")
    browser.force_login(User.objects.create_user("ana"))
    grow(template, 0, SMALL)
    large = connection.settings_dict["NAME"]
    small = copy(large)
    grow(template, SMALL, int(sys.argv[1]))
    print(json.dumps([[measure(browser, small), measure(browser, large)] for _ in range(ROUNDS)]))
