import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from backoffice.company_file import import_company
from conversations.models import Number
from core.encryption import same_secret


@pytest.fixture(autouse=True)
def stored_secret(db, settings):
    settings.SECRET_KEY = "old"
    Number.objects.create(instance="loja", access_token="hush")


def test_a_secret_is_encrypted_at_rest_and_hidden_from_tracebacks():
    with connection.cursor() as cursor:
        cursor.execute("SELECT access_token FROM conversations_number")
        assert "hush" not in cursor.fetchone()[0]
    secret = Number.objects.get().access_token
    assert secret == "hush"
    assert "hush" not in repr(secret)


def test_rotation_lets_the_old_key_go(settings):
    settings.SECRET_KEY, settings.SECRET_KEY_FALLBACKS = "new", ["old"]
    call_command("rotate_secrets")
    settings.SECRET_KEY_FALLBACKS = []
    assert Number.objects.get().access_token == "hush"


def test_a_wrong_key_destroys_nothing(settings):
    settings.SECRET_KEY = "wrong"
    with pytest.raises(CommandError, match="loja: access_token"):
        call_command("rotate_secrets")
    entry = "instance: loja, provider: evolution, api_url: 'http://e', api_key: k"
    import_company(f"whatsapp: [{{{entry}, webhook_secret: s}}]", {})
    settings.SECRET_KEY = "old"
    assert Number.objects.get().access_token == "hush"


def test_a_secret_that_is_not_set_matches_nothing():
    assert same_secret("hush", Number.objects.get().access_token)
    assert not same_secret("", Number.objects.get().app_secret)
