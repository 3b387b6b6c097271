"""What belongs to a contact. Each app declares its tables once, in its `personal.py`.

Merging contacts, export, erasure and retention all read this list.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.db.models import Model, Q, QuerySet

Rows = QuerySet[Any]


def _delete(rows: Rows) -> None:
    rows.delete()


@dataclass(frozen=True)
class Part:
    name: str  # of its file in an export, and of its count in the audit trail
    model: type[Model]
    # Each lookup that leads from a row to its owner, such as "session" or "quote__session".
    contact: str = ""
    session: str = ""
    message: str = ""
    exported: bool = True
    also_export: tuple[str, ...] = ()  # lookups that explain a row, such as "label__name"
    job_keys: tuple[str, ...] = ()  # where a job's payload holds the id of one of its rows
    # The columns that are unique together with the contact. In a merge, the kept one's row wins.
    one_per: tuple[str, ...] | None = None
    # What retention does to the rows of a session or a message that it deletes. None keeps them.
    expire: Callable[[Rows], object] | None = _delete

    def of_contact(self, contact_id: int, sessions: Rows, messages: Rows) -> Rows:
        if not self.contact:
            return self.within(sessions, messages)
        rows = self.model._default_manager.filter(**{self.contact: contact_id})
        may_lack_contact = self._is_column(self.contact) and self._field(self.contact).null
        return rows | self.within(sessions, messages) if may_lack_contact else rows

    def within(self, sessions: Rows, messages: Rows) -> Rows:
        found = Q(pk__in=[])
        for lookup, owners in ((self.session, sessions), (self.message, messages)):
            if lookup:
                found |= Q(**{f"{lookup}__in": self._ids(lookup, owners)})
        return self.model._default_manager.filter(found)

    def move(self, gone_id: int, kept_id: int) -> None:
        """Rows that reach their contact through another table follow that table's."""
        if not self._is_column(self.contact):
            return
        column, rows = self._field(self.contact).attname, self.model._default_manager
        moving = rows.filter(**{column: gone_id})
        if self.one_per is not None:
            for kept in rows.filter(**{column: kept_id}).values(*self.one_per):
                moving.filter(**{name: kept[name] for name in self.one_per}).delete()
        moving.update(**{column: kept_id})

    def _ids(self, lookup: str, owners: Rows) -> Rows | list[str]:
        if self._is_column(lookup) and not self._field(lookup).is_relation:
            return [str(pk) for pk in owners.values_list("pk", flat=True)]
        return owners

    def _is_column(self, lookup: str) -> bool:
        return any(field.name == lookup for field in self.model._meta.fields)

    def _field(self, name: str) -> Any:
        return self.model._meta.get_field(name)


PARTS: dict[str, Part] = {}


def declare(*parts: Part) -> None:
    for part in parts:
        if PARTS.setdefault(part.name, part) is not part:
            raise ValueError(f"Two tables of personal data are named {part.name}.")
