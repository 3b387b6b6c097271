import pytest

from tests.support.quotes import price_the_catalog, quoted


@pytest.fixture
def session(company, client, ana):
    """A confirmed order that Ana has, with her browser signed in."""
    price_the_catalog()
    client.force_login(ana)
    return quoted(ana)
