"""Whatever a customer, a buyer or a colleague writes stays text, on every page that shows it."""

from datetime import timedelta
from html.parser import HTMLParser

import pytest
from django.contrib import admin
from django.urls import reverse

from conversations.models import Session
from handoff.inbox.queues import QUEUES
from handoff.models import CannedReply, Note
from sac.models import Claim, KeptAnswer
from tests.support import drafts
from tests.support.inbox import conversation, say
from tests.support.meli import Store
from tests.support.providers import says


def markup(place):
    """Unescaped, it adds an element or an attribute wherever it lands."""
    return f"""{place}_ "' x-added </textarea></title></script><x-added>"""


class Additions(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.found = []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        if "x-added" in (tag, *dict(attributes)):
            self.found.append(self.get_starttag_text())


def everywhere(value):
    """A copy of Mercado Livre's data with markup in its free texts."""
    if isinstance(value, list):
        return [everywhere(item) for item in value]
    if not isinstance(value, dict):
        return value
    free = ("title", "text", "description", "name", "variation", "warranty", "detail", "problem")
    return {
        key: markup("snapshot") if key in free and isinstance(item, str) else everywhere(item)
        for key, item in value.items()
    }


@pytest.fixture
def stays_text(client, root):
    """Opens each page. `shows` keeps a page that displays nothing from passing."""
    client.force_login(root)

    def check(*urls, shows):
        pages = {url: client.get(url, follow=True) for url in urls}
        for url, page in pages.items():
            assert (url, page.status_code, Additions(page.text).found) == (url, 200, [])
        html = "".join(page.text for page in pages.values())
        assert [place for place in shows.split() if f"{place}_" not in html] == []

    return check


@pytest.fixture
def sessions(company, root, bia):
    bia.name = markup("colleague")
    bia.save()
    owners = [("HUMAN", root), ("HUMAN", bia), ("HANDOFF_PENDING", None), ("TRIAGE", None)]
    return [written(state, owner, bia) for state, owner in [*owners, ("CLOSED", bia)]]


def written(state, owner, colleague):
    session = conversation(
        markup("name"),
        state,
        operator=owner,
        abandoned=state == "CLOSED",
        summary=markup("summary"),
        empresa_detectada=markup("company"),
        service=markup("service"),
        qualification_data={markup("key"): markup("parameter")},
        cadastral_data={"nome": markup("field"), "email": markup("invalid")},
        field_sources={"corrected": {"nome": colleague.pk}},
    )
    Session.objects.create(
        contact=session.contact,
        number=session.number,
        state="CLOSED",
        service=markup("earlier"),
        created_at=session.created_at - timedelta(days=1),
    )
    say(session, markup("reply"), "operator", "failed", operator=colleague, needs_attention=True)
    say(session, f"*{markup('message')}*")
    say(session, markup("preview"))
    for kind in Note.Kind:
        session.notes.create(kind=kind, author=colleague, recipient=colleague, text=markup("note"))
    return session


@pytest.fixture
def held(company):
    written = {"title": markup("title"), "error": markup("error")}
    held = [
        make(markup("buyer"), markup("suggestion"), **written)
        for make in (drafts.question_draft, drafts.post_sale_draft)
    ]
    for draft in held:
        draft.context = everywhere(draft.context)
        draft.save()
    answered = {"status": "answered", "applied": True, "answered_at": held[0].asked_at}
    texts = {
        "item_title": markup("title"),
        "answer": markup("answer"),
        "pattern": markup("subject"),
    }
    drafts.question(markup("buyer"), **answered, **texts)
    KeptAnswer.objects.create(account=drafts.seller(), question=markup("kept"), answer=markup("a"))
    return held


@pytest.fixture
def claim(company, providers, worker):
    claim = Claim.objects.get(external_id=Store(providers, worker).claim())
    claim.title, claim.rationale = markup("problem"), markup("rationale")
    claim.recommended_action = "refund"
    claim.context = everywhere(claim.context)
    claim.save()
    return claim


@pytest.mark.parametrize("page", ["<p>{}</p>", '<a title="{}">', "<a title='{}'>", "<title>{}"])
def test_it_would_notice_unescaped_markup(page):
    assert Additions(page.format(markup("any"))).found


@pytest.mark.parametrize("path", ["/inbox/", "/inbox/live/"])
def test_it_stays_text_in_every_view(stays_text, sessions, held, path):
    stays_text(*(f"{path}?view={view}" for view in QUEUES), shows="name preview")


@pytest.mark.parametrize("suffix", ["", "live/"])
def test_it_stays_text_in_a_conversation(stays_text, sessions, suffix):
    stays_text(
        *(session.get_absolute_url() + suffix for session in sessions),
        shows="name message reply note colleague summary company service earlier "
        "parameter field invalid",
    )


def test_it_stays_text_in_a_filled_canned_reply(stays_text, sessions):
    CannedReply.objects.create(shortcut="oi", text=markup("canned") + " {nome}")
    stays_text(reverse("inbox:canned", args=[sessions[0].pk]), shows="canned field")


def test_it_stays_text_in_a_document(stays_text, customer):
    document = {"id": "1", "filename": markup("file"), "caption": markup("caption")}
    customer.reach("HANDOFF_PENDING").write(type="document", document=document)
    stays_text(customer.session.get_absolute_url(), "/inbox/", shows="caption")


def test_it_stays_text_in_search_results(stays_text, sessions, held):
    asked = ("added", "script", "textarea", markup("query"))
    urls = (reverse("inbox:search", query={"q": words}) for words in asked)
    stays_text(*urls, shows="name query")


def test_it_stays_text_in_drafts(stays_text, held):
    pages = [
        "",
        "live/",
        "automatic/",
        "kept/",
        f"kept/{KeptAnswer.objects.get().pk}/",
        "patterns/",
    ]
    pages += [f"{draft.pk}/{suffix}" for draft in held for suffix in ("", "live/")]
    urls = (f"/inbox/drafts/{page}" for page in pages)
    stays_text(*urls, shows="buyer title suggestion snapshot answer kept")


def test_it_stays_text_in_claims(stays_text, claim):
    url = claim.get_absolute_url()
    stays_text("/inbox/claims/", url, f"{url}actions/refund/", shows="problem rationale snapshot")


def test_it_stays_text_in_the_admin(stays_text, sessions, held, claim, new_customer):
    new_customer(name=markup("name")).ask(
        markup("traced"), triagem=says(4, markup("bot"), out_of_scope_service=markup("demand"))
    )
    urls = ["/admin/"]
    for model in admin.site._registry:
        view = f"admin:{model._meta.app_label}_{model._meta.model_name}"
        urls.append(reverse(f"{view}_changelist"))
        rows = model._default_manager.order_by("pk")
        chosen = sessions[:1] if model is Session else {rows.first(), rows.last()} - {None}
        urls += [reverse(f"{view}_change", args=[row.pk]) for row in chosen]
    stays_text(*urls, shows="name message summary field buyer title demand colleague")
