"""Every figure, read from the CSV or the page, against `report_data`'s known answers."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from agents.codes import ColetaCode
from agents.models import Trace
from tests.backoffice.reports import data
from tests.backoffice.reports.data import PERIOD, lines
from tests.support.company import UserFactory, set_policy
from tests.support.providers import says

ANSWERS = {
    "daily": ["10/03/2025|2|2|0|0", "11/03/2025|0|3|2|0", "12/03/2025|1|0|1|10"],
    "endings": [
        "Confirmed with the bot|3|17,6%",
        "Resolved by the bot|0|0,0%",
        "Passed to a person unconfirmed|5|29,4%",
        "The customer left|3|17,6%",
        "Thanked the bot and said no more|0|0,0%",
        "Asked for something not offered|4|23,5%",
        "Changed subject or closed by force|1|5,9%",
        "Still with the bot|1|5,9%",
        "Without the bot|4|",
    ],
    "funnel": [
        "Triage|17|100,0%|1|2",
        "Qualifying|10|58,8%|0|2",
        "Collecting details|6|35,3%|2|1",
        "Confirming|4|23,5%|0|0",
        "Confirmed with the bot|3|17,6%||",
    ],
    "handoffs": [
        "Asked for a person|2|40,0%",
        "A reply was not delivered|1|20,0%",
        "An operator's action|1|20,0%",
        "The bot was unsure|1|20,0%",
    ],
    "first-reply": [  # by the clock 2, 5, 20, 30, 490, 900; in business hours 2, 5, 10, 20, 30, 60
        "Up to 5 min|2|2",
        "From 5 to 15 min|0|1",
        "From 15 min to 1 h|2|3",
        "From 1 to 4 h|0|0",
        "Over 4 h|2|0",
        "",
        "Median, by the clock (min)|25,0",
        "Median, business hours (min)|15,0",
        "Closed with no reply|1",
        "90th percentile, by the clock (min)|900,0",
        "90th percentile, business hours (min)|60,0",
        "Still with no reply|1",
    ],
    "outcomes": ["Still open|9|69,2%", "Closed with no outcome|4|30,8%"],
    "operators": ["Ana|6|2|3|3", "Bia|5|1|0|3"],
    "demand": ["Impressão 3D|3|75,0%", "Caneca|1|25,0%"],
    "knowledge": ["Garantia|3|75,0%", "Not named|1|25,0%"],
    "questions": [
        "Answered by the bot alone|3|37,5%",
        "Answered by a person|2|25,0%",
        "Not answered yet|2|25,0%",
        "Closed on Mercado Livre|1|12,5%",
        "",
        "Share answered alone|37,5%",
        "Questions asked|8",
    ],
    "drafts": [
        "Sent unedited|4",
        "Sent after editing|1",
        "Sent with no suggestion to start from|1",
        "Discarded|1",
        "",
        "Share sent unedited|66,7%",
        "Drafts sent|6",
    ],
    "cost": [
        "WhatsApp conversations|0,022500|2|4|4000|0,045000",
        "Questions on listings|0,003000|1|1|330|0,003000",
        "Claims||1|1|770|",
        "",
        "Cost per conversation (USD)|0,022500",
        "Total cost (USD)|0,048000",
        "Calls with no price set|2",
    ],
}


@pytest.fixture
def supervisor(client, settings, company, ana, bia, sofia):
    data.build(ana, bia)
    client.force_login(sofia)
    client.cookies[settings.LANGUAGE_COOKIE_NAME] = "en"
    return client


def test_it_gives_the_known_answers_in_every_report(supervisor):
    names = supervisor.get("/reports/", PERIOD).context["cards"]

    assert {name: lines(supervisor, name) for name in names} == ANSWERS


def test_it_heads_the_page_with_the_known_answers(supervisor):
    headlines = supervisor.get("/reports/", PERIOD).context["headlines"]

    assert [(figure.shown, figure.note) for figure in headlines] == [
        ("21", "4 without the bot"),
        ("3", "17.6% of those with the bot"),
        ("0", "0.0% of those with the bot"),
        ("3", "17.6% of those with the bot"),
        ("25 min", "Median, by the clock"),
    ]


def test_it_counts_tokens_when_no_call_has_a_price(supervisor):
    Trace.objects.update(cost=None)

    assert lines(supervisor, "cost") == [
        "WhatsApp conversations|2000|2|4|4000",
        "Questions on listings|330|1|1|330",
        "Claims|770|1|1|770",
        "",
        "Tokens per conversation|2000",
        "Total tokens|5100",
        "Calls with no price set|6",
    ]


def test_it_cuts_days_in_the_companys_time_zone(supervisor):
    set_policy(timezone="America/Manaus")  # an hour behind: the midnight leads move back a day

    assert lines(supervisor, "daily") == [
        "10/03/2025|1|2|0|0",
        "11/03/2025|0|3|2|0",
        "12/03/2025|2|0|1|11",
    ]


def test_it_makes_no_more_queries_for_more_rows(supervisor):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            assert supervisor.get("/reports/", PERIOD).status_code == 200
        return len(captured)

    queries()  # fills the caches
    before = queries()
    data.build(UserFactory(), UserFactory())
    queries()  # the company changed, so its profile is read again

    assert queries() == before


def test_it_tells_a_real_confirmation_from_a_real_silence(client, sofia, new_customer, tick):
    new_customer().reach("CONFIRM")
    buyer = new_customer()
    buyer.reach("CONFIRM")
    buyer.ask("Sim", coleta=says(ColetaCode.CONFIRMATION_OK))
    set_policy(idle_seconds=0)
    tick()
    client.force_login(sofia)

    headlines = client.get("/reports/").context["headlines"]

    assert [figure.value for figure in headlines] == [2, 1, 0, 1, None]
