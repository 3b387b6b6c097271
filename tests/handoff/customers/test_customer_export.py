from io import BytesIO

from django.core.management import call_command
from openpyxl import load_workbook

from conversations.models import Contact
from core.models import AuditEntry

TRICKY = {
    "name": '=HYPERLINK("http://example.com")',
    "fields": {"cep": "01001000", "cidade": "mar/25", "email": "maria@example.com"},
    "labels": ["VIP", "São Paulo"],
    "owner": "ana",
    "external_id": "004471",
}


def exported(desk, query=""):
    return desk.post(f"/inbox/customers/export/{query}").getvalue()


def test_the_import_reads_it_back(desk, add, api, tmp_path):
    def everyone():
        rows = api("GET", "contacts/").json()["results"]
        return [row | {"id": None, "opted_out_at": bool(row["opted_out_at"])} for row in rows]

    add(**TRICKY, opted_out="all")
    add("+51 987 654 321", name="José", opted_out="marketing")
    add("11 95555-0000", name="Rita")
    before = [row | {"fields": row["fields"] | {"nome": row["name"]}} for row in everyone()]
    (file := tmp_path / "clientes.xlsx").write_bytes(exported(desk))
    Contact.objects.all().delete()
    call_command("import_contacts", str(file))
    assert everyone() == before


def test_cells_are_text_and_the_filter_holds_and_it_is_audited(desk, add, ana, sofia):
    add(**TRICKY | {"fields": {"cidade": "Ri\x0bo"}, "opted_out": "all"})
    add("11 95555-0000")
    _header, row = load_workbook(BytesIO(exported(desk, "?label=vip"))).active.rows
    assert {cell.data_type for cell in row if cell.value} == {"s"}
    assert {TRICKY["name"], "Rio", "nenhuma mensagem"} <= {cell.value for cell in row}
    entry = AuditEntry.objects.get(action="CONTACTS_EXPORTED")
    assert (entry.actor, entry.data) == (sofia, {"count": 1})
