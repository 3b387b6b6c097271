import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from core.auth.tokens import issue_token, user_of_token
from core.models import User
from tests.support.admin_pages import signed_in, submit

PASSWORD = "a-long-password-42"


@pytest.fixture
def browser(db):
    return signed_in("admin")


def edit(browser, user, **changes):
    return submit(browser, f"/admin/core/user/{user.pk}/change/", **changes)


@pytest.mark.parametrize("in_the_admin", [True, False])
def test_reactivation_brings_back_no_login_or_token(browser, in_the_admin):
    leaver = signed_in("operator")
    token, colleagues = issue_token(leaver.user), issue_token(browser.user)
    edit(browser, leaver.user, name="Lia")
    assert leaver.get("/admin/").status_code == 200
    if in_the_admin:
        edit(browser, leaver.user, is_active="")
    else:
        User.objects.filter(pk=leaver.user.pk).update(is_active=False)
    edit(browser, leaver.user, is_active="on")
    assert User.objects.get(name="Lia").is_active
    assert (leaver.get("/admin/").status_code, user_of_token(token)) == (302, None)
    assert (browser.get("/admin/").status_code, user_of_token(colleagues)) == (200, browser.user)


def test_an_administrator_may_deactivate_themselves(browser):
    User.objects.create_superuser("other")
    assert edit(browser, browser.user, is_active="").status_code == 302
    User.objects.update(is_active=True)
    assert browser.get("/admin/").status_code == 302


@pytest.mark.parametrize(("taken", "wanted"), [("maria", "Maria"), ("joão", "JOÃO")])
def test_usernames_differ_by_more_than_case(browser, monkeypatch, taken, wanted):
    first = User.objects.create_user(taken)
    typed = {"username": wanted, "new_password": PASSWORD, "repeated_password": PASSWORD}
    assert "already" in submit(browser, "/admin/core/user/add/", **typed).text
    assert "already" in edit(browser, browser.user, username=wanted).text
    monkeypatch.setenv("BALCAO_PASSWORD", PASSWORD)
    with pytest.raises(CommandError, match=taken):
        call_command("add_operator", wanted)
    assert edit(browser, first, username=wanted).status_code == 302


def test_two_stored_usernames_that_differ_by_case_keep_working(browser):
    for user in [User.objects.create(username=name) for name in ("maria", "Maria")]:
        typed = {"new_password": PASSWORD, "repeated_password": PASSWORD}
        assert edit(browser, user, **typed).status_code == 302
        client = Client()
        client.post("/login/", {"username": user.username, "password": PASSWORD})
        assert client.get("/admin/").context["user"] == user
