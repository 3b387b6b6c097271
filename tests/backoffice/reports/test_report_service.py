"""The measures of service, against the answers worked out in `service` and in real use."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from conversations.models import Message, Session
from core.auth.tokens import issue_token
from core.models import Department
from handoff.actions import closing, ownership, replying
from handoff.actions.team import transfers
from handoff.queue_notices import tell_those_waiting
from tests.backoffice.reports import service
from tests.backoffice.reports.data import PERIOD, lines
from tests.support.company import set_policy
from tests.support.quotes import price_the_catalog, quoted

ANSWERS = {
    "endings": [
        "Confirmed with the bot|1|9,1%",
        "Resolved by the bot|1|9,1%",
        "Passed to a person unconfirmed|6|54,5%",
        "The customer left|2|18,2%",
        "Thanked the bot and said no more|1|9,1%",
        "Asked for something not offered|0|0,0%",
        "Changed subject or closed by force|0|0,0%",
        "Still with the bot|0|0,0%",
        "Without the bot|0|",
    ],
    "funnel": [
        "Triage|11|100,0%|1|6",
        "Qualifying|2|18,2%|1|0",
        "Collecting details|1|9,1%|0|0",
        "Confirming|1|9,1%|0|0",
        "Confirmed with the bot|1|9,1%||",
    ],
    "first-reply": [  # by the clock 2, 4, 10, 130, 210; in business hours 2, 4, 10, 30, 30
        "Up to 5 min|2|2",
        "From 5 to 15 min|1|1",
        "From 15 min to 1 h|0|2",
        "From 1 to 4 h|2|0",
        "Over 4 h|0|0",
        "",
        "Median, by the clock (min)|10,0",
        "Median, business hours (min)|10,0",
        "Closed with no reply|1",
        "90th percentile, by the clock (min)|210,0",
        "90th percentile, business hours (min)|30,0",
        "Still with no reply|1",
    ],
    "resolution": [  # by the clock 60, 180, 240, 1020; in business hours 60, 60, 80, 180
        "Up to 15 min|0|0",
        "From 15 min to 1 h|1|2",
        "From 1 to 4 h|2|2",
        "From 4 to 24 h|1|0",
        "Over 24 h|0|0",
        "",
        "Median, by the clock (min)|210,0",
        "Median, business hours (min)|70,0",
        "Closed by a person|4",
        "90th percentile, by the clock (min)|1020,0",
        "90th percentile, business hours (min)|180,0",
        "Still open|2",
    ],
    "outcomes": [
        "Sold|2|22,2%",
        "Still open|2|22,2%",
        "Ended by the bot, after a person|1|11,1%",
        "Not sold|1|11,1%",
        "Resolved|1|11,1%",
        "Resolved by the bot|1|11,1%",
        "Spam or mistake|1|11,1%",
    ],
    "ratings": [
        "Rated 5|1|33,3%",
        "Rated 4|1|33,3%",
        "Rated 3|0|0,0%",
        "Rated 2|1|33,3%",
        "Rated 1|0|0,0%",
        "",
        "Average rating|3,67",
        "Ratings asked for|4",
        "Response rate|75,0%",
    ],
    # Conversations, open, sold, first reply, resolution, mean rating, requests, response rate
    "by-department": [
        "No department|3|2|0||||0|",
        "Vendas|3|0|1|4,0|120,0|4,50|2|100,0%",
        "Financeiro|2|0|1|30,0|70,0|2,00|2|50,0%",
    ],
    "by-operator": ["Ana|4|0|1|4,0|120,0|4,50|2|100,0%", "Bia|2|0|1|30,0|70,0|2,00|2|50,0%"],
    "by-number": ["principal|8|1|2|10,0|70,0|3,67|4|75,0%", "loja|3|1|0||||0|"],
    "by-label": ["Boleto|2|0|1|30,0|70,0|2,00|2|50,0%", "VIP|2|0|2|17,0|70,0|3,50|2|100,0%"],
    "cost": [
        "WhatsApp conversations|200|3|6|600",
        "",
        "Tokens per conversation|200",
        "Total tokens|600",
        "Calls with no price set|6",
    ],
}


@pytest.fixture
def supervisor(client, settings, company, sofia):
    client.force_login(sofia)
    client.cookies[settings.LANGUAGE_COOKIE_NAME] = "en"
    return client


def test_it_gives_the_known_answers(supervisor, ana, bia):
    service.build(ana, bia)

    assert {name: lines(supervisor, name) for name in ANSWERS} == ANSWERS


def test_it_makes_no_more_queries_for_more_conversations(supervisor, ana, bia):
    def queries():
        service.build(ana, bia)
        supervisor.get("/reports/", PERIOD)  # fills the caches
        with CaptureQueriesContext(connection) as captured:
            assert ANSWERS.keys() <= supervisor.get("/reports/", PERIOD).context["cards"].keys()
        return len(captured)

    assert queries() == queries()


def test_it_shows_nothing_of_what_the_company_does_not_use(supervisor, customer, ana):
    customer.reach("HUMAN", ana)
    closing.close(customer.session.pk, user=ana, outcome="sold")

    page = supervisor.get("/reports/")

    cards = page.context["cards"].keys()
    assert not cards & {"by-department", "by-number", "by-label", "ratings", "charges"}
    assert cards >= {"by-operator", "outcomes", "resolution"}
    assert "rating" not in page.text.split('id="by-operator"')[1].split("</table>")[0]


def test_it_counts_a_real_chain_once(supervisor, customer, ana, bia, work):
    Department.objects.create(code="financeiro", name="Financeiro").members.add(ana, bia)
    customer.reach("HUMAN", ana)
    passed = transfers.to_department(customer.session.pk, user=ana, department="financeiro")
    ownership.take_over(passed.pk, user=bia)
    replying.reply(passed.pk, user=bia, text="Pois não?")
    work()
    returned = transfers.to_bot(passed.pk, user=bia)
    ownership.take_over(returned.pk, user=ana)
    closing.close(returned.pk, user=ana, outcome="sold")

    page = supervisor.get("/reports/").context

    assert Session.objects.count() == 3
    assert [figure.value for figure in page["headlines"][:4]] == [1, 0, 0, 0]
    assert lines(supervisor, "operators", {}) == ["Ana|1|0|1|0", "Bia|1|1|0|0"]
    assert lines(supervisor, "outcomes", {}) == ["Sold|1|100,0%"]
    assert lines(supervisor, "handoffs", {}) == ["Asked for a person|1|100,0%"]
    assert lines(supervisor, "first-reply", {})[0] == "Up to 5 min|1|1"
    assert [row[:3] for row in page["cards"]["by-department"]["rows"]] == [["Financeiro", "1", "0"]]


def test_it_counts_a_transferred_quotes_value_once(supervisor, ana, bia):
    price_the_catalog()
    Department.objects.create(code="financeiro", name="Financeiro").members.add(bia)
    passed = transfers.to_department(quoted(ana).pk, user=ana, department="financeiro")
    ownership.take_over(passed.pk, user=bia)
    closing.close(passed.pk, user=bia, outcome="sold")

    assert lines(supervisor, "quotes", {})[-3:] == [
        "Quotes with a total|1",
        "Quoted (R$)|337,40",
        "Sold (R$)|337,40",
    ]


def test_it_takes_no_notice_for_a_first_reply(supervisor, customer, work):
    set_policy(business_hours={})
    customer.reach("HANDOFF_PENDING").write("Alguém aí?")
    tell_those_waiting(timezone.now() + timedelta(minutes=5))
    work()

    assert Message.objects.get(purpose="waiting").status == "sent"
    assert lines(supervisor, "first-reply", {})[-1] == "Still with no reply|1"


def test_it_takes_no_programs_message_for_a_first_reply(supervisor, sofia, customer, work):
    customer.reach("HANDOFF_PENDING")
    body = {"instance": "principal", "phone": customer.phone, "text": "Seu pedido saiu."}
    headers = {"Authorization": f"Token {issue_token(sofia)}"}
    supervisor.post("/api/v1/messages/", body, "application/json", headers=headers)
    work()

    assert customer.received[-1] == "Seu pedido saiu."
    assert lines(supervisor, "first-reply", {})[-1] == "Still with no reply|1"
    assert lines(supervisor, "operators", {}) == []
