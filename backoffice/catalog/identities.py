"""Which item each row of a file is."""

from collections.abc import Iterator
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from agents.models import Service
from backoffice.catalog.values import BadCell, check, slug
from backoffice.tables.cells import EMPTY, code_of, line_of
from backoffice.tables.table import Row
from core.text import fold


class _Known(NamedTuple):
    code: str
    name: str
    active: bool


class Identities:
    """The stored codes and names, whatever their case and accents, and the rows met so far."""

    def __init__(self) -> None:
        self.known: dict[str, dict[str, list[_Known]]] = {"code": {}, "name": {}}
        self.first_rows: dict[str, int] = {}
        for item in map(_Known._make, Service.objects.values_list(*_Known._fields).iterator()):
            for field, by_text in self.known.items():
                by_text.setdefault(fold(getattr(item, field)), []).append(item)

    def code_of(self, row: Row) -> str:
        """The stored item's, or the one that a new item gets. Raises BadCell."""
        columns = row.header.columns
        by_code = "name" not in columns or ("code" in columns and row.at(columns["code"]).text)
        try:
            code, stored = self._by_code(row) if by_code else self._by_name(row)
            if (
                first := self.first_rows.setdefault(stored or fold(code), row.number)
            ) != row.number:
                raise ValidationError(_("Row %d is the same item.") % first)
        except ValidationError as error:
            raise BadCell(
                columns["code" if by_code else "name"], " ".join(error.messages)
            ) from None
        return stored or code

    def missing(self) -> Iterator[str]:
        """The codes of the active items that no row was."""
        items = (item for alike in self.known["code"].values() for item in alike)
        return (item.code for item in items if item.active and item.code not in self.first_rows)

    def _by_code(self, row: Row) -> tuple[str, str]:
        fields = row.fields
        if stored := self._one("code", fields["code"].text):
            return stored, stored
        if not (code := check("code", code_of(fields["code"]))):
            raise ValidationError(_("The item needs a name."))
        if stored := self._one("code", code):
            return stored, stored
        namesakes = self.known["name"].get(fold(fields.get("name", EMPTY).text), [])
        # A namesake that the file has already listed is another item, such as another size.
        if twins := [i for i in namesakes if i.active and i.code not in self.first_rows]:
            cause = _("An item with this name has the code “%s”. Use it, or change the name.")
            raise ValidationError(cause % twins[0].code)
        return code, ""

    def _by_name(self, row: Row) -> tuple[str, str]:
        name = line_of(row.fields["name"])
        if not (code := slug(name, 100)):
            raise ValidationError(_("The item needs a name."))
        return code, self._one("name", name) or self._one("code", code)

    def _one(self, field: str, text: str) -> str:
        found = self.known[field].get(fold(text), [])
        found = [item for item in found if getattr(item, field) == text] or found
        if len(found) > 1:
            codes = ", ".join(item.code for item in found[:10])
            raise ValidationError(_("Several items match. Give one of these codes: %s.") % codes)
        return found[0].code if found else ""
