import pytest

from handoff.customers import editing


@pytest.fixture
def desk(client, company, sofia):
    client.force_login(sofia)
    return client


@pytest.fixture
def add(company, sofia):
    def added(phone="11 98888-7777", **changes):
        return editing.upsert(phone, changes, user=sofia)[0]

    return added
