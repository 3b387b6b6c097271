"""To an operator, every route answers as if another department's conversations were not there.

Each request is made with them hidden and again with them deleted. Any difference is a leak, be it
a word, a count or a refusal that only an existing conversation would get.
"""

import difflib
import re
from contextlib import contextmanager
from fnmatch import fnmatchcase
from io import BytesIO
from zipfile import ZipFile, is_zipfile

import pytest
import time_machine
from django.apps import apps
from django.contrib.contenttypes.models import ContentType
from django.core.cache import cache
from django.db import connection, transaction
from django.test import Client
from django.utils import timezone

from agents.models import Trace
from conversations.models import Contact, Message, Session
from core import outbox
from core.auth.tokens import issue_token
from core.models import AuditEntry, Department, User
from handoff.notifications import digest
from handoff.search.results import MAX_MESSAGES
from tests.support.hidden import MARKER, plant, plant_before, plant_store, uproot
from tests.support.inbox import conversation, say
from tests.test_routes import ADMIN, least_role, routes

# For routes with parameters: what the id in each is the id of. The first match counts.
NAMES = {
    "inbox/<session_id>/suggestion/": "hidden session",  # no model is called inside a transaction
    "*<session_id>*": "session",
    "api/v1/sessions/<id>/*": "session",
    "inbox/messages/<message_id>/file/*": "file",
    "inbox/messages/<message_id>/*": "message",
    "api/v1/messages/<id>/*": "message",
    "api/v1/contacts/<id>/": "contact",
    "inbox/customers/<contact_id>/*": "contact",
    "inbox/why/message/<pk>/": "message",
    "inbox/why/step/<pk>/": "step",
    "admin/conversations/session/<object_id>/*": "session",
    "admin/conversations/contact/<object_id>/*": "contact",
    "admin/conversations/outofportfoliodemand/<object_id>/*": "demand",
    "admin/agents/trace/<object_id>/*": "trace",
    "admin/core/auditentry/<object_id>/*": "audit",
    "*<draft_id>*": "draft",
    "*<claim_id>*": "claim",
    "*<answer_id>*": "kept",
    "inbox/why/draft/*": "draft",
    "inbox/why/answer/*": "answer",
    "inbox/why/claim/*": "claim",
    "api/v1/sac/drafts/<id>/*": "draft",
    "api/v1/sac/claims/<id>/*": "claim",
    "admin/sac/draft/<object_id>/*": "draft",
}
# Their parameters name no conversation, or only supervisors, who see all, may open them.
UNRELATED = (
    "webhooks/*",
    "password/reset/*",
    "inbox/claims/*<action_id>*",
    "reports/<name>.csv",
    "api/v1/catalog/*",
    "studio/*",
    "admin/buyers/*",
    "admin/contacts/import/*",
    "admin/r/*",
    "admin/<*",
)
# The health of the whole installation, and all that it holds on a person: for administrators.
WHOLE = (
    "metrics",
    "operations/*",
    "admin/conversations/contact/<contact_id>/privacy/",
    "admin/conversations/webhookitem/*",
)

# Enough for every command to get past its form.
BODY = {
    "text": "Olá",
    "reason": "Teste",
    "to": "bia",
    "key": "nome",
    "value": "Outro Nome",
    "name": "retomada",
    "language": "pt_BR",
    "never_bot": True,
}
RANDOM = re.compile(
    r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|\b[A-Za-z0-9]{64}\b|\b[0-9a-f]{16}\b"
)


def matches(route, globs):
    return next((glob for glob in globs if fnmatchcase(route, glob)), None)


def is_unrelated(route):
    if found := re.match(r"admin/(?!contacts/)(\w\w+)/(\w+)/<", route):
        fields = apps.get_model(*found.groups())._meta.fields
        return not any(field.related_model in (Session, Message, Contact) for field in fields)
    return matches(route, UNRELATED)


def uncovered(found):
    named = [route for route in found if "<" in route and not matches(route, [*NAMES, *WHOLE])]
    return [route for route in named if not is_unrelated(route)]


def readable(body):
    """An archive, such as a workbook, without the times at which its files were written."""
    if is_zipfile(BytesIO(body)):
        with ZipFile(BytesIO(body)) as archive:
            body = b"\n".join(map(archive.read, archive.namelist()))
    return body.decode(errors="replace")


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


class Walk:
    def __init__(self, user, colleague):
        self.user, self.token = user, issue_token(user)
        self.visible = conversation()
        plant_before(self.visible)
        self.waiting, self.held = plant("HANDOFF_PENDING"), plant("HUMAN", colleague)
        self.client = Client()
        self.client.force_login(user)
        self.cookies = {name: cookie.value for name, cookie in self.client.cookies.items()}
        self.known = {str(session.pk) for session in Session.objects.all()}
        held = self.held
        self.ids = {
            "session": [held.pk, self.visible.pk],
            "hidden session": [held.pk],
            "contact": [held.contact_id, self.visible.contact_id],
            "message": [held.messages.get(author="bot").pk],
            "file": [held.messages.get(kind="document").pk],
            "step": [held.transitions.get().pk],
            "demand": [held.demand.pk],
            "trace": [Trace.objects.get(subject=held.pk).pk],
            "audit": [AuditEntry.objects.get(external_id=held.pk).pk],
        } | plant_store()

    def requests(self, found):
        for route in found:
            if matches(route, WHOLE):
                continue
            if glob := matches(route, NAMES):
                filled = route.replace("<action>", "reply").replace("<target>", "hubspot")
                urls = [re.sub(r"<\w+>", str(pk), filled) for pk in self.ids[NAMES[glob]]]
            else:
                urls = [] if "<" in route else [route]
            for url in urls:
                yield from ((method, f"/{url}") for method in ("get", "post"))
            if route in ("inbox/", "inbox/live/"):
                views = ("waiting", "mine", "colleagues", "attention", "closed")
                yield from (("get", f"/{route}?view={view}") for view in views)
            if route.endswith(("search/", "/session/", "/contact/")):
                # "Olá" is in every conversation, and the marker is no part of "dona".
                yield from (("get", f"/{route}?q={query}") for query in ("ola", "dona", "dona ola"))
            if route == "inbox/search/":
                yield "get", f"/{route}?q={MARKER}+txt"

    def answer(self, method, url):
        """What came back, and which tables it wrote to. The next request finds it all undone."""
        cache.clear()
        self.client.cookies.clear()
        self.client.cookies.load(self.cookies)
        writes = set()

        def note_writes(execute, sql, *rest):
            writes.update(re.findall(r'^(?:UPDATE|INSERT INTO|DELETE FROM) "(\w+)"', sql))
            return execute(sql, *rest)

        with undone(), connection.execute_wrapper(note_writes):
            response = getattr(self.client, method)(url, **self.arguments(method, url))
            body = readable(response.getvalue())
        head = f"{response.status_code} {response.get('Location')} {sorted(writes)}"
        return RANDOM.sub(lambda id: id[0] if id[0] in self.known else "…", f"{head}\n{body}")

    def arguments(self, method, url):
        pk, is_api = str(self.waiting.pk), url.startswith("/api/")
        headers = {"headers": {"Authorization": f"Token {self.token}"}} if is_api else {}
        if method == "get":
            return headers
        if is_api:
            body = BODY | {"sessions": [{"id": pk}]}
            return headers | {"data": body, "content_type": "application/json"}
        return {"data": BODY | {"sessions": pk}}

    def leaks(self, found):
        requests = list(self.requests(found))
        with_them = [self.answer(*request) for request in requests]
        with undone():
            uproot()
            without = [self.answer(*request) for request in requests]
        return {
            " ".join(request): [*difflib.unified_diff(b.split("\n"), a.split("\n"), n=0)][2:8]
            for request, a, b in zip(requests, with_them, without, strict=True)
            if a != b
        }


@pytest.fixture
def walk(company, ana, bia):
    Department.objects.create(code="vendas", name="Vendas").members.add(ana)
    ContentType.objects.get_for_models(*apps.get_models())  # or the first history page writes one
    with time_machine.travel(timezone.now(), tick=False):
        yield Walk(ana, bia)


def test_the_walk_covers_every_route():
    assert uncovered(routes()) == [], "Add each to NAMES, or to UNRELATED."
    assert uncovered(["inbox/labels/<pk>/"]) == ["inbox/labels/<pk>/"]
    pages = [route for route in routes() if not route.endswith("<object_id>/")]  # those redirect
    assert min(least_role(route, "get") for route in pages if matches(route, WHOLE)) == ADMIN


def test_no_route_shows_counts_or_acts_on_a_hidden_conversation(walk):
    leaks = walk.leaks(routes())
    assert not leaks, "\n".join(f"{request}: {lines}" for request, lines in leaks.items())


def test_the_walk_notices_words_counts_files_and_actions(walk):
    """To a member, these routes are what one that went round the rule would be."""
    Department.objects.get(code="hidden").members.add(walk.user)
    file, held = walk.ids["file"][0], walk.held.pk
    expected = {
        "inbox/rail/": "get /inbox/rail/",
        "inbox/search/": "get /inbox/search/?q=dona",
        "inbox/take-next/": "post /inbox/take-next/",
        "inbox/<session_id>/notes/": f"post /inbox/{held}/notes/",
        "inbox/<session_id>/canned/": f"get /inbox/{held}/canned/",
        "inbox/messages/<message_id>/file/": f"get /inbox/messages/{file}/file/",
        "api/v1/sessions/<id>/": f"get /api/v1/sessions/{held}/",
        "api/v1/sessions/bulk-close/": "post /api/v1/sessions/bulk-close/",
        "inbox/claims/": "get /inbox/claims/",
    }
    assert set(expected.values()) <= set(walk.leaks(expected))


def test_hidden_matches_do_not_crowd_a_search(company, client, ana):
    say(conversation(), "boleto vencido")
    hidden = plant("HANDOFF_PENDING")
    for _ in range(MAX_MESSAGES + 1):
        say(hidden, f"boleto {MARKER}")
    client.force_login(ana)
    page = client.get("/inbox/search/?q=boleto").text
    assert "vencido" in page
    assert MARKER not in page


def test_writing_first_does_not_lead_to_a_hidden_conversation(company, api):
    closed, hidden = (
        conversation(state="CLOSED", closed_at=timezone.now()),
        plant("HANDOFF_PENDING"),
    )
    Session.objects.filter(pk=hidden.pk).update(contact=closed.contact)
    response = api("POST", f"sessions/{closed.pk}/write-first/", {})
    assert (response.status_code, response.json()["code"]) == (409, "already_open")


def test_emails_tell_each_person_only_of_what_they_see(company, smtp, sofia, work):
    User.objects.filter(pk=sofia.pk).update(email="sofia@example.com")
    with transaction.atomic():
        for session in (conversation(), plant("HANDOFF_PENDING")):
            outbox.emit("session.handed_off", session_id=str(session.pk))
        outbox.enqueue(digest.JOB, digest_id="today")
    work()

    def mails(name):
        own = [mail for mail in smtp.received if mail["To"] == f"{name}@example.com"]
        return [f"{mail['Subject']} {mail.get_content()}" for mail in own]

    assert [MARKER in mail for mail in mails("ana")] == [False, False]
    assert any("1 conversa " in mail for mail in mails("ana"))
    assert sorted(MARKER in mail for mail in mails("sofia")) == [False, True, True]
