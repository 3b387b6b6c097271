from playwright.sync_api import expect

from conversations.models import Contact
from tests.support.signing_in import sign_in

SHEET = (
    "Nome;Celular;E-mail;Aniversário\n"
    "Conceição Exemplo;(41) 99876-5432;c@example.com;02/03\n"
    "<b>Loja</b> Exemplo;41 99876-1111;sem arroba;\n"
    "Arredondada Exemplo;5,51199E+12;;\n"
)


def test_it_previews_a_file_and_imports_it(page, live_server, company, sofia, work):
    sign_in(page, live_server, sofia)
    page.goto(f"{live_server.url}/admin/contacts/import/")
    file = {"name": "clientes.csv", "mimeType": "text/csv", "buffer": SHEET.encode("cp1252")}
    page.set_input_files("#id_file", file)
    page.get_by_role("button", name="Ver as").click()
    expect(page.get_by_text("Lendo o arquivo")).to_be_visible()
    work()

    expect(page.get_by_role("alert")).to_contain_text("5,51199E+12")
    expect(page.get_by_text("<b>Loja</b> Exemplo")).to_be_visible()
    assert not Contact.objects.exists()
    page.get_by_role("button", name="Confirmar").click()
    expect(page.get_by_text("Importando")).to_be_visible()
    work()

    expect(page.get_by_text("Os clientes foram importados.")).to_be_visible()
    assert Contact.objects.count() == 2
