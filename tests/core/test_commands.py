from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from core.auth.tokens import user_of_token
from core.models import ApiToken, User


@pytest.fixture(autouse=True)
def password(db, monkeypatch, settings):
    settings.LANGUAGE_CODE = "en"
    monkeypatch.setenv("BALCAO_PASSWORD", "a-long-password-42")


def test_it_adds_a_member_with_a_role_and_a_password():
    call_command("add_operator", "lia", "--role", "supervisor")
    user = User.objects.get()
    assert user.role == "supervisor"
    assert user.check_password("a-long-password-42")


@pytest.mark.parametrize(
    ("name", "typed"), [("lia", "another-long-one"), ("a b", "another-long-one"), ("rui", "123")]
)
def test_it_refuses_a_taken_or_bad_name_and_a_weak_password(name, typed, monkeypatch):
    call_command("add_operator", "lia")
    monkeypatch.setenv("BALCAO_PASSWORD", typed)
    with pytest.raises(CommandError, match=name):
        call_command("add_operator", name)
    assert User.objects.get().check_password("a-long-password-42")


def test_it_says_how_to_give_a_password_without_a_terminal(monkeypatch):
    monkeypatch.delenv("BALCAO_PASSWORD")
    monkeypatch.setattr("sys.stdin", StringIO())
    with pytest.raises(CommandError, match="BALCAO_PASSWORD"):
        call_command("add_operator", "lia")


def test_a_token_is_stored_as_a_digest_and_works_while_its_owner_is_active():
    user, output = User.objects.create_user("lia"), StringIO()
    call_command("api_token", "lia", stdout=output)
    token = output.getvalue().splitlines()[-1]
    assert user_of_token(token) == user
    assert user_of_token(ApiToken.objects.get().digest) is None
    User.objects.update(is_active=False)
    assert user_of_token(token) is None
    with pytest.raises(CommandError, match="lia"):
        call_command("api_token", "lia")
