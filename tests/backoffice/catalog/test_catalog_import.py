import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from agents.models import Service
from agents.profile import Parameter, current_profile
from core.models import AuditEntry
from tests.support.admin_pages import signed_in

pytestmark = pytest.mark.usefixtures("company")
SERVICES = "/admin/agents/service/"
FILE = 'Nome;Preço\nbanner em LONA;90\n"<b>Faixa</b>";12,5\n'


@pytest.fixture
def client(db):
    return signed_in("supervisor")


def upload(client, content, **options):
    file = SimpleUploadedFile("a.csv", content.encode() if isinstance(content, str) else content)
    return client.post(f"{SERVICES}import/", {"file": file, **options})


def confirm(client, preview):
    hidden = re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', preview.text)
    return client.post(f"{SERVICES}import/", dict(hidden))


def test_it_previews_then_saves_what_was_previewed(client):
    preview = upload(client, FILE)
    assert "<del>R$ 80,00 por m²</del> → <ins>R$ 90,00</ins>" in preview.text
    assert "<b>Faixa" not in preview.text
    assert len(current_profile().services) == 2

    assert confirm(client, preview).status_code == 302
    banner, _cards, new = current_profile().services
    assert (banner.code, banner.price, banner.parameters[0].key) == (
        "Banner",
        "R$ 90,00",
        "tamanho",
    )
    assert (new.name, new.price) == ("<b>Faixa</b>", "R$ 12,50")
    assert AuditEntry.objects.get(action="CATALOG_IMPORTED").actor == client.user


def test_it_deactivates_missing_services_when_asked(client):
    confirm(client, upload(client, FILE, deactivate="on"))
    assert Service.objects.get(active=False).code == "Cartao"


def test_it_previews_again_if_the_catalog_changed_meanwhile(client):
    preview = upload(client, FILE)
    Service.objects.filter(code="Banner").update(price="R$ 85,00")
    assert "<del>R$ 85,00</del>" in confirm(client, preview).text
    assert Service.objects.count() == 2


def test_it_keeps_the_key_of_a_question_that_stays(client):
    confirm(client, upload(client, 'Código;Perguntas\ncartao;"Cor? [azul, 1,5]\nQuantos cartões?"'))
    assert current_profile().service("Cartao").parameters == (
        Parameter("cor", "Cor?", ("azul", "1,5")),
        Parameter("quantidade", "Quantos cartões?"),
    )


def test_it_offers_nothing_to_confirm_when_one_row_is_wrong(client):
    page = upload(client, FILE + "Lona;1.234").text
    assert "Row 4" in page
    assert "Confirm the import" not in page


def test_it_finds_no_change_in_its_own_download(client):
    content = client.get(f"{SERVICES}export/").getvalue()
    assert "already matches" in upload(client, content, deactivate="on").text


@pytest.mark.parametrize("page", ["import", "export", "template"])
def test_it_is_closed_to_operators(page):
    assert signed_in("operator").get(f"{SERVICES}{page}/").status_code == 403


def test_the_command_writes_only_without_dry_run(tmp_path, capsys):
    (file := tmp_path / "a.csv").write_bytes(FILE.encode("cp1252"))
    call_command("import_catalog", file, "--dry-run")
    assert "R$ 90,00" in capsys.readouterr().out
    assert Service.objects.count() == 2
    call_command("import_catalog", file)
    assert Service.objects.count() == 3
