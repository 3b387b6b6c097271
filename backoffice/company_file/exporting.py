"""The stored company as a file. Importing it back changes nothing."""

from collections.abc import Iterator
from decimal import Decimal
from functools import partial
from typing import Any

import yaml
from django.db import models

from backoffice.company_file import labels
from backoffice.company_file.layout import FILE, Section, alias_of
from backoffice.company_file.reading import escape
from core.encryption import SecretField
from core.models import Company

_HEADER = "# Secrets and webhook addresses are left out. Importing this keeps the stored ones.\n"


def export_company() -> str:
    return "".join(export_parts())


def export_parts() -> Iterator[str]:
    """Lists leave an entry at a time, since a catalog is too large to hold."""
    yield _HEADER
    for key, value in _export(FILE, Company.current(), lazily=True).items():
        if not isinstance(value, Iterator):
            yield _dump({key: value})
        elif (first := next(value, None)) is None:
            yield _dump({key: []})
        else:
            yield _dump({key: [first]})
            yield from (_dump([entry]) for entry in value)
    if names := labels.exported():
        yield _dump({labels.KEY: names})


def _dump(data: object) -> str:
    return yaml.safe_dump(data, allow_unicode=True, sort_keys=False, width=100)


def _export(section: Section, row: models.Model | None, *, lazily: bool = False) -> dict[str, Any]:
    data = _fields(section, row) if row else {}
    for key, child in section.children.items():
        rows = child.model._default_manager.all()
        if child.parent:
            data[key] = [_export(child, entry) for entry in getattr(row, _accessor(child)).all()]
        elif child.identity:
            if row or rows.exists():
                owned = [_accessor(below) for below in child.children.values() if below.parent]
                stored = rows.prefetch_related(*owned).iterator(500)
                entries = map(partial(_export, child), stored)
                data[key] = entries if lazily else list(entries)
        elif values := _export(child, row if child.model is section.model else rows.first()):
            data[key] = values
    return data


def _accessor(section: Section) -> str:
    """The name under which a list's owner holds it."""
    return str(getattr(section.model, section.parent).field.remote_field.get_accessor_name())


def _fields(section: Section, row: models.Model) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for key, field in section.fields.items():
        value = getattr(row, field.name)
        if section.alias and key == section.identity:
            data[section.alias] = alias_of(row)
        elif field.many_to_many:
            data[key] = [member.username for member in value.all()]
        elif field.is_relation:
            data |= {key: value.code} if value else {}
        elif isinstance(field, SecretField) or (section.identity and value in ("", [], {})):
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
