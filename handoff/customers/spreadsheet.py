"""Customers as a workbook that the import reads back. Every cell is text."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import IO, Any

from django.db.models import QuerySet

from agents.profile import Field, current_profile
from conversations.models import Contact
from conversations.models.contacts import NAME_KEY
from core import audit
from core.models import User

BATCH = 2000
OPT_OUT_HEADER = "Pediu para não receber"
OPT_OUTS = {"": "", Contact.OptOut.ALL: "nenhuma mensagem", Contact.OptOut.MARKETING: "marketing"}
_NOT_IN_XML = dict.fromkeys([*range(0x09), 0x0B, 0x0C, *range(0x0E, 0x20), 0xFFFE, 0xFFFF])


def column_fields(fields: Sequence[Field]) -> list[Field]:
    """The name and the first phone have columns of their own; a request is not a customer's."""
    phone = next((field for field in fields if field.type == "phone"), None)
    return [f for f in fields if not (f.per_request or f.key == NAME_KEY or f is phone)]


def export(contacts: QuerySet[Contact], target: IO[bytes], *, user: User) -> None:
    """Rows go to disk as they are read, so memory does not grow with the list."""
    from openpyxl import Workbook
    from openpyxl.utils import get_column_letter

    fields = column_fields(current_profile().fields)
    headers = ["Nome", "Telefone", *(field.label for field in fields)]
    headers += ["Responsável", "Etiquetas", "Id externo", OPT_OUT_HEADER]
    book = Workbook(write_only=True)
    sheet = book.create_sheet("Clientes")
    sheet.freeze_panes = "A2"
    for column in range(1, len(headers) + 1):
        sheet.column_dimensions[get_column_letter(column)].width = 26
    sheet.append([_cell(sheet, header) for header in headers])
    count = 0
    for row in _rows(contacts, fields):
        sheet.append([_cell(sheet, text) for text in row])
        count += 1
    book.save(target)
    audit.record("CONTACTS_EXPORTED", actor=user, count=count)


def _rows(contacts: QuerySet[Contact], fields: list[Field]) -> Iterator[list[str]]:
    read = ("name", "name_is_given", "phone", "fields", "external_id", "opted_out")
    rows = contacts.prefetch_related(None).only(*read, "owner__username").order_by("pk")
    after = 0
    while batch := list(rows.filter(pk__gt=after)[:BATCH]):
        labels, after = _labels_of(batch), batch[-1].pk
        for contact in batch:
            yield [
                contact.registered_name or contact.name,
                contact.phone and f"+{contact.phone}",
                *(str(contact.fields.get(field.key, "")) for field in fields),
                contact.owner.username if contact.owner else "",
                ", ".join(labels[contact.pk]),
                contact.external_id,
                OPT_OUTS[contact.opted_out],
            ]


def _labels_of(batch: list[Contact]) -> dict[int, list[str]]:
    links = Contact.labels.through.objects.filter(contact__in=batch).order_by("label__key")
    names = defaultdict(list)
    for contact_id, name in links.values_list("contact", "label__name"):
        names[contact_id].append(name)
    return names


def _cell(sheet: Any, text: str) -> object:
    from openpyxl.cell import WriteOnlyCell

    text = text.translate(_NOT_IN_XML)
    if not text.startswith(("=", "#")):  # which openpyxl would store as a formula or an error
        return text or None
    cell = WriteOnlyCell(sheet, text)
    cell.data_type = "s"
    return cell
