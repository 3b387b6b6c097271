import socket

import pytest
from django.apps import apps
from django.contrib.contenttypes.models import ContentType
from django.core.cache import cache
from django.db import connection, transaction
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings

from tests.support.company import UserFactory, create_company
from tests.support.customer import Customer
from tests.support.meli import Store
from tests.support.providers import Providers
from tests.support.worker import Worker

pytest_plugins = [
    "tests.support.servers",  # before the plugins that import it
    "tests.support.api",
    "tests.support.browser",
    "tests.support.staff",
]

hypothesis_settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
hypothesis_settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _only_loopback(monkeypatch):
    """A test that forgets an `api_url` must not reach the real provider."""
    resolve = socket.getaddrinfo

    def guarded(host, *args, **kwargs):
        if host not in (None, "", "localhost", "127.0.0.1", "::1"):
            pytest.fail(f"The test tried to reach {host}")
        return resolve(host, *args, **kwargs)

    monkeypatch.setattr(socket, "getaddrinfo", guarded)


@pytest.fixture(autouse=True)
def _fresh_rates():
    cache.clear()


def empty_database():
    with transaction.atomic(), connection.cursor() as cursor:
        for model in apps.get_models(include_auto_created=True):
            if model._meta.managed and not model._meta.proxy:
                cursor.execute(f"DELETE FROM {connection.ops.quote_name(model._meta.db_table)}")
    ContentType.objects.clear_cache()


@pytest.fixture
def db(django_db_setup, django_db_blocker):
    """Commits are real. Deleting the rows afterwards is much quicker than Django's flush."""
    with django_db_blocker.unblock():
        yield
        empty_database()


@pytest.fixture(scope="session")
def _providers():
    server = Providers()
    yield server
    server.stop()


@pytest.fixture
def providers(_providers, settings):
    """With it, a model is configured. Set `settings.MODEL = ""` for the guided engine."""
    _providers.reset()
    settings.MODEL, settings.OPENAI_BASE_URL = "test-model", f"{_providers.url}/model"
    return _providers


@pytest.fixture
def worker(db):
    worker = Worker()
    yield worker
    worker.stop()


@pytest.fixture
def work(worker):
    return worker.work


@pytest.fixture
def tick(worker):
    return worker.tick


@pytest.fixture
def company(db, providers):
    return create_company(providers.url)


@pytest.fixture
def new_customer(company, providers, worker):
    return lambda *args, **kwargs: Customer(providers, worker, *args, **kwargs)


@pytest.fixture
def customer(new_customer):
    return new_customer()


@pytest.fixture
def store(company, providers, worker):
    return Store(providers, worker)


@pytest.fixture
def ana(db):
    return UserFactory(username="ana", name="Ana")


@pytest.fixture
def bia(db):
    return UserFactory(username="bia", name="Bia")


@pytest.fixture
def sofia(db):
    return UserFactory(username="sofia", name="Sofia", role="supervisor")


@pytest.fixture
def root(db):
    return UserFactory(username="root", role="admin")
