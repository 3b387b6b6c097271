import pytest

from agents.models import RegistrationField, Service
from tests.support.admin_pages import signed_in, submit

pytestmark = pytest.mark.usefixtures("company")


def test_it_keeps_the_code_and_keys_that_conversations_refer_to():
    service = Service.objects.create(code="placa", name="Placa")
    for key in ("cor", "tamanho"):
        service.parameters.create(key=key, question=f"{key}?")
    changes = {"code": "x", "name": "PVC", "parameters-0-key": "tamanho", "parameters-1-key": "cor"}
    url = f"/admin/agents/service/{service.pk}/change/"
    assert submit(signed_in("supervisor"), url, **changes).status_code == 302
    assert Service.objects.get(code="placa").name == "PVC"
    assert service.parameters.get(key="cor").question == "cor?"


def test_it_refuses_a_key_that_a_colleague_has_just_used():
    service = Service.objects.create(code="placa", name="Placa")
    client, url = signed_in("supervisor"), f"/admin/agents/service/{service.pk}/change/"
    service.parameters.create(key="cor", question="Qual cor?")
    mine = {"TOTAL_FORMS": 1, "INITIAL_FORMS": 0, "0-id": "", "0-key": "cor", "0-question": "Cor?"}
    page = submit(client, url, **{f"parameters-{name}": value for name, value in mine.items()})
    assert "has already been added" in page.text
    assert service.parameters.get().question == "Qual cor?"


def test_it_warns_whoever_adds_a_cpf_field():
    client, url = signed_in("admin"), "/admin/agents/registrationfield/add/"
    saved = submit(client, url, label="CPF", key="documento", type="cpf_cnpj", question="CPF?")
    assert RegistrationField.objects.filter(key="documento").exists()
    assert "s policy forbids" in client.get(saved.url).text
