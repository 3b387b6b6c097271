import pytest

from tests.support.providers import says
from tests.support.sales import Crm, Erp


@pytest.fixture
def crm(company, providers):
    return Crm(providers)


@pytest.fixture
def erp(company, providers):
    return Erp(providers)


@pytest.fixture
def confirm(customer):
    def confirmed(**registration):
        customer.reach("CONFIRM", **registration).ask("Sim", coleta=says(4))
        return customer.session

    return confirmed


@pytest.fixture
def desk(client, ana):
    client.force_login(ana)
    return client
