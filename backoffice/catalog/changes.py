"""What a file would change. Nothing here writes."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from agents.models import Service
from backoffice.catalog import values
from backoffice.catalog.columns import HEADERS
from backoffice.catalog.problems import InvalidSpreadsheet, located
from backoffice.catalog.questions import read_questions
from backoffice.catalog.sheets import Cell
from backoffice.catalog.stored import Values, stored_services, values_of, written
from backoffice.catalog.table import Table
from core.text import fold

_READERS: dict[str, Callable[[Cell], Any]] = {
    "code": values.code_of,
    "name": values.line_of,
    "description": values.text_of,
    "price": values.price_of,
    "turnaround": values.turnaround_of,
    "aliases": lambda cell: values.split_list(values.text_of(cell)),
    "active": values.boolean_of,
}


@dataclass(frozen=True)
class Change:
    old: Values | None
    new: Values

    @property
    def differences(self) -> list[tuple[str, str, str]]:
        """Header, old text and new text."""
        old = self.old or values_of(Service())
        return [
            (header, written(field, old[field]), written(field, self.new[field]))
            for field, header in HEADERS.items()
            if old[field] != self.new[field] and (self.old or field not in ("code", "name"))
        ]


@dataclass(frozen=True)
class Plan:
    new: list[Change]
    changed: list[Change]
    unchanged: list[Change]
    deactivated: list[Change]
    ignored_columns: list[str]

    @property
    def writes(self) -> list[Change]:
        return [*self.new, *self.changed, *self.deactivated]

    @property
    def digest(self) -> str:
        return hashlib.sha256(repr(self.writes).encode()).hexdigest()

    @property
    def summary(self) -> str:
        message = _(
            "New: %(new)d. Changed: %(changed)d. Unchanged: %(same)d. Deactivated: %(off)d."
        )
        counts = map(len, (self.new, self.changed, self.unchanged, self.deactivated))
        return message % dict(zip(("new", "changed", "same", "off"), counts, strict=True))


class _BadCell(Exception):
    """Its arguments are the field and the cause."""


def plan_changes(table: Table, *, deactivate_missing: bool = False) -> Plan:
    stored = stored_services()
    index = _Index(stored)
    changes, problems = [], []
    first_rows: dict[str, int] = {}
    for number, row in table.rows.items():
        try:
            change = _change(row, index)
            code = change.new["code"] if change.old else fold(change.new["code"])
            if first_rows.setdefault(code, number) != number:
                cause = _("Row %d is the same service.") % first_rows[code]
                raise _BadCell("code" if row.get("code", Cell()).text else "name", cause)
            changes.append(change)
        except _BadCell as error:
            field, cause = error.args
            problems.append(located(number, HEADERS[field], row.get(field, Cell()).text, cause))
    if problems:
        raise InvalidSpreadsheet(*problems)
    missing = [old for old in stored if old["active"] and old["code"] not in first_rows]
    return Plan(
        new=[c for c in changes if not c.old],
        changed=[c for c in changes if c.old and c.old != c.new],
        unchanged=[c for c in changes if c.old == c.new],
        deactivated=[Change(old, old | {"active": False}) for old in missing if deactivate_missing],
        ignored_columns=table.ignored,
    )


class _Index:
    """The stored services, by code and by name, whatever the case and accents."""

    def __init__(self, stored: list[Values]) -> None:
        self.services: dict[tuple[str, str], list[Values]] = {}
        for service in stored:
            for field in ("code", "name"):
                self.services.setdefault((field, fold(service[field])), []).append(service)

    def all(self, field: str, text: str) -> list[Values]:
        return self.services.get((field, fold(text)), [])

    def one(self, field: str, text: str) -> Values | None:
        found = self.all(field, text)
        found = [service for service in found if service[field] == text] or found
        if len(found) > 1:
            codes = ", ".join(service["code"] for service in found)
            raise _BadCell(field, _("Several services match. Give one of these codes: %s.") % codes)
        return found[0] if found else None


def _change(row: dict[str, Cell], index: _Index) -> Change:
    code, old = _identify(row, index)
    base = old or values_of(Service(code=code))
    new = base | {f: _read(f, cell, base[f]) for f, cell in row.items() if f != "code"}
    if not new["name"]:
        raise _BadCell("name", _("The service needs a name."))
    if not old and fold(new["name"]) in ("total", "subtotal", "total geral"):
        raise _BadCell("name", _("This looks like a row of totals. Remove it."))
    return Change(old, new)


def _identify(row: dict[str, Cell], index: _Index) -> tuple[str, Values | None]:
    cell = row.get("code", Cell())
    if cell.text and (old := index.one("code", cell.text)):
        return old["code"], old
    name = _read("name", row.get("name", Cell()), "")
    if code := _read("code", cell, ""):
        old = index.one("code", code)
        if not old and (twins := [s for s in index.all("name", name) if s["active"]]):
            cause = _("A service with this name has the code “%s”. Use it, or change the name.")
            raise _BadCell("code", cause % twins[0]["code"])
        return code, old
    if not (code := values.slug(name, 100)):
        raise _BadCell("name", _("The service needs a name."))
    return code, index.one("name", name) or index.one("code", code)


def _read(field: str, cell: Cell, stored: Any) -> Any:
    # An untouched cell is the stored value, even one that the rules would read another way.
    untouched = isinstance(cell.value, str) and cell.text == written(field, stored)
    if untouched or (field == "active" and not cell.text):
        return stored
    try:
        if field == "questions":
            return read_questions(values.text_of(cell), stored)
        value = _READERS[field](cell)
        if value:
            Service(**{field: value}).clean_fields(exclude=HEADERS.keys() - {field})
    except ValidationError as error:
        raise _BadCell(field, " ".join(error.messages)) from None
    return value
