"""Writes a file's changes in one transaction."""

from django.db import transaction
from django.db.models import Max

from agents.models import Service
from agents.profile import Parameter
from backoffice.catalog.changes import Change, Plan, plan_changes
from backoffice.catalog.table import Table
from core import audit
from core.models import Company, User


class OutdatedPreview(Exception):
    """The catalog changed after the preview, so the file would now do something else."""


def import_catalog(
    table: Table, *, actor: User | None, deactivate_missing: bool, previewed: str | None = None
) -> Plan:
    """`previewed` is the digest of the plan that a person approved."""
    with transaction.atomic():
        # Every edit of the catalog renews the company's revision, so it waits for this lock.
        Company.objects.select_for_update().get_or_create(pk=1)
        plan = plan_changes(table, deactivate_missing=deactivate_missing)
        if previewed is not None and previewed != plan.digest:
            raise OutdatedPreview
        last = Service.objects.aggregate(last=Max("position", default=-1))["last"]
        for position, change in enumerate(plan.writes, last + 1):
            _save(change, position)
        if plan.writes:
            audit.record(
                "CATALOG_IMPORTED",
                actor=actor,
                new=[change.new["code"] for change in plan.new],
                changed={change.new["code"]: change.differences for change in plan.changed},
                deactivated=[change.new["code"] for change in plan.deactivated],
            )
    return plan


def _save(change: Change, position_if_new: int) -> None:
    fields = dict(change.new)
    questions = fields.pop("questions")
    service, _created = Service.objects.update_or_create(
        code=fields["code"], defaults=fields, create_defaults=fields | {"position": position_if_new}
    )
    if questions != (change.old["questions"] if change.old else []):
        _save_questions(service, questions)


def _save_questions(service: Service, questions: list[Parameter]) -> None:
    service.parameters.update(active=False)
    for position, asked in enumerate(questions):
        fields = {"question": asked.question, "choices": list(asked.choices), "position": position}
        service.parameters.update_or_create(key=asked.key, defaults=fields | {"active": True})
