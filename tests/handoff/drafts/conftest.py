import pytest

from tests.support.admin_pages import signed_in


@pytest.fixture
def desk(db):
    return signed_in("operator")
