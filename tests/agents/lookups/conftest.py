import pytest

from agents.lookups.running import consult
from agents.models.lookups import Lookup
from tests.support.erp import order_lookup


@pytest.fixture
def ask(providers):
    """Runs the order lookup, with `changes` to it, for a customer in São Paulo."""

    def run(numero="4471", phone="5511988887777", external_id="", **changes):
        lookup = Lookup(**order_lookup(providers, **changes)).definition()
        return consult(lookup, {"numero": numero}, phone=phone, external_id=external_id)

    return run
