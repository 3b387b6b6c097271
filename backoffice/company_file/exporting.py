"""The stored company as a file. Importing it back changes nothing."""

from decimal import Decimal
from typing import Any

import yaml
from django.db import models

from backoffice.company_file.layout import FILE, Section, alias_of
from backoffice.company_file.reading import escape
from core.encryption import SecretField
from core.models import Company

_HEADER = "# Secrets and webhook addresses are left out. Importing this keeps the stored ones.\n"


def export_company() -> str:
    document = _export(FILE, Company.current())
    return _HEADER + yaml.safe_dump(document, allow_unicode=True, sort_keys=False, width=100)


def _export(section: Section, row: models.Model | None) -> dict[str, Any]:
    data = _fields(section, row) if row else {}
    for key, child in section.children.items():
        rows = child.model._default_manager.all()
        if child.identity:
            rows = rows.filter(**{child.parent: row}) if child.parent else rows
            if row or rows:
                data[key] = [_export(child, entry) for entry in rows]
        elif values := _export(child, row if child.model is section.model else rows.first()):
            data[key] = values
    return data


def _fields(section: Section, row: models.Model) -> dict[str, Any]:
    data = {}
    for key, field in section.fields.items():
        value = getattr(row, field.name)
        if section.alias and key == section.identity:
            data[section.alias] = alias_of(row)
        elif isinstance(field, SecretField) or (section.identity and value in ("", [])):
            continue
        else:
            data[key] = _escaped(value)
    return data


def _escaped(value: Any) -> Any:
    if isinstance(value, Decimal):
        return float(value)
    if isinstance(value, dict):
        return {key: _escaped(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_escaped(item) for item in value]
    return escape(value) if isinstance(value, str) else value
