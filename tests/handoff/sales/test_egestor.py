import pytest

from handoff.actions import closing, ownership
from handoff.actions.corrections import correct_field
from tests.support.providers import HANG_UP
from tests.support.sales import CUSTOMERS, TOKEN, unanswered


def test_it_registers_a_company_with_its_city_code(erp, confirm):
    confirm(cpf_cnpj="12.abc.345/01de-35", instituicao="E" * 70, endereco="Rua A, 12 - sala 3")
    expected = {"nome": "E" * 60, "cpfcnpj": "12ABC34501DE35", "fones": ["11988887777"]}
    expected |= {"logradouro": "Rua A", "numero": "12", "complemento": "sala 3"}
    assert erp.customers[1].items() >= (expected | {"codIBGE": "3550308", "uf": "SP"}).items()


@pytest.mark.parametrize("answer", [HANG_UP, (200, {"erro": "true"}), (500, b"<html>")])
def test_it_registers_without_the_lookup(erp, confirm, providers, answer):
    providers.on("GET", "/viacep/.+", answer)
    confirm()
    assert (erp.customers[1]["cidade"], "codIBGE" in erp.customers[1]) == ("São Paulo", False)


@pytest.mark.parametrize("is_lost", [True, False])
def test_it_creates_once_after_a_lost_answer_or_a_limit(erp, confirm, providers, worker, is_lost):
    providers.on("POST", CUSTOMERS, unanswered(erp.create) if is_lost else (429, {}), times=1)
    session = confirm()
    worker.wait(30)
    record = session.sales_records.get()
    assert (list(erp.customers), record.status, record.customer_id) == ([1], "done", "1")


def test_it_keeps_what_an_existing_customer_has(erp, confirm):
    namesake = {"nome": "Outra", "cpfcnpj": "11222333000181", "emails": ["pessoa@example.com"]}
    known = {"nome": "Pessoa E.", "cpfcnpj": "529.982.247-25", "tags": ["vip"], "cep": 80010000}
    known |= {"fones": ["11988887777"], "logradouro": "Rua XV"}
    erp.customers |= {8: dict(namesake), 9: known | {"tipo": ["fornecedor"], "obs": "Paga em dia"}}
    confirm()
    assert (list(erp.customers), erp.customers[8]) == ([8, 9], namesake)
    merged = erp.customers[9]
    assert merged.items() >= (known | {"tipo": ["fornecedor", "cliente"]}).items()
    assert merged["obs"].startswith("Paga em dia\nEndereço informado no WhatsApp: Praça da Sé, 1")


def test_it_updates_a_returning_customer_by_the_kept_code(erp, confirm, ana):
    first = confirm()
    ownership.take_over(first.pk, user=ana)
    closing.close(first.pk, user=ana)
    confirm(email="nova@example.com", telefone="41999990000", endereco="Rua Nova, 5")
    (customer,) = erp.customers.values()
    assert customer["emails"] == ["pessoa@example.com", "nova@example.com"]
    assert (customer["logradouro"], "Praça da Sé" in customer["obs"]) == ("Rua Nova", True)


def test_it_mends_the_document_of_a_customer_that_it_created(erp, confirm, ana, work):
    session = confirm()
    ownership.take_over(session.pk, user=ana)
    correct_field(session.pk, user=ana, key="cpf_cnpj", value="11.222.333/0001-81")
    work()
    assert [customer["cpfcnpj"] for customer in erp.customers.values()] == ["11222333000181"]


def test_it_exchanges_the_token_again_when_it_is_refused(erp, confirm, providers):
    providers.on("POST", TOKEN, (200, {"access_token": "fresh", "expires_in": 900}))
    providers.on("POST", CUSTOMERS, (401, {}), times=1)
    confirm()
    assert providers.seen(CUSTOMERS)[-1].headers["Authorization"] == "Bearer fresh"
    assert list(erp.customers) == [1]


@pytest.mark.parametrize("others", [0, 49, 700])
@pytest.mark.parametrize("stored", ["52998224725", "529.982.247-25"])
def test_it_finds_a_customer_whose_phone_and_email_are_new(erp, confirm, others, stored):
    documents = [f"{n * 1_400_000_003 % 10**11:011}" if n % 5 else "" for n in range(others)]
    erp.customers |= {1000 + n: {"cpfcnpj": document} for n, document in enumerate(documents)}
    erp.customers[9] = {"nome": "Outro nome", "cpfcnpj": stored, "fones": ["4133334444"]}
    confirm()
    assert (len(erp.customers), erp.customers[9]["emails"]) == (others + 1, ["pessoa@example.com"])
    assert erp.searches <= 12
