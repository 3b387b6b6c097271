import pytest

from tests.support.meli import Store


@pytest.fixture
def store(company, providers, worker):
    return Store(providers, worker)
