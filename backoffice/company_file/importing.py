"""Writes a file's sections in one transaction, which any problem rolls back."""

import uuid
from collections.abc import Container, Mapping
from typing import Any, NamedTuple

from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from django.db import models, transaction
from django.db.models import Exists, OuterRef
from django.utils.translation import gettext as _

from backoffice.company_file import labels
from backoffice.company_file.layout import FILE, Section, alias_of
from backoffice.company_file.problems import Problems, below
from backoffice.company_file.reading import read
from backoffice.company_file.values import convert
from backoffice.models import FileEntry
from core import audit
from core.encryption import SecretField, UnreadableSecret
from core.models import Company

_MAX_KEPT = 50


class Imported(NamedTuple):
    sections: list[str]
    deactivated: list[str]  # active entries that a file made, and that their list no longer has
    kept: list[str]  # active entries that their list lacks, but that no file made


class _Missing(NamedTuple):
    name: str
    deactivated: bool


def import_company(source: str | bytes, environ: Mapping[str, str]) -> Imported:
    """Raises InvalidCompanyFile."""
    problems = Problems()
    document = read(source, environ, problems)
    with transaction.atomic():
        Company.objects.select_for_update().get_or_create(pk=1)  # one import at a time
        missing = _import_settings(FILE, document, "", problems)
        problems.raise_any()
        Company.objects.update(revision=uuid.uuid4())
        audit.record("COMPANY_IMPORTED", actor=None, sections=list(document))
    deactivated = [entry.name for entry in missing if entry.deactivated]
    kept = [entry.name for entry in missing if not entry.deactivated]
    return Imported(list(document), deactivated, kept)


def _import_settings(section: Section, data: Any, path: str, problems: Problems) -> list[_Missing]:
    """Returns the active entries that the file lacks, as `_import_list` does."""
    if not isinstance(data, dict):
        problems.add(path, _("Give “key: value” pairs."))
        return []
    row = section.model._default_manager.select_for_update().first() or section.model()
    values = _values(section, data, path, problems)
    if values or not data.keys() & section.children.keys():
        _save(section, row, values, path, problems)
    missing: list[_Missing] = []
    for key, child in section.children.items():
        if data.get(key) is not None:
            write = _import_list if child.identity else _import_settings
            missing += write(child, data[key], below(path, key), problems)
    return missing


def _import_list(
    section: Section, data: Any, path: str, problems: Problems, **owner: Any
) -> list[_Missing]:
    if not isinstance(data, list):
        problems.add(path, _("Give a list, with “- ” before each entry."))
        return []
    rows = section.model._default_manager.select_for_update().filter(**owner)
    # A catalog is too large to hold, so only a list whose entries have aliases is read ahead.
    aliased = {getattr(row, section.identity): row for row in rows} if section.alias else {}
    label = section.model._meta.label_lower
    seen: dict[str, str] = {}
    missing: list[_Missing] = []
    for position, entry in enumerate(data):
        here = f"{path}[{position}]"
        if not isinstance(entry, dict):
            problems.add(here, _("Give “key: value” pairs."))
            continue
        entry = _without_alias(section, entry, aliased, here, problems)
        values = _values(section, entry, here, problems)
        name = values.get(section.identity, "")
        if name and seen.setdefault(name, here) != here:
            problems.add(below(here, section.identity), _("%s has the same one.") % seen[name])
        identity = {section.identity: name}
        stored = rows.filter(**identity).first() if name else None
        row = stored or section.model(**identity, **owner)
        if section.adjust:
            section.adjust(row, values)
        if hasattr(row, "position"):
            values["position"] = position
        saved = _save(section, row, _defaults(section) | values, here, problems)
        if saved and not stored:
            FileEntry.objects.get_or_create(model=label, row=row.pk)
        for key, child in section.children.items():
            # Without a saved owner the import has failed, but its list is still checked.
            parent = {child.parent: row if saved else None}
            listed = entry.get(key) or []
            missing += _import_list(child, listed, below(here, key), problems, **parent)
    return missing + _deactivate_left_out(section, rows, seen, path)


def _deactivate_left_out(
    section: Section, rows: models.QuerySet[Any], listed: Container[str], path: str
) -> list[_Missing]:
    """Those that a file made. Of the others, which stay, only the first are named."""
    entries = FileEntry.objects.filter(model=section.model._meta.label_lower, row=OuterRef("pk"))
    active = rows.filter(active=True).annotate(from_a_file=Exists(entries))
    made: list[Any] = []
    kept: list[Any] = []
    for row in active.iterator():
        if getattr(row, section.identity) in listed:
            continue
        if row.from_a_file:
            made.append(row)
        elif len(kept) <= _MAX_KEPT:
            kept.append(row)
    for row in made:
        rows.filter(pk=row.pk).update(active=False)
    # Named by `str`, never by the identity: that can be a secret.
    missing = [_Missing(f"{path}: {row}", row.from_a_file) for row in made + kept[:_MAX_KEPT]]
    return [*missing, _Missing(f"{path}: …", False)] if kept[_MAX_KEPT:] else missing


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
    return {
        field.name: [] if field.many_to_many else field.get_default()
        for field in fields
        if not isinstance(field, SecretField)
    }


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
        elif section is FILE and key == labels.KEY:
            labels.add(value, problems)
        elif key not in section.children:
            problems.add_unknown(path, key, [*section.fields, *section.children])
    return values


def _save(
    section: Section, row: models.Model, values: dict[str, Any], path: str, problems: Problems
) -> bool:
    sets = {field.name for field in row._meta.many_to_many}  # they need a saved row
    for name, value in values.items():
        if name not in sets:
            setattr(row, name, value)
    keys = {field.name: key for key, field in section.fields.items()}
    # Cleaning would blank a secret that the right key can still open.
    checked = {
        name for name in keys.keys() - sets if not isinstance(getattr(row, name), UnreadableSecret)
    }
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
    for name in sets & values.keys():
        getattr(row, name).set(values[name])
    return True
