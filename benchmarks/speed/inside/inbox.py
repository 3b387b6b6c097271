"""Times the team's pages on a database with a long history, and on one a hundredth of its size."""

import json
import re
import statistics
import sys
import time
from typing import NamedTuple

from django.apps import apps
from django.db import connection
from django.test import Client

from benchmarks.speed.inside import history
from conversations.models import Session
from core.fulltext import index
from core.models import Department, Role, User

ROUNDS = 7  # the two take turns, so that both meet the same moods of a shared machine
OPERATOR, SUPERVISOR = "operator1", "supervisor"


class Page(NamedTuple):
    path: str
    shows: str  # or the time is that of an empty answer
    user: str = OPERATOR


def pages(client: Client) -> dict[str, Page]:
    waiting = Session.objects.filter(state="HANDOFF_PENDING", department=1)
    version = re.findall(r'id="version" value="([^"]+)', client.get("/inbox/live/").text)[0]
    search, old = "/inbox/search/?q=", history.OLD_WORD
    return {
        "poll": Page(f"/inbox/live/?version={version}", ""),
        "poll with news": Page("/inbox/live/", "Silva4"),
        "list": Page("/inbox/", "Silva4"),
        "list of closed": Page("/inbox/?view=closed", "Silva64"),
        "thread": Page(waiting.earliest("created_at").get_absolute_url(), "p561x"),
        "customers": Page("/inbox/customers/", "Silva4"),
        "search, rare word": Page(f"{search}p1244x", "<mark>p1244x"),
        "search, common word": Page(f"{search}orcamento", "<mark>orçamento"),
        "search, word common in old messages": Page(f"{search}{old}", f"<mark>{old}"),
        "search, the same as a supervisor": Page(f"{search}{old}", f"<mark>{old}", SUPERVISOR),
        "search, customer and common word": Page(f"{search}silva124+pedido", "<mark>pedido"),
        "search, phone": Page(f"{search}11900000124", "Silva124"),
        "search, common name": Page(f"{search}maria", "<mark>Maria"),
        "search of customers, phone": Page("/inbox/customers/?q=11900000124", "Silva124"),
        "search of customers, common name": Page("/inbox/customers/?q=maria", "Maria Silva44"),
        "team's live page": Page("/inbox/team/", "Equipe 4", SUPERVISOR),
        "reports of 30 days": Page("/reports/", "Equipe 4", SUPERVISOR),
    }


def hire() -> dict[str, Client]:
    for team in range(1, history.TEAMS + 1):
        department = Department.objects.create(code=f"equipe{team}", name=f"Equipe {team}")
        department.members.add(User.objects.create_user(f"operator{team}"))
    User.objects.create_user(SUPERVISOR, role=Role.SUPERVISOR)
    return {name: signed_in(name) for name in (OPERATOR, SUPERVISOR)}


def signed_in(username: str) -> Client:
    client = Client(SERVER_NAME="127.0.0.1")
    client.force_login(User.objects.get(username=username))
    client.get("/inbox/")  # which sets the cookie that a poll's version depends on
    return client


def use(database: str) -> None:
    connection.close()
    if connection.vendor == "postgresql":
        connection.close_pool()  # type: ignore[attr-defined]
    connection.settings_dict["NAME"] = database


def copy(database: str) -> str:
    if connection.vendor == "sqlite":
        statement = f"VACUUM INTO '{database}_copy'"
    else:
        use("postgres")
        statement = f"CREATE DATABASE {database}_copy TEMPLATE {database}"
    with connection.cursor() as cursor:
        cursor.execute(statement)
    return f"{database}_copy"


def fill(database: str, messages: int) -> None:
    use(database)
    history.fill(apps, messages)
    index.install(connection.alias)
    history.settle()


def measure(clients: dict[str, Client], database: str) -> dict[str, float]:
    use(database)
    return {
        name: statistics.median(_milliseconds(clients[page.user], page) for _ in range(3))
        for name, page in pages(clients[OPERATOR]).items()
    }


def _milliseconds(client: Client, page: Page) -> float:
    start = time.perf_counter()
    answer = client.get(page.path)
    elapsed = time.perf_counter() - start
    if answer.status_code not in (200, 204) or page.shows not in answer.text:
        raise RuntimeError(f"{page.path} answered {answer.status_code}, without {page.shows!r}")
    return elapsed * 1000


if __name__ == "__main__":
    browsers, size = hire(), int(sys.argv[1])
    large = str(connection.settings_dict["NAME"])
    small = copy(large)
    fill(small, int(sys.argv[2]))
    fill(large, size)
    print(json.dumps([[measure(browsers, small), measure(browsers, large)] for _ in range(ROUNDS)]))
