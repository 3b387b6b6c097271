from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from conversations.models import Number, Session
from core.models import Role
from handoff.ranking import waiting_in_order
from sac.models import Claim
from tests.support.drafts import question_draft, seller
from tests.support.inbox import conversation
from tests.support.queries import recorded_queries


def ago(**time):
    return timezone.now() - timedelta(**time)


def rows(desk, **query):
    return desk.get("/inbox/", query).context["listing"].rows


def queries_of(desk, *request):
    with recorded_queries() as captured:
        response = desk.get(*request)
    return response, captured


def claim(**fields):
    return Claim.objects.create(account=seller(), external_id=Claim.objects.count(), **fields)


@pytest.fixture
def still():
    """The version moves with the minute."""
    with time_machine.travel(timezone.now(), tick=False):
        yield


def test_it_orders_one_queue_by_what_is_due_first(desk, ana, bia):
    backlog = question_draft(minutes=9000, reason="backlog")
    recent = conversation(waiting_since=ago(minutes=1))
    draft = question_draft(minutes=10)
    mine = conversation(state="HUMAN", operator=ana, waiting_since=ago(minutes=20))
    expired = conversation(waiting_since=ago(hours=30), customer_wrote_at=ago(hours=30))
    lead = conversation(confirmed_at=ago(minutes=1))
    closing = conversation(customer_wrote_at=ago(hours=21, minutes=30))
    conversation(state="HUMAN", operator=ana, waiting_since=None)
    conversation(state="HUMAN", operator=bia)
    conversation(abandoned=True)
    assert rows(desk) == [closing, lead, expired, mine, draft, recent, backlog]
    assert rows(desk, rows=5) == [closing, lead, expired, mine, draft]
    assert list(waiting_in_order()) == [closing, lead, expired, recent]
    html = desk.get("/inbox/").text
    assert html.count("Janela fecha em 2 h") == 1
    assert 'data-count="7" data-newest' in html


def test_it_sees_no_window_on_a_provider_that_has_none(desk):
    older = conversation(waiting_since=ago(hours=1))
    newer = conversation(customer_wrote_at=ago(hours=22))
    Number.objects.update(provider="evolution")
    assert rows(desk) == [older, newer]


def test_it_filters_by_channel_reason_and_operator(desk, ana):
    complaint = conversation(handoff_reason="reclamacao")
    mine = conversation(state="HUMAN", operator=ana)
    draft = question_draft()
    assert rows(desk, channel=mine.number_id) == [complaint, mine]
    assert rows(desk, channel=Number.objects.create(instance="outra").pk) == []
    assert rows(desk, channel="mercadolivre") == [draft]
    assert rows(desk, reason="reclamacao") == [complaint]
    assert rows(desk, reason="low_confidence") == [draft]
    assert rows(desk, operator=ana.pk) == [mine]
    assert len(rows(desk, channel="9" * 30, reason="?", operator="\0")) == 3


def test_it_keeps_the_filters_in_links_and_polls(desk):
    session = conversation(handoff_reason="reclamacao")
    html = desk.get("/inbox/", {"reason": "reclamacao"}).text
    assert f'href="/inbox/{session.pk}/?view=todo&amp;reason=reclamacao"' in html
    assert 'href="/inbox/?view=closed&amp;reason=reclamacao"' in html
    assert '<input type="hidden" name="reason" value="reclamacao">' in html


def test_it_shows_the_same_list_beside_a_draft_and_after_it(desk):
    draft, session = question_draft(), conversation()
    url = f"{draft.get_absolute_url()}?view=todo"
    assert desk.get(url).context["listing"].rows == [draft, session]
    assert desk.post(url, {"action": "discard"}).url == "/inbox/?view=todo"


def test_it_brings_neglected_conversations_to_supervisors_only(desk, ana, bia):
    neglected = conversation(state="HUMAN", operator=bia, neglected_at=ago(minutes=1))
    assert rows(desk, view="attention") == []
    ana.role = Role.SUPERVISOR
    ana.save()
    assert rows(desk, view="attention") == [neglected]


def test_it_counts_claims_in_the_rail_with_the_nearest_deadline(desk):
    claim(due_at=ago(hours=-5.5))
    claim(due_at=ago(days=-3))
    claim(due_at=ago(days=1), status="resolved")
    html = desk.get("/inbox/rail/").text
    assert 'rail__count--warning">2<' in html
    assert 'rail__deadline">5 h<' in html


@pytest.mark.parametrize(
    ("owner", "visible", "left"), [("ana", "1", 0), (None, "1", 0), ("bia", "1", 2), ("ana", "", 2)]
)
def test_it_marks_as_read_what_its_owner_can_see(desk, ana, bia, owner, visible, left):
    operator = {"ana": ana, "bia": bia}.get(owner)
    session = conversation(
        state="HUMAN" if owner else "HANDOFF_PENDING", operator=operator, unread=2
    )
    poll = (f"/inbox/{session.pk}/live/", {"visible": visible})
    desk.get(*poll)
    assert Session.objects.get().unread == left
    assert not [q for q in queries_of(desk, *poll)[1] if not q.lstrip("(").startswith("SELECT")]


@pytest.mark.parametrize("url", ["/inbox/live/", "/inbox/drafts/live/", "/inbox/rail/"])
@pytest.mark.parametrize("change", [conversation, question_draft, claim])
def test_it_answers_an_idle_poll_with_nothing_until_something_changes(desk, still, url, change):
    desk.get("/inbox/")
    seen = {"rows": 40, "version": desk.get(url, {"rows": 40}).context["version"]}
    response, queries = queries_of(desk, url, seen)
    assert (response.status_code, len(queries)) == (204, 4)  # login, user, company, the tips
    change()
    assert desk.get(url, seen).status_code == 200


def test_it_runs_the_same_queries_for_a_longer_queue(desk, ana):
    def add():
        conversation(state="HUMAN", operator=ana, customer_wrote_at=ago(hours=22))
        question_draft()
        claim()

    add()
    desk.get("/inbox/")
    before = len(queries_of(desk, "/inbox/")[1])
    for _ in range(4):
        add()
    assert len(queries_of(desk, "/inbox/")[1]) == before
