"""Writes a file's sections in one transaction, which any problem rolls back."""

import uuid
from collections.abc import Mapping
from typing import Any, NamedTuple

from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from django.db import models, transaction
from django.utils.translation import gettext as _

from backoffice.company_file.layout import FILE, Section, alias_of
from backoffice.company_file.problems import Problems, below
from backoffice.company_file.reading import read
from backoffice.company_file.values import convert
from core import audit
from core.encryption import SecretField, UnreadableSecret
from core.models import Company


class Imported(NamedTuple):
    sections: list[str]
    deactivated: list[str]  # active entries that their list no longer has


def import_company(source: str | bytes, environ: Mapping[str, str]) -> Imported:
    """Raises InvalidCompanyFile."""
    problems = Problems()
    document = read(source, environ, problems)
    with transaction.atomic():
        Company.objects.select_for_update().get_or_create(pk=1)  # one import at a time
        deactivated = _import_settings(FILE, document, "", problems)
        problems.raise_any()
        Company.objects.update(revision=uuid.uuid4())
        audit.record("COMPANY_IMPORTED", actor=None, sections=list(document))
    return Imported(list(document), deactivated)


def _import_settings(section: Section, data: Any, path: str, problems: Problems) -> list[str]:
    """Returns what it deactivated, as `_import_list` does."""
    if not isinstance(data, dict):
        problems.add(path, _("Give “key: value” pairs."))
        return []
    row = section.model._default_manager.select_for_update().first() or section.model()
    values = _values(section, data, path, problems)
    if values or not data.keys() & section.children.keys():
        _save(section, row, values, path, problems)
    deactivated: list[str] = []
    for key, child in section.children.items():
        if data.get(key) is not None:
            write = _import_list if child.identity else _import_settings
            deactivated += write(child, data[key], below(path, key), problems)
    return deactivated


def _import_list(
    section: Section, data: Any, path: str, problems: Problems, **owner: Any
) -> list[str]:
    if not isinstance(data, list):
        problems.add(path, _("Give a list, with “- ” before each entry."))
        return []
    rows = section.model._default_manager.select_for_update().filter(**owner)
    stored = {getattr(row, section.identity): row for row in rows}
    seen: dict[str, str] = {}
    deactivated: list[str] = []
    for position, entry in enumerate(data):
        here = f"{path}[{position}]"
        if not isinstance(entry, dict):
            problems.add(here, _("Give “key: value” pairs."))
            continue
        entry = _without_alias(section, entry, stored, here, problems)
        values = _values(section, entry, here, problems)
        name = values.get(section.identity, "")
        if name and seen.setdefault(name, here) != here:
            problems.add(below(here, section.identity), _("%s has the same one.") % seen[name])
        row = stored.get(name) or section.model(**{section.identity: name}, **owner)
        if section.adjust:
            section.adjust(row, values)
        if hasattr(row, "position"):
            values["position"] = position
        saved = _save(section, row, _defaults(section) | values, here, problems)
        for key, child in section.children.items():
            # Without a saved owner the import has failed, but its list is still checked.
            parent = {child.parent: row if saved else None}
            entries = entry.get(key) or []
            deactivated += _import_list(child, entries, below(here, key), problems, **parent)
    missing = rows.filter(active=True).exclude(**{f"{section.identity}__in": seen})
    deactivated += [f"{path}: {row}" for row in missing]  # never the identity: it can be a secret
    missing.update(active=False)
    return deactivated


def _without_alias(
    section: Section, entry: dict[str, Any], stored: dict[str, Any], path: str, problems: Problems
) -> dict[str, Any]:
    if not section.alias or section.alias not in entry:
        return entry
    rest = dict(entry)
    alias = rest.pop(section.alias)
    name = next((name for name, row in stored.items() if alias_of(row) == alias), None)
    if name is None and section.identity not in rest:
        cause = _("An export leaves it out, and it is not stored here. Write it in the file.")
        problems.add(below(path, section.identity), cause)
    return {section.identity: name} | rest


def _defaults(section: Section) -> dict[str, Any]:
    fields = section.fields.values()
    return {f.name: f.get_default() for f in fields if not isinstance(f, SecretField)}


def _values(
    section: Section, data: dict[str, Any], path: str, problems: Problems
) -> dict[str, Any]:
    """By field name. An empty secret counts as left out."""
    values = {}
    for key, value in data.items():
        if field := section.fields.get(key):
            try:
                if value or not isinstance(field, SecretField):
                    values[field.name] = convert(field, value)
            except ValidationError as error:
                problems.add(below(path, key), " ".join(error.messages))
        elif key not in section.children:
            problems.add_unknown(path, key, [*section.fields, *section.children])
    return values


def _save(
    section: Section, row: models.Model, values: dict[str, Any], path: str, problems: Problems
) -> bool:
    for name, value in values.items():
        setattr(row, name, value)
    keys = {field.name: key for key, field in section.fields.items()}
    # Cleaning would blank a secret that the right key can still open.
    checked = {name for name in keys if not isinstance(getattr(row, name), UnreadableSecret)}
    try:
        row.full_clean(exclude={field.name for field in row._meta.fields} - checked)
    except ValidationError as error:
        for name, messages in error.message_dict.items():
            here = path if name == NON_FIELD_ERRORS else below(path, keys.get(name, name))
            problems.add(here, " ".join(messages))
        return False
    if section.parent and getattr(row, f"{section.parent}_id") is None:
        return False
    row.save()
    return True
