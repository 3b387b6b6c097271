"""Writes a file's changes in one transaction.

On SQLite a transaction holds up every other write, webhooks included. So the plan and the rows
are made ready before it, and written as they are if the catalog has not changed meanwhile.
"""

import json
import uuid
from typing import Any

from django.db import connection, transaction

from agents.catalog.editing import column_names, next_position
from agents.models import Parameter, Service
from agents.models.catalog_words import words_of
from agents.profile import invalidate_profile
from backoffice.catalog.changes import Change, Plan, batches, plan_changes
from backoffice.catalog.stored import BLANK, COLUMNS
from backoffice.catalog.table import CatalogTable
from core import audit
from core.models import Company, User

AUDITED = 1000  # of each kind of change; the rest are only counted
_JSON = ("aliases", "pricing", "extras")
_WRITTEN = (*COLUMNS, "words")


class OutdatedPreview(Exception):
    """The catalog changed after the preview, so the file would now do something else."""


def import_catalog(
    table: CatalogTable,
    *,
    actor: User | None,
    deactivate_missing: bool,
    previewed: str | None = None,
) -> Plan:
    """`previewed` is the digest of the plan that a person approved."""

    def prepare() -> tuple[Plan, list[list[Any]]]:
        plan = plan_changes(table, deactivate_missing=deactivate_missing)
        if previewed is not None and previewed != plan.digest:
            raise OutdatedPreview
        return plan, list(map(_row, plan.writes))

    revision: uuid.UUID = Company.objects.get_or_create(pk=1)[0].revision
    plan, rows = prepare()
    with transaction.atomic():
        # Every edit of the catalog renews the company's revision, so it waits for this lock.
        if Company.objects.select_for_update().get().revision != revision:
            plan, rows = prepare()
        if rows:
            column_names(plan.new_columns)
            _write(rows)
            _write_questions(plan.writes)
            invalidate_profile()
            _audit(plan, actor)
    return plan


def _row(change: Change) -> list[Any]:
    item = change.new
    words = words_of(item["code"], item["name"], item["aliases"], item["category"])
    return [*(json.dumps(item[name]) if name in _JSON else item[name] for name in COLUMNS), words]


def _write(rows: list[list[Any]]) -> None:
    """`bulk_create` would spend several times as long preparing values, inside the transaction."""
    quote = connection.ops.quote_name
    names = [quote(name) for name in (*_WRITTEN, "position")]
    updates = ", ".join(f"{name} = excluded.{name}" for name in names[1:-1])
    insert = f"INSERT INTO {quote(Service._meta.db_table)} ({', '.join(names)}) VALUES"
    places = f"({', '.join(['%s'] * len(names))})"
    placed = ([*row, position] for position, row in enumerate(rows, next_position()))
    with connection.cursor() as cursor:
        # Many rows to a statement, because SQLite flushes its search index after each.
        for batch in batches(placed):
            values = ", ".join([places] * len(batch))
            cursor.execute(
                f"{insert} {values} ON CONFLICT (code) DO UPDATE SET {updates}",
                [value for row in batch for value in row],
            )


def _write_questions(changes: list[Change]) -> None:
    edited = (c.new for c in changes if c.new["questions"] != (c.old or BLANK)["questions"])
    for items in batches(edited):
        owners = Service.objects.filter(code__in=[item["code"] for item in items])
        ids = dict(owners.values_list("code", "pk"))
        Parameter.objects.filter(service__in=ids.values()).update(active=False)
        Parameter.objects.bulk_create(
            [
                Parameter(
                    service_id=ids[item["code"]],
                    key=asked.key,
                    question=asked.question,
                    choices=list(asked.choices),
                    position=position,
                )
                for item in items
                for position, asked in enumerate(item["questions"])
            ],
            update_conflicts=True,
            unique_fields=["service", "key"],
            update_fields=["question", "choices", "position", "active"],
        )


def _audit(plan: Plan, actor: User | None) -> None:
    audit.record(
        "CATALOG_IMPORTED",
        actor=actor,
        new=[change.new["code"] for change in plan.new[:AUDITED]],
        changed={change.new["code"]: change.differences for change in plan.changed[:AUDITED]},
        deactivated=[change.new["code"] for change in plan.deactivated[:AUDITED]],
        counts={kind: len(getattr(plan, kind)) for kind in ("new", "changed", "deactivated")},
    )
