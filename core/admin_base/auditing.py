"""What is added, changed or removed by hand, for the audit trail."""

from typing import Any

from django.db import models

from core import audit
from core.admin_base.stale import GuardedForm
from core.models import User

# Any other text may be personal or secret, so only its field's name is kept.
PUBLIC_TEXTS = {"agents.Service.price", "agents.Service.turnaround"}
FIGURES = (models.BooleanField, models.IntegerField, models.FloatField, models.DecimalField)


def record_form(form: GuardedForm, *, actor: User | None, added: bool) -> None:
    row, names = form.instance, [field.name for field in form.inputs if field.is_edited]
    if not (added or names):
        return
    values = {
        field.name: [
            None if added else _plain(form.initial.get(field.name)),
            _plain(field.value_from_object(row)),
        ]
        for field in row._meta.fields
        if field.name in names and _is_public(row, field)
    }
    _record(row, "ADDED" if added else "CHANGED", actor, fields=names, values=values)


def record_removal(row: models.Model, *, actor: User | None) -> None:
    _record(row, "REMOVED", actor)


def _record(row: models.Model, verb: str, actor: User | None, **data: object) -> None:
    action = f"{type(row).__name__.upper()}_{verb}"
    audit.record(action, actor=actor, external_id=row.pk, **data)


def _is_public(row: models.Model, field: "models.Field[Any, Any]") -> bool:
    named = f"{row._meta.label}.{field.name}" in PUBLIC_TEXTS
    return named or bool(field.choices) or isinstance(field, FIGURES)


def _plain(value: object) -> object:
    return value if value is None or isinstance(value, int | float) else str(value)
