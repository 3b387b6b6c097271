"""A number is flagged when, and for as long as, its customers get no replies."""

import pytest

from conversations.models import Message, Number
from conversations.numbers import health
from core.errors import PermanentFailure
from tests.support import evolution
from tests.support.customer import cloud_body, post_webhook
from tests.support.providers import SEND, says

APPS = "/graph/77/subscribed_apps"
ABOUT = {"display_phone_number": "+55 11 95555-0000", "status": "CONNECTED"}


def problem(instance="principal"):
    return Number.objects.get(instance=instance).problem


def apps(*ids):
    return 200, {"data": [{"whatsapp_business_api_data": {"id": id}} for id in ids]}


@pytest.fixture
def number(company, providers):
    Number.objects.update(business_account_id="77")
    providers.on("GET", "/graph/1000", (200, ABOUT))
    providers.on("GET", "/graph/app", (200, {"id": "5"}))
    return Number.objects.get()


@pytest.mark.parametrize("code", [133010, 131045, 131037])
def test_an_unregistered_or_unapproved_number_is_a_problem(customer, providers, code):
    providers.on("POST", SEND, (400, {"error": {"code": code}}))
    providers.script(triagem=says(1))
    customer.write()
    assert problem()


@pytest.mark.parametrize(
    ("kinds", "expected"),
    [
        (["ADD_PHONE_NUMBER_ACTION", "BIZ_INITIATED_AND_USER_INITIATED_CALLING"], ""),
        (["ADD_PHONE_NUMBER_ACTION", "CUSTOMER_INITIATED_MESSAGING"], "restricted"),
        (["BIZ_INITIATED_MESSAGING"], "restricted"),
    ],
)
def test_only_a_restriction_of_messages_is_a_problem(company, work, kinds, expected):
    listed = [{"restriction_type": f"RESTRICTED_{kind}"} for kind in kinds]
    update = {"event": "ACCOUNT_RESTRICTION", "restriction_info": listed}
    post_webhook(cloud_body(update, field="account_update"))
    work()
    assert problem() == expected


def test_a_payment_problem_reported_afterwards_lasts_until_a_delivery(customer, work):
    customer.ask(triagem=says(1))
    customer.report(customer.messages[-1], "failed", errors=[{"code": 131042}])
    work()
    assert len(customer.received) == 2  # Meta accepted the handoff's text as well
    assert problem()
    customer.report(customer.messages[-1], "delivered")
    work()
    assert not problem()


@pytest.mark.parametrize("subscribed", [[], ["another app"]])
def test_the_test_subscribes_the_app_to_the_account(number, providers, subscribed):
    providers.on("GET", APPS, lambda _: apps("5") if providers.seen(APPS) else apps(*subscribed))
    providers.on("POST", APPS, (200, {"success": True}))
    for _ in range(2):
        assert "Conectado" in health.check_connection(number)
    assert len(providers.seen(APPS)) == 1


def test_the_test_fails_if_no_message_would_arrive(number, providers):
    providers.on("GET", APPS, apps())
    providers.on("POST", APPS, (403, {"error": {"code": 200}}))
    with pytest.raises(PermanentFailure, match="not_subscribed"):
        health.check_connection(number)


def test_the_test_fails_until_the_number_is_registered(number, providers):
    providers.on("GET", "/graph/1000", (200, ABOUT | {"status": "PENDING"}))
    with pytest.raises(PermanentFailure, match="133010"):
        health.check_connection(number)


@pytest.mark.parametrize(
    "closed", [(500, "Connection Closed"), (400, ["Error: Connection Closed"])], ids=str
)
@pytest.mark.parametrize(("times", "flagged"), [(1, False), (3, True)])
def test_evolutions_closed_connection(company, providers, worker, closed, times, flagged):
    number = evolution.create_number(providers)
    providers.on("POST", evolution.SEND, evolution.error_answer(*closed), times=times)
    providers.script(triagem=says(1, "Olá!"))
    evolution.post(evolution.upsert())
    worker.work()
    for _ in range(times - 1):
        worker.wait(20)
    number.refresh_from_db()
    health.check_connection(number)  # Evolution says "open" all along
    assert bool(problem("loja")) == flagged
    worker.wait(20)
    assert (evolution.received(providers), problem("loja")) == (["Olá!"], "")


def test_a_send_that_left_as_the_connection_closed_is_not_repeated(company, providers, worker):
    evolution.create_number(providers)
    providers.on("POST", evolution.SEND, evolution.error_answer(400, ["Error: Connection Closed"]))
    providers.script(triagem=says(1, "Olá!"))
    for body in (evolution.upsert(), evolution.upsert("Olá!", from_me=True)):
        evolution.post(body)
        worker.work()
    attempts = len(providers.seen(evolution.SEND))
    worker.wait(60)
    assert Message.objects.exclude(author="customer").get().status == "sent"
    assert len(providers.seen(evolution.SEND)) == attempts
