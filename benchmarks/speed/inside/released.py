"""Fills a released version's database, times its migration, and counts what it then holds."""

import json
import resource
import sys
import time
from collections.abc import Callable
from typing import Any

from django.core.management import call_command
from django.core.management.commands import migrate
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from benchmarks.speed.inside import history
from conversations.models import Contact, Message, WebhookItem


def fill(messages: int) -> None:
    loader = MigrationLoader(connection)
    apps = loader.project_state(list(loader.applied_migrations)).apps
    for team in range(1, history.TEAMS + 1):
        apps.get_model("core.User").objects.create(username=f"operator{team}")
    history.fill(apps, messages)
    history.settle()


class TimedMigrate(migrate.Command):
    def __init__(self) -> None:
        super().__init__()
        self.seconds: dict[str, float] = {}
        self.since = time.monotonic()

    def migration_progress_callback(
        self, action: str, migration: Any = None, fake: bool = False
    ) -> None:
        if action == "apply_success":
            self.seconds[str(migration)] = time.monotonic() - self.since
        self.since = time.monotonic()


def upgrade() -> dict[str, Any]:
    command = TimedMigrate()
    call_command(command, verbosity=0)
    command.seconds["the search indexes"] = time.monotonic() - command.since
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak / 2 ** (20 if sys.platform == "darwin" else 10)
    return {"seconds": command.seconds, "megabytes": megabytes}


def count() -> dict[str, int]:
    return {
        "messages": Message.objects.count(),
        "records": Contact.objects.exclude(fields={}).count(),
        "webhooks": WebhookItem.objects.count(),
    }


if __name__ == "__main__":
    steps: dict[str, Callable[..., Any]] = {"fill": fill, "upgrade": upgrade, "count": count}
    print(json.dumps(steps[sys.argv[1]](*map(int, sys.argv[2:]))))
