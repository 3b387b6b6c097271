import pytest


@pytest.fixture
def desk(client, company, ana):
    """Ana's browser."""
    client.force_login(ana)
    return client
