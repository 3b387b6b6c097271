import pytest
from django.utils import timezone

from conversations.models import Number, Template
from core.models import User
from tests.support.admin_pages import signed_in
from tests.support.company import set_policy

OPEN = '<details class="checklist" open>'


def pending(page):
    return [step.key for step in page.context["checklist"]["steps"] if step.missing]


@pytest.fixture
def ready(company, settings):
    settings.PUBLIC_URL, settings.EMAIL_ENABLED = "https://balcao.example.com", True
    set_policy(business_hours={"mon": "08:00-18:00"})
    Number.objects.update(last_event_at=timezone.now())
    Template.objects.create(number=Number.objects.get(), name="retomar", status="APPROVED")
    User.objects.create_user("ana", email="ana@example.com")
    return signed_in("admin")


def test_it_lists_what_a_new_installation_lacks_with_links_that_open(db, settings):
    settings.MODEL, settings.EMAIL_ENABLED = "", False
    client = signed_in("admin")
    page = client.get("/admin/")
    steps = page.context["checklist"]["steps"]
    assert OPEN in page.text
    assert [step.key for step in steps if not step.missing] == ["engine"]
    assert {client.get(link).status_code for link in {s.link for s in steps} - {""}} <= {200, 302}


def test_it_is_compact_once_all_is_done(ready):
    page = ready.get("/admin/")
    assert pending(page) == []
    assert "Ready for customers" in page.text
    assert OPEN not in page.text


@pytest.mark.parametrize(
    ("model", "change", "step"),
    [
        (Number, {"problem": "credentials"}, "events"),
        (Number, {"last_event_at": None}, "events"),
        (Number, {"bot": "test"}, "bot"),
        (Template, {"status": "REJECTED"}, "template"),
        (User, {"notify_by_email": False}, "notifications"),
    ],
)
def test_it_reopens_the_step_that_broke(ready, model, change, step):
    model.objects.update(**change)
    assert pending(ready.get("/admin/")) == [step]


@pytest.mark.parametrize("url", ["http://example.com", "https://localhost", "https://192.168.0.2"])
def test_it_wants_an_address_that_providers_can_reach(ready, settings, url):
    settings.PUBLIC_URL = url
    assert pending(ready.get("/admin/")) == ["address"]


def test_it_is_for_administrators(db):
    assert 'class="checklist"' not in signed_in("supervisor").get("/admin/").text
