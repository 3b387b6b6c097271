from functools import partial

import pytest

from tests.support import evolution
from tests.support.announcing import announce


@pytest.fixture
def erp(api, sofia, providers):
    evolution.create_number(providers)
    return partial(announce, api, sofia)
