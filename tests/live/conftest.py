"""Each set-up is installed once per module; a test gets it with every process running."""

import threading
from contextlib import contextmanager

import pytest

from tests.live.desk import Customer, Desk
from tests.live.outside import Model, Outside


@pytest.fixture(scope="module")
def outside():
    with Outside() as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def model(outside):
    outside.model = Model()
    return outside.model


@pytest.fixture
def visit(outside):
    return lambda desk: Customer(desk, outside.delivered_to)


@contextmanager
def installed(folder, outside, **settings):
    model = {"BALCAO_MODEL": "scripted", "OPENAI_BASE_URL": f"{outside.url}/v1"}
    with Desk(folder, BALCAO_TICK_SECONDS="1", **model, **settings) as desk:
        desk.install(f"{outside.url}/graph")
        yield desk


@pytest.fixture(scope="module")
def embedded_installation(tmp_path_factory, outside):
    with installed(tmp_path_factory.mktemp("embedded"), outside) as desk:
        yield desk


@pytest.fixture(scope="module")
def production_installation(tmp_path_factory, outside, postgres_server, redis_server):
    servers = {"DATABASE_URL": postgres_server.new_database(), "REDIS_URL": redis_server.url}
    with installed(tmp_path_factory.mktemp("production"), outside, **servers) as desk:
        yield desk


@pytest.fixture
def embedded(embedded_installation):
    embedded_installation.start()
    return embedded_installation


@pytest.fixture
def production(production_installation):
    production_installation.start()
    return production_installation
