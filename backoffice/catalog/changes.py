"""What a file would change. Nothing here writes."""

import hashlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, TypeVar

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from agents.models import ExtraColumn
from agents.models.catalog import validate_extras
from backoffice.catalog import values
from backoffice.catalog.columns import HEADERS
from backoffice.catalog.identities import Identities
from backoffice.catalog.prices import read_prices
from backoffice.catalog.questions import read_questions
from backoffice.catalog.stored import BATCH, BLANK, Values, cells_of, stored_by_code, written
from backoffice.catalog.table import CatalogTable
from backoffice.catalog.values import BadCell
from backoffice.tables.cells import Cell, line_of, text_of
from backoffice.tables.problems import InvalidSpreadsheet, column_letter, located
from backoffice.tables.table import Row
from core.text import fold

Item = TypeVar("Item")
LISTED = 200  # of each kind of change, in a preview
_READERS: dict[str, Callable[[Cell], Any]] = {
    "name": line_of,
    "description": text_of,
    "turnaround": values.turnaround_of,
    "aliases": lambda cell: values.split_list(text_of(cell)),
    "active": values.boolean_of,
    "category": line_of,
}


@dataclass(frozen=True, slots=True)
class Change:
    old: Values | None
    new: Values

    @property
    def differences(self) -> list[tuple[str, str, str]]:
        """Header, old text and new text."""
        old, new = self.old or BLANK, self.new
        obvious = () if self.old else (HEADERS["code"], HEADERS["name"])
        return [
            (header, before.get(header, ""), after.get(header, ""))
            for before, after in ((cells_of(old), cells_of(new)), (old["extras"], new["extras"]))
            for header in before | after
            if before.get(header, "") != after.get(header, "") and header not in obvious
        ]


@dataclass
class Plan:
    ignored_columns: list[str]
    skipped: list[str]
    new_columns: list[str]
    new: list[Change] = field(default_factory=list)
    changed: list[Change] = field(default_factory=list)
    deactivated: list[Change] = field(default_factory=list)
    unchanged: list[str] = field(default_factory=list)  # names

    @property
    def writes(self) -> list[Change]:
        return [*self.new, *self.changed, *self.deactivated]

    @property
    def digest(self) -> str:
        digest = hashlib.sha256()
        for change in self.writes:
            digest.update(repr(change).encode())
        return digest.hexdigest()

    @property
    def summary(self) -> str:
        message = _(
            "New: %(new)d. Changed: %(changed)d. Unchanged: %(same)d. Deactivated: %(off)d."
        )
        counts = len(self.new), len(self.changed), len(self.unchanged), len(self.deactivated)
        return message % dict(zip(("new", "changed", "same", "off"), counts, strict=True))


def plan_changes(table: CatalogTable, *, deactivate_missing: bool = False) -> Plan:
    columns = {fold(name): name for name in ExtraColumn.objects.values_list("name", flat=True)}
    new_columns = {fold(name): name for name in table.extras if fold(name) not in columns}
    names = {name: (columns | new_columns)[fold(name)] for name in table.extras}
    plan = Plan(table.ignored, table.skipped, list(new_columns.values()))
    identities = Identities()
    problems: dict[int, str] = {}
    for rows in batches(_identified(table, identities, problems)):
        stored = stored_by_code(code for _row, code in rows)
        for row, code in rows:
            old = stored.get(code)
            try:
                new = _after(row, table, old or BLANK | {"code": code}, names)
            except BadCell as error:
                problems[row.number] = _located(row, error)
                continue
            if new == old:
                plan.unchanged.append(new["name"])
            else:
                (plan.changed if old else plan.new).append(Change(old, new))
    if problems:
        raise InvalidSpreadsheet(*(problems[number] for number in sorted(problems)))
    for codes in batches(identities.missing() if deactivate_missing else iter(())):
        missing = stored_by_code(codes).values()
        plan.deactivated += [Change(old, old | {"active": False}) for old in missing]
    return plan


def batches(items: Iterator[Item]) -> Iterator[list[Item]]:
    while batch := list(islice(items, BATCH)):
        yield batch


def _identified(
    table: CatalogTable, identities: Identities, problems: dict[int, str]
) -> Iterator[tuple[Row, str]]:
    for row in table.rows:
        try:
            yield row, identities.code_of(row)
        except BadCell as error:
            problems[row.number] = _located(row, error)


def _located(row: Row, error: BadCell) -> str:
    index, cause = error.args
    header = row.header.texts[index] or column_letter(index)
    return located(row.number, header, row.at(index).text, cause)


def _after(row: Row, table: CatalogTable, base: Values, names: dict[str, str]) -> Values:
    meaning, columns, new = table.meaning_of(row), row.header.columns, dict(base)
    for name, index in columns.items():
        if name in _READERS or name == "questions":
            try:
                new[name] = _read(name, row.at(index), base[name])
            except ValidationError as error:
                raise BadCell(index, " ".join(error.messages)) from None
    if not new["name"]:
        raise BadCell(columns.get("name", columns.get("code")), _("The item needs a name."))
    new["price"], new["pricing"] = read_prices(row, meaning, base["price"], base["pricing"])
    given = {names[name]: values.extra_of(row.at(index)) for name, index in meaning.extras.items()}
    edited = {
        n: text for n, text in given.items() if text != written("", base["extras"].get(n, ""))
    }
    new["extras"] = {name: text for name, text in (base["extras"] | edited).items() if text}
    try:
        values.check("price", new["price"])
    except ValidationError as error:
        raise BadCell(columns["price"], " ".join(error.messages)) from None
    try:
        validate_extras(new["extras"])
    except ValidationError as error:
        longest = max(meaning.extras.values(), key=lambda index: len(row.at(index).text))
        raise BadCell(longest, " ".join(error.messages)) from None
    return new


def _read(name: str, cell: Cell, stored: Any) -> Any:
    # An untouched cell is the stored value, even one that the rules would read another way.
    untouched = isinstance(cell.value, str) and cell.text == written(name, stored)
    if untouched or (name == "active" and not cell.text):
        return stored
    if name == "questions":
        return read_questions(text_of(cell), stored)
    return values.check(name, _READERS[name](cell))
