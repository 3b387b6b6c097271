import re

import pytest
from django.utils import timezone

from agents.models import Service
from core.auth.tokens import issue_token, user_of_token
from core.models import ApiToken, AuditEntry, Company, Job, User
from core.outbox.registry import HANDLERS
from handoff.models import WebhookEndpoint
from tests.support.admin_pages import signed_in, submit

COMPANY = "/admin/core/company/1/change/"


@pytest.fixture
def browser(db):
    return signed_in("admin")


@pytest.mark.parametrize(
    ("role", "shown", "hidden"),
    [
        ("operator", [], ["core/auditentry", "agents/service", "core/company"]),
        ("supervisor", ["core/auditentry", "agents/service"], ["core/user", "core/job"]),
        ("admin", ["core/company", "core/apitoken", "handoff/webhookendpoint"], []),
    ],
)
def test_each_role_opens_the_pages_that_it_is_shown(db, role, shown, hidden):
    client = signed_in(role)
    links = set(re.findall(r'href="/admin/(\w+/\w+(?:/add)?)/"', client.get("/admin/").text))
    assert links >= set(shown)
    assert not links & {*hidden, "auth/group"}
    for link in links:
        assert client.get(f"/admin/{link}/", follow=True).status_code == 200
    for link in hidden:
        assert client.get(f"/admin/{link}/").status_code == 403


def test_it_edits_hours_rules_and_lists_as_plain_text(browser):
    assert browser.get("/admin/core/company/").url == COMPANY
    submit(browser, COMPANY, business_hours_sat="08:00-12:00", segments="AGRO\r\n\r\n SAUDE ")
    submit(browser, COMPANY, handoff_rules_kit_externo="Traz o próprio kit.")
    company = Company.current()
    assert company.business_hours == {"sat": "08:00-12:00"}
    assert company.handoff_rules == {"kit_externo": "Traz o próprio kit."}
    assert company.segments == ["AGRO", "SAUDE"]


@pytest.mark.parametrize(
    ("name", "value"),
    [("business_hours_mon", "9h"), ("holidays", "natal"), ("intents", ""), ("intents", "duvida")],
)
def test_it_points_at_a_wrong_value(browser, name, value):
    Company.objects.create()
    response = submit(browser, COMPANY, **{name: value})
    assert list(response.context["adminform"].form.errors) == [name]


def test_a_supervisor_adds_a_service_with_a_parameter(db):
    parameter = {"key": "cor", "question": "Qual cor?", "choices": "azul\nverde", "position": 0}
    inline = {f"parameters-0-{name}": value for name, value in parameter.items()}
    inline["parameters-TOTAL_FORMS"] = 1
    submit(signed_in("supervisor"), "/admin/agents/service/add/", code="b", name="B", **inline)
    assert Service.objects.get().parameters.get().choices == ["azul", "verde"]


def test_it_sets_and_changes_passwords(browser):
    typed = {"new_password": "a-long-password-42", "repeated_password": "a-long-password-42"}
    mistyped = submit(browser, "/admin/core/user/add/", username="lia", new_password="hush-hush-1")
    assert "passwords differ" in mistyped.text
    assert "hush" not in mistyped.text
    submit(browser, "/admin/core/user/add/", username="lia", **typed)
    lia = User.objects.get(username="lia")
    submit(browser, f"/admin/core/user/{lia.pk}/change/", name="Lia")
    assert User.objects.get(name="Lia").check_password("a-long-password-42")
    submit(browser, f"/admin/core/user/{browser.user.pk}/change/", **typed)
    assert User.objects.get(username="admin").check_password("a-long-password-42")
    assert browser.get("/admin/core/user/").status_code == 200


@pytest.mark.parametrize("change", [{"role": "operator"}, {"is_active": ""}])
def test_the_last_administrator_stays(browser, change):
    url = f"/admin/core/user/{browser.user.pk}/change/"
    assert "last administrator" in submit(browser, url, **change).text
    User.objects.create_superuser("other")
    submit(browser, url, **change)
    assert not User.objects.get(username="admin").is_superuser


def test_it_revokes_a_token(browser):
    token = issue_token(browser.user)
    chosen = ApiToken.objects.get().pk
    browser.post("/admin/core/apitoken/", {"action": "revoke", "_selected_action": chosen})
    assert user_of_token(token) is None
    assert AuditEntry.objects.get(action="TOKEN_REVOKED").actor == browser.user


def test_it_retries_only_failed_jobs(browser):
    kind = next(iter(HANDLERS))
    jobs = [
        Job.objects.create(kind=kind, status=status, give_up_at=timezone.now()).pk
        for status in ("failed", "done")
    ]
    browser.post("/admin/core/job/", {"action": "retry", "_selected_action": jobs})
    assert [Job.objects.get(pk=pk).status for pk in jobs] == ["pending", "done"]


def test_a_webhook_address_is_as_secret_as_its_key(browser):
    address, pages = "https://hooks.example.com/hush", "/admin/handoff/webhookendpoint/"
    submit(browser, f"{pages}add/", url=address, secret="whsec_hushhushhushhushhushhush")
    page = f"{pages}{WebhookEndpoint.objects.get().pk}"
    submit(browser, f"{page}/change/", active="")
    assert WebhookEndpoint.objects.values_list("url", "secret", "active").get() == (
        address,
        "whsec_hushhushhushhushhushhush",
        False,
    )
    for url in (pages, f"{page}/change/", f"{page}/history/", "/admin/"):
        assert "hush" not in browser.get(url).text
