"""Every route of the URLconf, as a stranger and as each role."""

import re
from fnmatch import fnmatchcase

import pytest
from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.test import Client
from django.urls import URLResolver, get_resolver

from core.auth.tokens import issue_token
from core.models import User
from tests.support.company import UserFactory
from tests.support.drafts import question_draft
from tests.support.inbox import conversation

STRANGER, OPERATOR, SUPERVISOR, ADMIN, NOBODY = range(5)
ROLES = {OPERATOR: "operator", SUPERVISOR: "supervisor", ADMIN: "admin"}


def admin_pages(model, view, add=NOBODY, delete=NOBODY, change=NOBODY):
    """A change page is read-only for those who may view; `change` is who may post to it."""
    return {
        f"admin/{model}/add/": add,
        f"admin/{model}/<object_id>/delete/": delete,
        f"admin/{model}/<object_id>/change/": {"get": view, "post": change},
        f"admin/{model}/<object_id>/history/": view,
        f"admin/{model}/<object_id>/": OPERATOR,  # only redirects to the change page
        f"admin/{model}/": view,
    }


# The least role for each route. The first match counts.
LEAST_ROLE = {
    "": STRANGER,
    "healthz": STRANGER,
    "login/": STRANGER,
    "logout/": STRANGER,
    "language/": STRANGER,
    "password/reset/*": STRANGER,
    "password/": OPERATOR,
    "webhooks/*": NOBODY,  # a provider's credentials, never a person's
    "inbox/<session_id>/force-close/": ADMIN,
    "inbox/claims/<claim_id>/actions/*": SUPERVISOR,
    "inbox/claims/actions/*": SUPERVISOR,
    "inbox/team/": SUPERVISOR,
    "inbox/customers/export/": SUPERVISOR,
    "inbox/customers/<contact_id>/merge/*": SUPERVISOR,
    "inbox/undelivered/": SUPERVISOR,
    "inbox/*": OPERATOR,
    "metrics": ADMIN,
    "operations/*": ADMIN,
    "studio/*": SUPERVISOR,
    "reports/*": SUPERVISOR,
    "api/v1/": STRANGER,  # the 404 of every unknown address
    "api/v1/catalog/<code>/": SUPERVISOR,
    "api/v1/audit/": SUPERVISOR,
    "api/v1/messages/": SUPERVISOR,
    "api/v1/sac/claims/<id>/actions/": SUPERVISOR,
    "api/v1/sessions/<id>/force-close/": ADMIN,
    "api/v1/*": OPERATOR,
    "admin/login/": STRANGER,
    "admin/": OPERATOR,
    "admin/search/": OPERATOR,
    "admin/logout/": STRANGER,
    "admin/password_change/*": OPERATOR,
    "admin/jsi18n/": OPERATOR,
    "admin/r/*": OPERATOR,
    "admin/<app_label>/": OPERATOR,
    "admin/<url>": OPERATOR,
    "admin/autocomplete/": NOBODY,  # without a field to complete
    "admin/agents/service/template/": SUPERVISOR,
    "admin/agents/service/export/": SUPERVISOR,
    "admin/contacts/import/*": SUPERVISOR,
    "admin/agents/service/import/": SUPERVISOR,
    "admin/conversations/session/<session_id>/do/*": OPERATOR,
    "admin/conversations/contact/<contact_id>/privacy/": ADMIN,
    "admin/buyers/*": ADMIN,
    "admin/sac/account/connect/": ADMIN,
    "admin/sac/account/callback/": ADMIN,
    "admin/agents/document/ask/": SUPERVISOR,
    "admin/agents/document/<id>/*": SUPERVISOR,
    **admin_pages("agents/document", SUPERVISOR, SUPERVISOR, SUPERVISOR, SUPERVISOR),
    "admin/agents/lookup/<lookup_id>/try/": ADMIN,
    **admin_pages("agents/lookup", ADMIN, add=ADMIN, change=ADMIN),
    **admin_pages("agents/adjustment", SUPERVISOR, add=SUPERVISOR, change=SUPERVISOR),
    **admin_pages("agents/extracolumn", SUPERVISOR, add=SUPERVISOR, change=SUPERVISOR),
    **admin_pages("agents/article", SUPERVISOR, add=SUPERVISOR, change=SUPERVISOR),
    **admin_pages("agents/registrationfield", SUPERVISOR, add=ADMIN, change=ADMIN),
    **admin_pages("agents/service", SUPERVISOR, add=SUPERVISOR, change=SUPERVISOR),
    **admin_pages("agents/trace", SUPERVISOR),
    **admin_pages("conversations/contact", OPERATOR, change=OPERATOR),
    **admin_pages("conversations/label", SUPERVISOR, SUPERVISOR, SUPERVISOR, SUPERVISOR),
    **admin_pages("conversations/number", ADMIN, add=ADMIN, change=ADMIN),
    **admin_pages("conversations/outofportfoliodemand", OPERATOR),
    **admin_pages("conversations/session", OPERATOR),
    **admin_pages("conversations/template", ADMIN),
    **admin_pages("conversations/webhookitem", ADMIN),
    **admin_pages("core/apitoken", ADMIN),
    **admin_pages("core/auditentry", SUPERVISOR),
    **admin_pages("core/company", ADMIN, add={"get": NOBODY, "post": ADMIN}, change=ADMIN),
    **admin_pages("core/department", SUPERVISOR, add=SUPERVISOR, change=SUPERVISOR),
    **admin_pages("core/job", ADMIN),
    **admin_pages("core/user", ADMIN, add=ADMIN, change=ADMIN),
    **admin_pages("handoff/cannedreply", SUPERVISOR, SUPERVISOR, SUPERVISOR, SUPERVISOR),
    **admin_pages("handoff/egestor", ADMIN, add=ADMIN, change=ADMIN),
    **admin_pages("handoff/hubspot", ADMIN, add=ADMIN, change=ADMIN),
    **admin_pages("handoff/viacep", ADMIN, add=ADMIN, change=ADMIN),
    **admin_pages("handoff/webhookendpoint", ADMIN, add=ADMIN, change=ADMIN),
    **admin_pages("sac/account", SUPERVISOR, change=SUPERVISOR),
    **admin_pages("sac/application", ADMIN, add=ADMIN, change=ADMIN),
    **admin_pages("sac/draft", OPERATOR, change=OPERATOR),
    **admin_pages("sac/keptanswer", SUPERVISOR, SUPERVISOR, SUPERVISOR, SUPERVISOR),
    **admin_pages("sac/question", SUPERVISOR),
}
WITHOUT_CSRF = ("webhooks/", "api/v1/")


def walk(patterns, prefix=""):
    for entry in patterns:
        part = re.sub(r"\(\?P(<\w+>)[^)]*\)", r"\1", str(entry.pattern))
        route = prefix + re.sub(r"<\w+:", "<", re.sub(r"[$^?]", "", part))
        if isinstance(entry, URLResolver):
            yield from walk(entry.url_patterns, route)
        else:
            yield route


def routes():
    return list(dict.fromkeys(walk(get_resolver().url_patterns)))


def least_role(route, method):
    role = next((role for glob, role in LEAST_ROLE.items() if fnmatchcase(route, glob)), None)
    return role[method] if isinstance(role, dict) else role


@pytest.fixture
def address_of(company):
    """A route's address, naming rows that exist where the fixtures have one."""
    session, draft = conversation(), question_draft()
    known = {
        "session_id": session.pk,
        "message_id": session.messages.get().pk,
        "contact_id": session.contact_id,
        "draft_id": draft.pk,
        "instance": "principal",
        "upload_id": session.pk,  # any UUID
        "app_label": "conversations",
        "action": "take",
    }

    def address(route):
        values = dict(known)
        if route.startswith("api/v1/sessions/"):
            values["id"] = session.pk
        if found := re.match(r"admin/(?!contacts/)(\w\w+)/(\w+)/<", route):
            row = apps.get_model(*found.groups()).objects.order_by("pk").first()
            values["id"] = values["object_id"] = row.pk if row else 0
        return "/" + re.sub(r"<(\w+)>", lambda name: str(values.get(name[1], 0)), route)

    return address


def is_refused(response):
    signs_in = re.match(r"(/admin)?/login/\?next=", response.get("Location", ""))
    return response.status_code in (401, 403) or bool(signs_in)


def test_the_table_covers_every_route_and_nothing_else():
    found = routes()
    assert [route for route in found if least_role(route, "get") is None] == []
    assert [glob for glob in LEAST_ROLE if not any(fnmatchcase(r, glob) for r in found)] == []


@pytest.mark.parametrize("role", [STRANGER, *ROLES], ids=["stranger", *ROLES.values()])
def test_each_route_admits_its_least_role_and_nobody_below(address_of, role):
    user = UserFactory(role=ROLES[role]) if role else None
    token = {"Authorization": f"Token {issue_token(user)}"} if user else {}
    client, wrong = Client(raise_request_exception=False), []
    for route in routes():
        url = address_of(route)
        for method in ("get", "post"):
            if user and "_auth_user_id" not in client.session:
                client.force_login(user)
            headers = token if route.startswith(("api/", "metrics")) else {}
            response = getattr(client, method)(url, headers=headers)
            status, least = response.status_code, least_role(route, method)
            if least is None or role < least:
                # The admin looks for the row before it checks the role.
                absent = url.endswith("/0/history/") and response.get("Location") == "/admin/"
                absent |= status == 404 and route.startswith("webhooks/")
                right = is_refused(response) or status == 405 or absent
            else:
                right = not is_refused(response) and status < 500
            if not right:
                wrong.append(f"{method} {route} {status} {response.get('Location', '')}")
    assert not wrong, "\n".join(wrong)


def test_every_post_needs_a_csrf_token_but_for_webhooks_and_the_api(address_of, root):
    client = Client(enforce_csrf_checks=True)
    client.force_login(root)
    pages = [route for route in routes() if not route.startswith(WITHOUT_CSRF)]
    answers = {route: client.post(address_of(route)) for route in pages}
    assert [
        r for r, got in answers.items() if got.status_code != 403 or "CSRF" not in got.text
    ] == []


def test_a_login_cookie_does_not_open_the_api(address_of, client, root):
    client.force_login(root)
    api = [route for route in routes() if fnmatchcase(route, "api/v1/?*")]
    assert [r for r in api if client.post(address_of(r)).status_code not in (401, 405)] == []


def test_there_is_no_demo_outside_the_demo(client, db):
    assert not settings.DEMO
    assert [route for route in routes() if re.search("demo|simulator", route)] == []
    assert client.post("/demo/enter/").status_code == 404


def test_migrating_creates_no_login(db):
    call_command("migrate", verbosity=0)
    assert not User.objects.exists()
