from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from conversations import templating
from conversations.models import Number, Template
from conversations.numbers import health
from conversations.whatsapp.events import Health
from core.errors import PermanentFailure
from tests.support.admin_pages import signed_in, submit

NUMBERS = "/admin/conversations/number/"
EXPIRED = (401, {"error": {"code": 190, "message": "Session has expired"}})


@pytest.fixture
def number(company):
    return Number.objects.get(instance="principal")


@pytest.fixture
def admin(db):
    return signed_in("admin")


def act(admin, number, action):
    chosen = {"action": action, "_selected_action": number.pk}
    page = admin.post(NUMBERS, chosen, follow=True).text
    number.refresh_from_db()
    return page


def test_a_busy_healthy_number_is_not_written_to(number, django_assert_num_queries):
    now = timezone.now()
    health.heard_from(number, now)
    number.refresh_from_db()
    with django_assert_num_queries(0):
        health.heard_from(number, now + timedelta(seconds=30))
        health.note_success(number)
    assert number.last_event_at == now


def test_it_writes_only_once_the_callers_locks_are_released(number):
    with transaction.atomic():
        health.record(number, Health("disconnected"), timezone.now())
        assert not health.troubled_numbers().exists()
    assert health.troubled_numbers().get() == number


def test_one_customers_failure_is_no_problem_of_the_number(number):
    health.note_failure(number, PermanentFailure("131026", "Not on WhatsApp"))
    number.refresh_from_db()
    assert (number.problem, number.last_error) == ("", "Not on WhatsApp")


def test_an_expired_token_shows_in_the_inbox_until_a_test_passes(admin, number, providers):
    providers.on("GET", r".*/1000.*", EXPIRED)
    assert "principal: Token expired or wrong" in act(admin, number, "test_connection")
    assert "WhatsApp principal: Token expired" in signed_in("operator").get("/inbox/").text

    providers.on("GET", r".*/1000.*", (200, {"id": "1000", "display_phone_number": "+55 11"}))
    button = "conversations_number_save_and_test"
    submit(admin, f"{NUMBERS}{number.pk}/change/", access_token="renewed", **{button: ""})
    assert "Token expired" not in admin.get("/inbox/").text


def test_it_suggests_a_template_until_a_sync_brings_an_approved_one(admin, number, providers, work):
    assert "need the Cloud API and a business account id" in act(admin, number, "sync_templates")
    assert templating.SUGGESTED_FOLLOW_UP in admin.get(NUMBERS).text
    submit(admin, f"{NUMBERS}{number.pk}/change/", business_account_id="77")
    listed = {"name": "retomar", "language": "pt_BR", "status": "APPROVED", "category": "UTILITY"}
    listed["components"] = [{"type": "BODY", "text": "Podemos continuar?"}]
    providers.on("GET", r".*/77/message_templates.*", (200, {"data": [listed]}))
    act(admin, number, "sync_templates")
    work()
    assert "No approved template" not in admin.get(NUMBERS).text
    page = admin.get(f"/admin/conversations/template/{Template.objects.get().pk}/change/")
    assert "Podemos continuar?" in page.text


def test_it_tells_administrators_that_evolution_api_is_in_use(admin):
    assert "uses Evolution API" not in admin.get(NUMBERS).text
    Number.objects.create(instance="loja", provider="evolution")
    assert "uses Evolution API" in admin.get(NUMBERS).text


def test_a_problem_that_has_passed_is_cleared_without_anyone_asking(number, providers, tick):
    providers.on("GET", r".*/1000.*", (200, {"id": "1000", "display_phone_number": "+55 11"}))
    health.record(number, Health("credentials"), timezone.now())
    tick()
    assert health.troubled_numbers().exists()
    Number.objects.update(last_error_at=timezone.now() - timedelta(minutes=6))
    tick()
    assert not health.troubled_numbers().exists()
