"""A file's rows as one entry for each phone, with a sentence for all that was left out."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from agents.profile import Field, current_profile
from backoffice.contacts import columns, values
from backoffice.tables.cells import EMPTY, Cell, code_of
from backoffice.tables.problems import InvalidSpreadsheet, located
from backoffice.tables.scratch import DiskDict, DiskList
from backoffice.tables.table import Row, read_table
from conversations.addresses import matching_key
from conversations.customers import labels, opt_out
from conversations.models.contacts import NAME_KEY
from core.errors import Invalid
from core.models import User
from core.text import fold
from handoff.customers.spreadsheet import column_fields

Value = TypeVar("Value")
LONGEST_NAME, LONGEST_ID = 200, 100
MAX_LABELS = 1000  # different ones in a file


@dataclass(slots=True)
class Entry:
    """What is empty here stays as it is stored."""

    row: int
    phone: str
    name: str
    external_id: str
    owner_id: int | None
    labels: list[str]
    fields: dict[str, str]
    opted_out: str


@dataclass
class Reading:
    entries: DiskDict[str, Entry] = field(default_factory=DiskDict)  # by the phone's matching key
    refused: DiskList[str] = field(default_factory=DiskList)  # rows
    remarks: DiskList[str] = field(default_factory=DiskList)  # on rows that are imported
    ignored_columns: list[str] = field(default_factory=list)


def read_contacts(content: bytes) -> Reading:
    """Raises InvalidSpreadsheet if the file as a whole cannot be read."""
    fields = current_profile().fields
    table = read_table(content, columns.layout_for(fields))
    reader = _Reader(Reading(ignored_columns=table.ignored), fields)
    reader.reading.remarks.extend(table.skipped)
    for row in table.rows:
        reader.add(row)
    return reader.reading


class _Reader:
    def __init__(self, reading: Reading, fields: Sequence[Field]) -> None:
        self.reading = reading
        self._fields = column_fields(fields)
        self._team = _team_by_spelling()
        self._asks_name = any(each.key == NAME_KEY for each in fields)
        self._labels: set[str] = set()

    def add(self, row: Row) -> None:
        if not (phone := self._phone(row)):
            return
        entry = Entry(
            row.number,
            phone,
            self._name(row),
            self._read(row, "external id", _external_id) or "",
            self._read(row, "account owner", self._owner_id),
            self._read(row, "labels", values.label_names) or [],
            self._registration(row),
            self._read(row, "opt out", values.opt_out_scope) or "",
        )
        self._count_labels(entry)
        key = matching_key(phone)
        first = self.reading.entries.get(key) or entry
        first.opted_out = opt_out.stricter(first.opted_out, entry.opted_out)  # it is the phone's
        agrees = first is entry or _join(first, entry)
        if self._asks_name and first.name:
            first.fields[NAME_KEY] = first.name
        self.reading.entries[key] = first
        if not agrees:
            message = _("Row %(row)d has the phone of row %(first)d, whose values were kept.")
            self.reading.remarks.append(message % {"row": row.number, "first": first.row})

    def _count_labels(self, entry: Entry) -> None:
        self._labels.update(map(fold, entry.labels))
        if len(self._labels) > MAX_LABELS:
            message = _("The file has more than %d different labels. Check that column's header.")
            raise InvalidSpreadsheet(message % MAX_LABELS)

    def _phone(self, row: Row) -> str:
        """A mobile comes before a landline, which is no stand-in for a mobile that is damaged."""
        problems: list[str] = []
        read = partial(values.phones_of, area_code=row.fields.get("area code", EMPTY).text)
        phones = [p for name in columns.PHONES for p in self._read(row, name, read, problems) or ()]
        if mobile := next(filter(values.is_mobile, phones), ""):
            self.reading.remarks.extend(problems)
            return mobile
        if phones and not problems:
            return phones[0]
        no_phone = _("Row %(row)d, “%(value)s”: there is no phone.")
        about = {"row": row.number, "value": " ".join(row.texts[0].split())[:60]}
        self.reading.refused.append(problems[0] if problems else no_phone % about)
        return ""

    def _name(self, row: Row) -> str:
        read = partial(values.line_within, longest=LONGEST_NAME)
        first, middle, last = (self._read(row, part, read) or "" for part in columns.NAME_PARTS)
        name = self._read(row, "name", read) or " ".join(filter(None, (first, middle)))
        if not name.endswith(last):
            name = f"{name} {last}".strip()
        return name[:LONGEST_NAME] or self._read(row, "legal name", read) or ""

    def _registration(self, row: Row) -> dict[str, str]:
        found = {}
        for each in self._fields:
            for column in reversed(columns.columns_of(each)):
                if value := self._read(row, column, partial(values.field_value, each)):
                    found[each.key] = value
        return found

    def _owner_id(self, cell: Cell) -> int:
        if (user_id := self._team.get(fold(cell.text))) is None:
            raise ValidationError(_("Give the username of an active team member."))
        return user_id

    def _read(
        self, row: Row, column: str, read: Callable[[Cell], Value], notes: list[str] | None = None
    ) -> Value | None:
        index = row.header.columns.get(column)
        if index is None or not (cell := row.at(index)).text:
            return None
        try:
            return read(cell)
        except (ValidationError, Invalid) as error:
            cause = error.detail if isinstance(error, Invalid) else error.messages[0]
            problem = located(row.number, row.header.texts[index], cell.text, cause)
            (self.reading.remarks if notes is None else notes).append(problem)
            return None


def _external_id(cell: Cell) -> str:
    return values.line_within(Cell(code_of(cell)), LONGEST_ID)


def _team_by_spelling() -> dict[str, int]:
    """By username, and by any name or e-mail that only one member has."""
    team = list(User.objects.filter(is_active=True))
    others = [(fold(text), user.pk) for user in team for text in (user.name, user.email) if text]
    uses = Counter(spelling for spelling, _pk in others)
    unique = {spelling: pk for spelling, pk in others if uses[spelling] == 1}
    return unique | {fold(user.username): user.pk for user in team}


def _join(first: Entry, repeat: Entry) -> bool:
    """Fills the first's blanks, unless the two disagree: they may be two people with one phone."""
    pairs = [
        (fold(first.name), fold(repeat.name)),
        (first.external_id, repeat.external_id),
        (first.owner_id, repeat.owner_id),
        *((first.fields.get(key), value) for key, value in repeat.fields.items()),
    ]
    known = set(map(fold, first.labels))
    joined = [*first.labels, *(name for name in repeat.labels if fold(name) not in known)]
    if len(joined) > labels.MOST or any(one and other and one != other for one, other in pairs):
        return False
    first.name = first.name or repeat.name
    first.external_id = first.external_id or repeat.external_id
    first.owner_id = first.owner_id or repeat.owner_id
    first.fields |= repeat.fields
    first.labels = joined
    return True
