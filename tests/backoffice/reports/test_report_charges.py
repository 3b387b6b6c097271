"""What Meta's statuses say of a message's price, from the webhook to the report."""

from itertools import permutations

import pytest

from conversations.models import Message, Number
from tests.backoffice.reports.data import AFTER, BEFORE, FIRST, at, conversation, lines, message
from tests.support.providers import says

pytestmark = pytest.mark.usefixtures("company")


def price(category="service", kind="regular"):
    return {"billable": True, "pricing_model": "PMP", "type": kind, "category": category}


@pytest.fixture
def supervisor(client, settings, sofia):
    client.force_login(sofia)
    client.cookies[settings.LANGUAGE_COOKIE_NAME] = "en"
    return client


@pytest.fixture
def send(customer, work):
    def with_statuses(*statuses):
        customer.ask("Oi", triagem=says(1))
        reply = Message.objects.filter(author="bot").last()
        for status, pricing in statuses:
            customer.report(reply, status, pricing=pricing)
            work()
        reply.refresh_from_db()
        return reply

    return with_statuses


def test_it_counts_a_message_once_whatever_the_order_of_its_statuses(supervisor, send):
    statuses = [
        ("sent", price(kind="free_customer_service")),
        ("delivered", price()),
        ("read", None),
    ]
    for order in permutations(statuses):
        send(*order, *order)

    assert lines(supervisor, "charges", {})[0] == "principal|Service|6|0"


def test_it_charges_only_what_was_delivered_and_is_not_free(supervisor, send):
    send(("sent", price("utility")), ("delivered", None))
    send(("delivered", price(kind="free_customer_service")))
    send(("read", {"billable": True, "pricing_model": "CBP", "category": "service"}))
    send(("read", {"billable": False, "pricing_model": "CBP", "category": "service"}))
    send(("delivered", price("marketing_lite")))
    send(("sent", price("marketing")))
    send(("sent", price("marketing")), ("failed", None))

    assert lines(supervisor, "charges", {})[:5] == [
        "principal|marketing_lite|1|0",
        "principal|Service|1|2",
        "principal|Utility|1|0",
        "",
        "Charged in all|3",
    ]


def test_it_keeps_a_status_whose_price_is_unreadable(send):
    for pricing in ("regular", [], {"category": 7}, price("=1+1"), price("x" * 41)):
        reply = send(("delivered", pricing))

        assert (reply.status, reply.price_category, reply.charged) == ("delivered", "", False)


def test_it_splits_the_periods_charges_by_number_and_category(supervisor):
    shop = Number.objects.create(instance="loja")
    main, other = conversation(at(FIRST), "T"), conversation(at(FIRST), "T", number=shop)
    for session, when, category in [
        (main, BEFORE, "service"), (main, FIRST, "service"), (main, AFTER, "service"),
        (main, FIRST, "marketing"), (other, FIRST, "marketing"), (other, FIRST, "marketing"),
    ]:  # fmt: skip
        message(session, at(when), status="read", price_category=category, charged=True)
    Message.objects.filter(number=shop).update(session=None)  # as the API's sends are

    assert lines(supervisor, "charges") == [
        "loja|Marketing|2|0",
        "principal|Marketing|1|0",
        "principal|Service|1|0",
        "",
        "Charged in all|4",
        "Marketing|3",
        "Service|1",
    ]
