import re
from pathlib import Path

import pytest
from django.utils.html import strip_tags

from agents.models import Service
from conversations.models import Number
from core import audit
from core.models import AuditEntry
from handoff.actions import ownership
from handoff.actions.team import teamwork
from handoff.models import CannedReply
from tests.support.admin_pages import signed_in, submit
from tests.support.staff import SECRET, conversation

TRAIL = "/admin/core/auditentry/"
ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture
def browser(company):
    AuditEntry.objects.all().delete()
    return signed_in("admin")


def trail(browser, url=TRAIL, **query):
    return " ".join(strip_tags(browser.get(url, query).text).split())


def test_it_shows_a_price_before_and_after(browser):
    service = Service.objects.create(code="f", name="Faixa", price="R$ 10", description="a\nb")
    url = f"/admin/agents/service/{service.pk}/change/"
    submit(browser, url, price="R$ 12", description="a\r\nb")
    entry = AuditEntry.objects.get()
    assert (entry.action, entry.actor) == ("SERVICE_CHANGED", browser.user)
    for page in (trail(browser), trail(browser, f"{TRAIL}{entry.pk}/change/")):
        assert "Faixa" in page
        assert "Price: R$ 10 → R$ 12" in page
        assert "Description" not in page


def test_it_records_changes_by_hand_without_secrets_or_personal_text(browser):
    number, contact = Number.objects.get(instance="principal"), conversation().contact
    submit(browser, "/admin/core/company/1/change/", about="hush", business_hours_sun="08:00-09:00")
    changes = {"bot": "test", "test_numbers": "5511988887777", "access_token": "hush"}
    submit(browser, f"/admin/conversations/number/{number.pk}/change/", **changes)
    hook = {"url": "https://hooks.example.com/hush", "secret": SECRET}
    submit(browser, "/admin/handoff/webhookendpoint/add/", **hook)
    submit(browser, f"/admin/conversations/contact/{contact.pk}/change/", name="Outra hush")
    reply = CannedReply.objects.create(shortcut="oi", text="hush")
    browser.post(f"/admin/handoff/cannedreply/{reply.pk}/delete/", {"post": "yes"})
    assert list(AuditEntry.objects.order_by("id").values_list("action", flat=True)) == [
        "COMPANY_CHANGED",
        "NUMBER_CHANGED",
        "WEBHOOKENDPOINT_ADDED",
        "CONTACT_CHANGED",
        "CANNEDREPLY_REMOVED",
    ]
    assert not re.search("hush|whsec|98888|Maria", str(list(AuditEntry.objects.values())))
    page = trail(browser)
    for words in ("Bot: On → On for test numbers", "Access token", "Sunday", "hooks.example.com"):
        assert words in page


def test_it_names_actions_people_and_customers(browser, ana, bia):
    session = conversation()
    ownership.take_over(session.pk, user=ana)
    teamwork.transfer(session.pk, user=ana, to=bia.username)
    page = trail(browser)
    for words in ("Conversation transferred", "Maria Exemplo", f"From: {ana}", f"To: {bia}"):
        assert words in page
    assert "SESSION_" not in page
    assert str(session.pk) not in page
    assert "Maria Exemplo" in trail(browser, action="SESSION_TAKEN")
    assert f"To: {bia}" not in trail(browser, action="SESSION_TAKEN")
    session.contact.delete()
    assert "No longer stored" in trail(browser)


def test_it_has_words_for_every_action_in_the_source(browser):
    sources = [path for path in ROOT.glob("[a-z]*/**/*.py") if "tests" not in path.parts[-4:]]
    call = re.compile(r'(?:audit\.record|_audit)\(\s*"(\w+)"')
    recorded = {action for path in sources for action in call.findall(path.read_text())}
    assert "SESSION_TAKEN" in recorded
    for action in recorded:
        audit.record(action, actor=None, external_id="x")
    page = trail(browser)
    assert [action for action in recorded if action in page] == []


def test_it_says_where_an_opt_out_came_from(browser):
    audit.record("CONTACT_OPTED_OUT", actor=None, external_id=1, scope="all", source="import")
    page = trail(browser)
    assert "No messages" in page
    assert "Told by: an imported file" in page
