from io import StringIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.utils import translation
from openpyxl import Workbook

from backoffice.contacts import writing
from backoffice.models import ContactImport
from conversations.models import Contact, Message
from core.models import AuditEntry
from tests.support.admin_pages import signed_in
from tests.support.providers import says
from tests.support.scanning import holders

PHONE = "5541998765432"
EXPECTED = ("Conceição Exemplo", PHONE, "c@example.com")


@pytest.fixture
def load(company, tmp_path):
    def load(content, *options):
        file = tmp_path / "clientes"
        if isinstance(content, list):
            book = Workbook()
            for row in content:
                book.active.append(row)
            book.save(file)
        else:
            file.write_bytes(content.encode() if isinstance(content, str) else content)
        with translation.override("en"):
            call_command("import_contacts", str(file), *options, stdout=(said := StringIO()))
        return said.getvalue()

    return load


@pytest.mark.parametrize(
    "content",
    [
        "Nome,Telefone,E-mail\nConceição Exemplo,+55 41 99876-5432,c@example.com\n",
        "Ativos\r\n\r\nNOME;Celular;EMAIL\r\n;;\r\n"
        "Conceição Exemplo;(41) 9876-5432;C@Example.com".encode("cp1252"),
        "Cliente\tDDD\tFone\tCelular\tE-mail\n"
        "Conceição Exemplo\t041\t3333-4444\t99876-5432\tc@example.com".encode("utf-16"),
        "First Name,Middle Name,Last Name,Labels,E-mail 1 - Value,Phone 1 - Label,Phone 1 - Value\n"
        "Conceição,,Exemplo,* myContacts,c@example.com,Home,41 3333-4444 ::: 041 99876-5432\n",
        f"id,name,email,phone_number\n7,Conceição Exemplo,c@example.com,'+{PHONE}\n",
        [
            ["Nome", "Sobrenome", "WhatsApp", "e-mail"],
            ["Conceição", "Exemplo", int(PHONE), EXPECTED[2]],
        ],
    ],
    ids=["clean", "excel", "erp", "google", "chatwoot", "xlsx"],
)
def test_it_reads_the_same_customer_however_the_file_was_saved(load, content):
    load(content)
    contact = Contact.objects.get()
    assert (contact.name, contact.phone, contact.fields["email"]) == EXPECTED
    assert (contact.external_id, contact.labels.count(), Message.objects.count()) == ("", 0, 0)


@pytest.mark.parametrize(
    ("phone", "cause"),
    [
        ("5,51199E+12", "shortened"),
        ("5511990000000", "shortened"),
        ("99876-5432", "area code"),
        ("(31) 61234-5678", "not a whole phone"),
        ("", "no phone"),
    ],
)
def test_it_names_a_row_whose_phone_would_be_a_guess_and_imports_the_rest(load, phone, cause):
    with pytest.raises(CommandError, match=f"Row 2.*{cause}"):
        load(f"Nome;Telefone\nDuvidosa;{phone}\nCerta;+351 912 345 678\n")
    assert [contact.name for contact in Contact.objects.all()] == ["Certa"]


def test_it_restores_lost_zeros_and_names_a_bad_value(load):
    row = f'{PHONE};1234567890;;1001000;sem arroba;{{"id": 7}}'
    said = load(f"Telefone;CPF;CNPJ;CEP;E-mail;Cidade\n{row}\n")
    assert Contact.objects.get().fields == {"cpf_cnpj": "01234567890", "cep": "01001000"}
    assert "Row 2, column E-mail, “sem arroba”" in said


def test_it_joins_a_repeated_phone_but_not_two_people(load):
    said = load(
        "Nome;Telefone;Cidade;CPF\nUma;41998765432;;\numa;4198765432;Curitiba;\n"
        "Outra;+5541998765432;;529.982.247-25\n"
    )
    assert Contact.objects.get().fields == {"nome": "Uma", "cidade": "Curitiba"}
    assert "Row 4 has the phone of row 2" in said


def test_it_updates_a_known_customer_and_erases_nothing(load, new_customer, ana):
    customer = new_customer("554198765432").reach("TRIAGE")
    Contact.objects.update(fields={"cidade": "Curitiba"}, opted_out="all")
    sheet = f"Nome;Celular;Cidade;Vendedor;Tags;Código\nNova;{PHONE};;ANA;vip, Atacado;0042\n"

    assert "Changed: 1" in load(sheet, "--dry-run")
    assert Contact.objects.get().name == customer.name
    load(sheet)

    contact = Contact.objects.get()
    assert (contact.name, contact.owner, contact.external_id) == ("Nova", ana, "0042")
    assert (contact.fields["cidade"], contact.opted_out) == ("Curitiba", "all")
    assert [label.name for label in contact.labels.all()] == ["Atacado", "vip"]
    assert "Unchanged: 1" in load(sheet)
    assert customer.ask(triagem=says(1))


def test_it_yields_to_a_customer_who_writes_meanwhile(load, new_customer, monkeypatch):
    new_customer(PHONE).reach("TRIAGE")
    plan, missed = writing._plan, []

    def plan_before_the_message(batch, **options):
        found = plan(batch, **options)
        if not missed:
            missed.append(found.changed.popitem())
            found.new[PHONE] = Contact(phone=PHONE)
        return found

    monkeypatch.setattr(writing, "_plan", plan_before_the_message)
    load(f"Nome;Telefone\nImportada;{PHONE}\n")
    assert (Contact.objects.get().name, Contact.objects.get().sessions.count()) == ("Importada", 1)


def test_it_refuses_a_file_with_no_phone_column(load):
    with pytest.raises(CommandError, match="WhatsApp, Celular, Telefone"):
        load("Nome;Cidade\nUma;Curitiba\n")


def test_an_upload_is_imported_once_and_then_forgotten(company, worker):
    supervisor = signed_in("supervisor")
    file = SimpleUploadedFile("c.csv", f"Nome;Telefone\nUma;{PHONE}\nplugh;123\n".encode())
    url = supervisor.post("/admin/contacts/import/", {"file": file}).url
    supervisor.post(url)  # too soon
    worker.work()
    assert "New: 1" in supervisor.get(url).text
    assert not Contact.objects.exists()
    assert signed_in("admin").post(url).status_code == 404

    supervisor.post(url)
    supervisor.post(url)
    worker.work()

    assert AuditEntry.objects.get(action="CONTACTS_IMPORTED").actor == supervisor.user
    assert Contact.objects.get().name == "Uma"
    assert holders("plugh") == set()
    worker.wait(25 * 3600)
    assert not ContactImport.objects.exists()


def test_a_file_makes_an_opt_out_stricter_and_never_lifts_one(load):
    def told(*wishes):
        said = load("Telefone;Opt-out\n" + "".join(f"{PHONE};{wish}\n" for wish in wishes))
        return Contact.objects.get().opted_out, said

    assert told("Não")[0] == ""
    assert "Write “sim”" in told("talvez")[1]
    assert told("", "Marketing")[0] == "marketing"
    assert told("SIM")[0] == told("não")[0] == told("marketing")[0] == "all"
    marks = AuditEntry.objects.filter(action="CONTACT_OPTED_OUT")
    assert [mark.data["source"] for mark in marks] == ["import"] * 2
